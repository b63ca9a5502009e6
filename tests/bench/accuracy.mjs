// How often `fit` and `tune` are right on a folder of tables, beside scikit-learn. docs/tuning.md describes the folder.
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { load } from 'bayeskit';
import { readTable, tableCells } from 'bayeskit/table';
import { python } from '../../tools/setup.mjs';
import { duration, printTable } from './measure.mjs';

const FOLDS = 5;

async function readRows(path) {
  const bytes = readFileSync(path);
  const table = await readTable(path.endsWith('.gz') ? gunzipSync(bytes) : bytes);
  const target = table.names.includes('label') ? 'label' : table.names.at(-1);
  const rows = tableCells(table, 0, table.rowCount).map((cells) =>
    Object.fromEntries(table.names.map((name, column) => [name, cells[column]])),
  );
  return { target, rows: rows.filter((row) => row[target] !== '') };
}

/** Each set's splits into training rows and lists of test rows. */
async function* readSets(folder) {
  const files = readdirSync(folder)
    .filter((file) => /\.(csv|tsv|arff|json)(\.gz)?$/.test(file))
    .sort();
  for (const [name, own] of Object.entries(groupByStem(files))) {
    const training = own.find((file) => file.startsWith(`${name}.train.`));
    const { target, rows } = await readRows(join(folder, training ?? own[0]));
    if (training) {
      const others = own.filter((file) => file !== training);
      const tests = await Promise.all(others.map(async (file) => (await readRows(join(folder, file))).rows));
      yield { names: others.map((file) => file.split('.', 2).join('.')), target, splits: [{ rows, tests }] };
    } else {
      const splits = Array.from({ length: FOLDS }, (_, fold) => ({
        rows: rows.filter((_, i) => i % FOLDS !== fold),
        tests: [rows.filter((_, i) => i % FOLDS === fold)],
      }));
      yield { names: [name], target, splits, folded: rows };
    }
  }
}

function groupByStem(files) {
  const groups = {};
  for (const file of files) (groups[file.split('.')[0]] ??= []).push(file);
  return groups;
}

/** For each list of test rows: the share that is right, the log loss, and the processor time of one fit. */
function evaluate(learn, { names, target, splits }) {
  const sums = names.map(() => ({ right: 0, loss: 0, count: 0 }));
  let microseconds = 0;
  for (const { rows, tests } of splits) {
    const start = process.cpuUsage();
    const model = learn(rows, target);
    const { user, system } = process.cpuUsage(start);
    microseconds += user + system;
    const classes = model.classes.map(String);
    tests.forEach((test, which) => {
      const { labels, probabilities } = model.predictAll(test);
      test.forEach((row, i) => {
        const truth = classes.indexOf(row[target]);
        sums[which].right += String(labels[i]) === row[target] ? 1 : 0;
        sums[which].loss -= Math.log(
          Math.max(truth < 0 ? 0 : probabilities[i * classes.length + truth], Number.EPSILON),
        );
        sums[which].count++;
      });
    });
    model.dispose();
  }
  const time = microseconds / 1000 / splits.length;
  return sums.map(({ right, loss, count }) => ({ accuracy: right / count, logLoss: loss / count, time }));
}

const shown = (result) => (result ? `${(100 * result.accuracy).toFixed(1)}%, ${result.logLoss.toFixed(2)}` : '');

export async function accuracy([folder, ...flags]) {
  if (!folder) throw new Error('Name a folder of tables: npm run bench -- accuracy <folder> [--no-peers]');
  const bayes = await load();
  const learners = {
    '`fit`': (rows, target) => bayes.fit(rows, { target }),
    '`tune`': (rows, target) => bayes.tune(rows, { target }).model,
    '`pairs: false`': (rows, target) => bayes.tune(rows, { target, pairs: false }).model,
  };
  const interpreter = flags.includes('--no-peers') ? undefined : await python();
  const script = fileURLToPath(new URL('peers/accuracy.py', import.meta.url));
  // Idle threads of linear algebra spin, which would count as processor time.
  const env = { ...process.env, OMP_NUM_THREADS: '1' };
  const lines = [];
  for await (const set of readSets(folder)) {
    const results = Object.entries(learners).map(([title, learn]) => [title, evaluate(learn, set)]);
    const input = JSON.stringify({ rows: set.folded, target: set.target, folds: FOLDS });
    const peers = interpreter && set.folded ? JSON.parse(execFileSync(interpreter, [script], { input, env })) : {};
    set.names.forEach((name, which) => {
      lines.push({
        name,
        by: { ...Object.fromEntries(results.map(([title, each]) => [title, each[which]])), ...peers },
      });
    });
  }

  const titles = [...new Set(lines.flatMap(({ by }) => Object.keys(by)))];
  const sum = (title, figure) => lines.reduce((total, { by }) => total + (by[title]?.[figure] ?? NaN), 0);
  const mean = (title) => ({
    accuracy: sum(title, 'accuracy') / lines.length,
    logLoss: sum(title, 'logLoss') / lines.length,
  });
  printTable(
    'accuracy',
    ['Right, log loss', ...titles, 'Time to tune'],
    [
      ...lines.map(({ name, by }) => [name, ...titles.map((title) => shown(by[title])), duration(by['`tune`'].time)]),
      ['Mean', ...titles.map((title) => shown(mean(title))), ''],
      ['Time for all', ...titles.map((title) => duration(sum(title, 'time'))), ''],
    ],
  );
}
