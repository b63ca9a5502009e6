// What a box of data was taken to hold, shown under it.
import { cancelReading } from '../../grid/read';
import { count } from '../../shared/format';
import { useJob } from '../../shared/job';
import { strings } from '../../shared/language';
import { toast } from '../../shared/toast';
import { columnsIn, countsIn } from './columns';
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
  headed: ['This column has a name above it. Take only its values?', '这一列带有列名。是否只取其中的数值？'],
  whichCounts: ['This is a table. Which column holds the counts?', '这是一张表格。哪一列是频数？'],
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

/** A way to read a table that is in the box, and the list that the box then holds. */
interface Choice {
  name: string;
  items: readonly string[];
  list: string;
}

async function choicesIn(entry: Form['entry'], text: string): Promise<Choice[]> {
  if (entry === 'values') {
    const columns = (await columnsIn(text)) ?? [];
    return columns.map(({ name, cells }) => ({ name, items: cells, list: cells.join('\n') }));
  }
  const { values = [], columns = [] } = (await countsIn(text)) ?? {};
  return columns.map(({ name, cells }) => ({
    name,
    items: values.map((value, row) => `${value} × ${cells[row]}`),
    list: values.map((value, row) => `${value}: ${cells[row]}`).join('\n'),
  }));
}

function WhichColumn({ choices, form, text, onInput }: UnderstoodProps & { choices: Choice[] }) {
  function keep(list: string) {
    onInput(list);
    toast(t.kept, () => onInput(text));
  }
  const question = form.entry === 'counts' ? t.whichCounts : choices.length > 1 ? t.which(choices.length) : t.headed;
  return (
    <div class="callout warn which-column" role="group" aria-label={question}>
      <p>{question}</p>
      {choices.slice(0, MOST_SHOWN).map(({ name, items, list }) => (
        <button type="button" onClick={() => keep(list)}>
          {text.includes(name) && <strong>{name}: </strong>}
          {listed(items, 3)}
        </button>
      ))}
      {form.entry === 'values' && (
        <button type="button" onClick={() => onInput(onOneLine(text))}>
          {t.all}
        </button>
      )}
    </div>
  );
}

export function Understood(props: UnderstoodProps) {
  const { form, text } = props;
  const read = async () => ({ text, choices: await choicesIn(form.entry, text) });
  const { result } = useJob({ cancel: cancelReading }, read, [form.entry, text]);
  if (result?.text === text && result.choices.length > 0) return <WhichColumn {...props} choices={result.choices} />;
  return <p class="hint understood">{readingOf(form)}</p>;
}
