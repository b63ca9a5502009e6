// Saving and restoring a large text model, beside what JSON alone costs.
import { load } from 'bayeskit';
import { documents } from './data.mjs';
import { duration, measure, printTable } from './measure.mjs';

const TARGET = 2;

export async function saving() {
  const bayes = await load();
  const { texts, y } = documents(20_000, 100, 215_000, 4);
  const model = bayes.fit({ text: texts, label: y }, { target: 'label' });
  const saved = JSON.stringify(model);
  const words = model.tables({ rows: 1 }).columns[0].levels;
  const tasks = {
    '`JSON.stringify(model)`': () => JSON.stringify(model),
    '`restore(JSON.parse(text))`, to its first prediction'() {
      const restored = bayes.restore(JSON.parse(saved));
      restored.predict(texts[0]);
      return restored;
    },
  };
  const parsing = await measure(() => JSON.parse(saved));
  const rows = [['`JSON.parse(text)` alone', duration(parsing), '', '']];
  for (const [name, task] of Object.entries(tasks)) {
    const time = await measure(task);
    const ratio = time / parsing;
    rows.push([name, duration(time), `${ratio.toFixed(1)}×${ratio <= TARGET ? '' : ' **over**'}`, `${TARGET}×`]);
  }
  const title = `A model of ${words.toLocaleString('en')} words, ${(saved.length / 1e6).toFixed(1)} MB`;
  printTable('saving', [title, 'Time', 'Over `JSON.parse`', 'Target'], rows);
}
