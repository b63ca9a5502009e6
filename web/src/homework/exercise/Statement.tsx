import type { ClassifyProblem, GivenProblem, SolvedStep } from 'bayeskit';
import { rowCount, sheetOfRecords } from '../../grid/sheet';
import { Tex } from '../../shared/Maths';
import { Callout, Scroller } from '../../shared/controls';
import { withoutOptions } from '../../shared/wording';
import { givenText } from '../problems/notation';
import { useHost } from './host';
import type { Solved } from './open';

/** The step whose rows are to be counted. */
export type Lit = Pick<SolvedStep, 'rows' | 'totalRows' | 'column'>;

/** A table of more columns is printed in smaller type. */
const MOST_ROOMY_COLUMNS = 6;

function sheetIn({ table }: ClassifyProblem) {
  if (Array.isArray(table)) return sheetOfRecords(table as object[]);
  const columns = Object.entries(table as Record<string, unknown[]>);
  return sheetOfRecords(
    Array.from(columns[0][1], (_, row) => Object.fromEntries(columns.map(([name, cells]) => [name, cells[row]]))),
  );
}

function DataTable({ problem, lit }: { problem: ClassifyProblem; lit?: Lit }) {
  const { t } = useHost();
  const sheet = sheetIn(problem);
  const { target } = problem.options;
  const [counted, among] = [new Set(lit?.rows), new Set(lit?.totalRows)];
  return (
    <table class={sheet.length > MOST_ROOMY_COLUMNS ? 'problem-table many-columns' : 'problem-table'}>
      <thead>
        <tr>
          <th>
            <span class="visually-hidden">{t.row}</span>
          </th>
          {sheet.map(({ name }) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Array.from({ length: sheet.length && rowCount(sheet) }, (_, row) => (
          <tr class={among.has(row) ? 'among' : undefined}>
            <th scope="row" class="muted">
              {row + 1}
            </th>
            {sheet.map(({ name, cells }) => (
              <td class={name === target ? 'target' : undefined}>
                {counted.has(row) && name === (lit?.column ?? target) ? <mark>{cells[row]}</mark> : cells[row]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function GivenTable({ problem: { likelihoods = {} } }: { problem: GivenProblem }) {
  const { t } = useHost();
  const classes = [...new Set(Object.values(likelihoods).flatMap(Object.keys))];
  const rows = Object.entries(likelihoods).flatMap(([feature, byClass]) => {
    const cells = classes.map((label) => givenText(byClass[label]));
    const values = [...new Set(cells.flatMap((cell) => [...cell.keys()]))];
    return values.map((value) => [
      value ? `${feature} = ${value}` : feature,
      ...cells.map((cell) => cell.get(value) ?? ''),
    ]);
  });
  return (
    <table class="problem-table given">
      <thead>
        <tr>
          <th scope="col">{t.feature}</th>
          {classes.map((label) => (
            <th scope="col">P( · | {label})</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells]) => (
          <tr>
            <th scope="row">{name}</th>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

type Posed = Pick<Solved, 'problem' | 'text' | 'wording' | 'notes'>;

/** `$$…$$`, `\[…\]`, `\(…\)`, or `$…$` with no space just inside and no digit just after, so that prices stay text. */
const MATHS = /(\$\$[^$]+\$\$|\\\[[^]+?\\\]|\\\([^]+?\\\)|\$[^\s$](?:[^$]*[^\s$\\])?\$(?!\d)|\\\$)/;

/** A line may break after any formula, which would strand the mark that follows it. */
const CLOSING = /^[.,;:?!)，。；：？！、）]*/;

function OwnWords({ children }: { children: string }) {
  const parts = children.split(MATHS);
  const isInline = (at: number) => at % 2 === 1 && /^(\$[^$]|\\\()/.test(parts[at]);
  return (
    <p class="wording own">
      {parts.map((part, at) => {
        if (at % 2 === 0) return isInline(at - 1) ? part.replace(CLOSING, '') : part;
        if (part === '\\$') return '$';
        const fence = /^\$[^$]/.test(part) ? 1 : 2;
        const latex = part.slice(fence, -fence);
        if (!isInline(at)) return <Tex display>{latex}</Tex>;
        return (
          <span class="with-mark">
            <Tex>{latex}</Tex>
            {CLOSING.exec(parts[at + 1])![0]}
          </span>
        );
      })}
    </p>
  );
}

/** The standard text ends in the notes, which are set apart here so that nobody reads past them. */
export function Wording({ of: { text, wording, notes } }: { of: Posed }) {
  const rest = notes.reduce((left, { message }) => left.replace(message, ''), text).trim();
  return (
    <>
      {wording && <OwnWords>{wording}</OwnWords>}
      {rest && <p class="wording">{rest}</p>}
      {notes.map(({ message }) => (
        <Callout tone="warn">{withoutOptions(message)}</Callout>
      ))}
    </>
  );
}

/** A problem's wording and its table. */
export function Statement({ of, lit }: { of: Posed; lit?: Lit }) {
  const { t } = useHost();
  const { problem } = of;
  return (
    <>
      <Wording of={of} />
      {(problem.kind === 'classify' ||
        (problem.kind === 'given' && Object.keys(problem.likelihoods ?? {}).length > 0)) && (
        <Scroller label={t.table}>
          {problem.kind === 'given' ? <GivenTable problem={problem} /> : <DataTable problem={problem} lit={lit} />}
        </Scroller>
      )}
    </>
  );
}
