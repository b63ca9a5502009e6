import type { Column, ColumnFamily, Note } from 'bayeskit';
import { Grid } from '../grid/Grid';
import { type SheetColumn, rowCount, targetOf } from '../grid/sheet';
import { Notes } from '../shared/controls';
import type { Failure } from '../shared/failure';
import { count } from '../shared/format';
import { strings } from '../shared/language';
import { isBlank, setSheet } from './blank';
import { lit, showingRowsFrom } from './highlight';
import { draft, importTable, imported } from './importing';
import { familyNames } from './names';
import { FAMILIES } from './state';
import { reworded } from './wording';
import { work } from './work';

const t = strings({
  title: ['Training data', '训练数据'],
  rows: [(n: number) => `${count(n)} ${n === 1 ? 'row' : 'rows'}`, (n: number) => `${count(n)} 行`],
  target: ['Class column', '类别列'],
  class: ['The class', '类别标记'],
  family: [(name: string) => `Family of ${name}`, (name: string) => `${name} 的分布`],
  inferred: ['Inferred', '自动推断'],
  chosen: ['Choose', '手动选择'],
  auto: ['Automatic', '自动'],
  decided: ['Decided for you', '自动处理的事项'],
  more: [(n: number) => `${n} more`, (n: number) => `另有 ${n} 项`],
  reread: ['Read it another way', '换一种方式读取'],
});

/** Notes on what changes no result. Every other note is in plain sight, up to a limit. */
const HARMLESS = ['sums-not-exact', 'unnamed-column', 'renamed-column', 'empty-column-ignored'];
const MOST_IN_SIGHT = 8;

function Decisions({ notes }: { notes: readonly Note[] }) {
  const inSight = notes.filter(({ code }) => !HARMLESS.includes(code)).slice(0, MOST_IN_SIGHT);
  const rest = notes.filter((note) => !inSight.includes(note));
  if (notes.length === 0) return null;
  return (
    <div role="group" aria-label={t.decided}>
      {inSight.length > 0 && <p class="hint">{t.decided}</p>}
      <Notes notes={inSight} />
      {rest.length > 0 && (
        <details>
          <summary>{inSight.length > 0 ? t.more(rest.length) : t.decided}</summary>
          <Notes notes={rest} />
        </details>
      )}
    </div>
  );
}

function FamilyChoice({ column, fitted }: { column: SheetColumn; fitted?: Column }) {
  const { families } = work.state.value;
  const chosen = families[column.id] as ColumnFamily | undefined;
  const choose = (family: string) => {
    const others = Object.entries(families).filter(([id]) => id !== String(column.id));
    work.update({ families: Object.fromEntries(family ? [...others, [column.id, family as ColumnFamily]] : others) });
  };
  return (
    <select
      aria-label={t.family(column.name)}
      value={chosen ?? ''}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      <optgroup label={t.inferred}>
        <option value="">{fitted && !chosen ? familyNames[fitted.family as ColumnFamily] : t.auto}</option>
      </optgroup>
      <optgroup label={t.chosen}>
        {FAMILIES.map((family) => (
          <option value={family}>{familyNames[family]}</option>
        ))}
      </optgroup>
    </select>
  );
}

interface TableCardProps {
  columns?: readonly Column[];
  notes?: readonly Note[];
  error?: Failure;
}

export function TableCard({ columns, notes = [], error }: TableCardProps) {
  const state = work.state.value;
  const target = targetOf(state);
  const source = imported.value?.piece === work.opened.value ? imported.value : null;
  return (
    <section class="card stack tight table-card" aria-labelledby="table-title">
      <div class="row spread">
        <h2 id="table-title">
          {t.title} <span class="hint aside">{t.rows(rowCount(state.sheet))}</span>
        </h2>
        <div class="row">
          <label class="hint" for="target">
            {t.target}
          </label>
          <select
            id="target"
            value={target.id}
            onChange={(event) => work.update({ target: Number(event.currentTarget.value) })}
          >
            {state.sheet.map(({ id, name }) => (
              <option value={id}>{name}</option>
            ))}
          </select>
        </div>
      </div>
      <Grid
        label={t.title}
        sheet={state.sheet}
        target={target.id}
        lit={lit.value}
        onScroll={showingRowsFrom}
        error={error && { ...error.details, message: error.message }}
        isBlank={isBlank()}
        onChange={setSheet}
        onPasteTable={(text) => void importTable(text)}
        columnControl={(column) =>
          column.id === target.id ? (
            <span class="hint">{t.class}</span>
          ) : (
            <FamilyChoice column={column} fitted={columns?.find(({ name }) => name === column.name)} />
          )
        }
      />
      <Decisions notes={[...(source?.notes ?? []), ...notes.map(reworded)]} />
      {source && (
        <button type="button" class="quiet alone" onClick={() => (draft.value = source)}>
          {t.reread}
        </button>
      )}
    </section>
  );
}
