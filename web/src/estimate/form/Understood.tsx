// What a box of data was taken to hold, shown under it.
import { cancelReading } from '../../grid/read';
import type { Sheet } from '../../grid/sheet';
import { count } from '../../shared/format';
import { useJob } from '../../shared/job';
import { strings } from '../../shared/language';
import { toast } from '../../shared/toast';
import { columnsIn } from './columns';
import { type Form, dataOf } from './form';
import { onOneLine } from './lists';

const t = strings({
  values: [
    (n: number) => `Read as ${count(n)} ${n === 1 ? 'value' : 'values'}: `,
    (n: number) => `读到 ${count(n)} 个观测值：`,
  ],
  counts: ['Read as: ', '读作：'],
  which: [
    (n: number) => `These are ${n} columns. Which holds the sample?`,
    (n: number) => `这里有 ${n} 列。哪一列是样本？`,
  ],
  all: ['All of them', '全部都是'],
  kept: ['Only that column was kept.', '只保留了该列。'],
});

const MOST_SHOWN = 12;

const listed = (items: readonly string[], most: number) =>
  items.slice(0, most).join(' · ') + (items.length > most ? ' …' : '');

function readingOf(form: Form): string {
  try {
    const data = dataOf(form);
    if (Array.isArray(data)) return t.values(data.length) + listed(data.map(String), MOST_SHOWN);
    const counts = Object.entries((data as { counts: Record<string, string> }).counts);
    return (
      t.counts +
      listed(
        counts.map(([name, times]) => `${name} × ${times}`),
        MOST_SHOWN,
      )
    );
  } catch {
    // The box shows the error.
    return '';
  }
}

interface UnderstoodProps {
  form: Form;
  text: string;
  onInput: (text: string) => void;
}

function WhichColumn({ columns, text, onInput }: Omit<UnderstoodProps, 'form'> & { columns: Sheet }) {
  function keep(cells: readonly string[]) {
    onInput(cells.join('\n'));
    toast(t.kept, () => onInput(text));
  }
  return (
    <div class="callout warn which-column" role="group" aria-label={t.which(columns.length)}>
      <p>{t.which(columns.length)}</p>
      {columns.slice(0, MOST_SHOWN).map(({ name, cells }) => (
        <button type="button" onClick={() => keep(cells)}>
          {text.includes(name) && <strong>{name}: </strong>}
          {listed(cells, 3)}
        </button>
      ))}
      <button type="button" onClick={() => onInput(onOneLine(text))}>
        {t.all}
      </button>
    </div>
  );
}

export function Understood({ form, text, onInput }: UnderstoodProps) {
  const list = form.entry === 'values' ? text : '';
  const { result } = useJob({ cancel: cancelReading }, async () => ({ list, columns: await columnsIn(list) }), [list]);
  if (result?.columns && result.list === list)
    return <WhichColumn columns={result.columns} text={text} onInput={onInput} />;
  return <p class="hint understood">{readingOf(form)}</p>;
}
