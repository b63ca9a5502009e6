import type { ClassifyProblem, GivenProblem, Problem, SolvedStep } from 'bayeskit';
import { rowCount, sheetOfRecords } from '../../grid/sheet';
import { Scroller } from '../../shared/controls';
import { givenText } from '../problems/notation';
import { useHost } from './host';

/** The step whose rows are to be counted. */
export type Lit = Pick<SolvedStep, 'rows' | 'totalRows' | 'column'>;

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
    <table class="problem-table">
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

/** A problem's wording and its table. */
export function Statement({ problem, text, lit }: { problem: Problem; text: string; lit?: Lit }) {
  const { t } = useHost();
  return (
    <>
      <p class="wording">{text}</p>
      {(problem.kind === 'classify' || problem.kind === 'given') && (
        <Scroller label={t.table}>
          {problem.kind === 'given' ? <GivenTable problem={problem} /> : <DataTable problem={problem} lit={lit} />}
        </Scroller>
      )}
    </>
  );
}
