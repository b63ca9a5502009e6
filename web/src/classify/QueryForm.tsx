import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type SheetColumn, rowCount } from '../grid/sheet';
import { Disclosure, Field } from '../shared/controls';
import type { Failure } from '../shared/failure';
import { strings } from '../shared/language';
import type { Summary } from './engine/analysis';
import { featuresOf } from './engine/setup';
import { rowAsQuery } from './importing';
import { work } from './work';

const t = strings({
  title: ['Query', '待分类样本'],
  unknown: ['Not given', '未给出'],
  other: ['Another value…', '其他取值…'],
  random: ['Try a random row', '随机取一行'],
  more: [(n: number) => `${n} more columns`, (n: number) => `其余 ${n} 列`],
});

const FIELDS_AT_FIRST = 8;

interface QueryFieldProps {
  column: SheetColumn;
  isText: boolean;
  levels?: string[];
  error?: string;
}

function QueryField({ column, isText, levels, error }: QueryFieldProps) {
  const { query } = work.state.value;
  const value = query[column.id] ?? '';
  const set = (cell: string) => work.update({ query: { ...query, [column.id]: cell } });
  const [typing, setTyping] = useState(false);
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (typing) place.current!.querySelector('input')?.select();
  }, [typing]);
  const choices = levels && ['', ...new Set([...levels, value].filter(Boolean))];
  return (
    <div ref={place} class={isText || error ? 'whole-line' : undefined}>
      <Field label={column.name} error={error}>
        {(props) => {
          if (isText)
            return <textarea {...props} rows={2} value={value} onInput={(event) => set(event.currentTarget.value)} />;
          if (!choices || typing) {
            return (
              <input
                {...props}
                value={value}
                placeholder={t.unknown}
                autocomplete="off"
                onInput={(event) => set(event.currentTarget.value)}
                onBlur={() => setTimeout(() => setTyping(false))}
              />
            );
          }
          return (
            <select
              {...props}
              value={choices.indexOf(value)}
              onChange={({ currentTarget: { selectedIndex } }) =>
                selectedIndex < choices.length ? set(choices[selectedIndex]) : setTyping(true)
              }
            >
              {[...choices, t.other].map((choice, index) => (
                <option value={index}>{choice || t.unknown}</option>
              ))}
            </select>
          );
        }}
      </Field>
    </div>
  );
}

export function QueryForm({ summary, error }: { summary?: Summary; error?: Failure }) {
  const state = work.state.value;
  const rows = rowCount(state.sheet);
  const families = new Map(summary?.columns.map(({ name, family }) => [name, family]));
  const fields = featuresOf(state)
    .filter(({ name }) => families.get(name) !== 'ignore')
    .map((column) => (
      <QueryField
        key={column.id}
        column={column}
        isText={families.get(column.name) === 'text'}
        levels={summary?.levels.get(column.name)}
        error={error?.details?.column === column.name ? error.message : undefined}
      />
    ));
  const hasLongNames = featuresOf(state).some(({ name }) => name.length > 14);
  const tryRow = () => work.update({ query: rowAsQuery(state.sheet, Math.floor(Math.random() * rows)) });
  return (
    <div
      class={hasLongNames ? 'stack tight query roomy' : 'stack tight query'}
      role="group"
      aria-labelledby="query-title"
    >
      <div class="row spread">
        <h2 id="query-title">{t.title}</h2>
        {rows > 0 && (
          <button type="button" class="quiet no-print" onClick={tryRow}>
            {t.random}
          </button>
        )}
      </div>
      <div class="query-fields">{fields.slice(0, FIELDS_AT_FIRST)}</div>
      {fields.length > FIELDS_AT_FIRST && (
        <Disclosure
          summary={t.more(fields.length - FIELDS_AT_FIRST)}
          needed={fields.slice(FIELDS_AT_FIRST).some(({ props }) => (props as QueryFieldProps).error)}
        >
          <div class="query-fields">{fields.slice(FIELDS_AT_FIRST)}</div>
        </Disclosure>
      )}
    </div>
  );
}
