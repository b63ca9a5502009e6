// Every public call at a tiny size, a usual one and ten times that, on shapes other than the headline ones.
import { once } from 'node:events';
import { Worker, isMainThread, parentPort, workerData } from 'node:worker_threads';
import { load } from 'bayeskit';
import { load as loadScoring } from 'bayeskit/score';
import { fitFile, readTable, toCsv } from 'bayeskit/table';
import { seeded } from '../seeded.js';
import * as data from './data.mjs';
import { duration, measure, printTable } from './measure.mjs';

const { times } = data;
const [bayes, scoring] = [await load(), await loadScoring()];

function mixed(count) {
  const { normal, below } = seeded(4);
  const cell = (value) => (below(10) === 0 ? null : value);
  const rows = times(count, (i) => ({
    height: cell(Math.round(1700 + 90 * normal() + 50 * (i % 3)) / 10),
    weight: cell(Math.round(700 + 90 * normal()) / 10),
    colour: cell(`colour ${below(4 + (i % 3))}`),
    smokes: cell(below(3) === 0),
    town: cell(`town${below(Math.min(count / 4, 300))}`),
    y: 'abc'[i % 3],
  }));
  return JSON.parse(JSON.stringify(rows));
}

function chinese(count) {
  const { uniform } = seeded(5);
  const character = (c) => 0x4e00 + ((Math.floor(3000 ** uniform()) + (uniform() < 0.2 ? 40 * c : 0)) % 3000);
  return times(count, (i) => ({
    text: times(4, () => String.fromCharCode(...times(10, () => character(i % 4)))).join('，'),
    y: i % 4,
  }));
}

function tableCalls(rows, options = {}) {
  const fit = () => bayes.fit(rows, { target: 'y', ...options });
  const model = fit();
  const saved = JSON.stringify(model);
  const hidden = rows.map((row, i) => (i % 5 === 0 ? row : { ...row, y: null }));
  const [online, one] = [fit(), rows.slice(0, 1)];
  return {
    fit,
    predictAll: () => model.predictAll(rows),
    predict: () => model.predict(rows[0]),
    explain: () => model.explain(rows[0]),
    'update one row, predict': () => online.update(one).predict(rows[0]),
    'update and forget one row': () => void online.update(one).forget(one),
    merge: { before: fit, run: (other) => void other.merge(model) },
    save: () => JSON.stringify(model),
    restore: () => bayes.restore(JSON.parse(saved)),
    mostTelling: () => model.mostTelling(),
    '5-fold': () => bayes.crossValidate(model, rows).accuracy,
    'leave-one-out': () => bayes.crossValidate(model, rows, { folds: 'loo' }).accuracy,
    dependence: () => bayes.dependence(model, rows),
    calibrate: { before: fit, run: (other) => bayes.calibrate(other, rows) },
    'EM, 10 steps': () => bayes.fitEM(hidden, { target: 'y', ...options, maxIterations: 10, tolerance: 0 }).model,
  };
}

const pick = (calls, ...names) => Object.fromEntries(names.map((name) => [name, calls[name]]));

function matrixCalls({ X, y }, family) {
  const fit = () => bayes.fitMatrix(X, y, { family });
  const model = fit();
  return {
    fit,
    predictAll: () => model.predictAll(X),
    'leave-one-out': () => bayes.crossValidate(model, { X, y }, { folds: 'loo' }).accuracy,
  };
}

function withGaps({ X, y }) {
  const { below } = seeded(6);
  return { X: { ...X, data: X.data.map((x) => (below(10) === 0 ? NaN : x)) }, y };
}

const oneFamily = (family) => (count) => {
  const { uniform } = seeded(7);
  const draw = (i) => -Math.log(uniform()) * (2 + (i % 3));
  const rows = times(count, (i) => ({ x: family === 'poisson' ? Math.floor(draw(i)) : draw(i), y: i % 3 }));
  return pick(tableCalls(rows, { columns: { x: family } }), 'fit', 'predictAll', 'leave-one-out');
};

const SHAPES = [
  ['Mixed columns, missing cells', [15, 10_000, 100_000], (count) => tableCalls(mixed(count))],
  ['Chinese text', [15, 2000, 20_000], (count) => tableCalls(chinese(count))],
  [
    'Bernoulli text',
    [15, 2000, 20_000],
    (count) =>
      pick(
        tableCalls(chinese(count), { columns: { text: { family: 'text', model: 'bernoulli' } } }),
        'fit',
        'predictAll',
        'predict',
        'leave-one-out',
      ),
  ],
  [
    'Tuning and pruning',
    [30, 500, 5000],
    (count) => {
      const [rows, texts] = [mixed(count), chinese(count)];
      const fit = () => bayes.fit(texts, { target: 'y' });
      const saved = fit().toJSON();
      return {
        'tune, mixed columns': () => bayes.tune(rows, { target: 'y' }).model,
        'tune, Chinese text': () => bayes.tune(texts, { target: 'y' }).model,
        prune: { before: fit, run: (model) => void model.prune({ keep: 100 }) },
        'restore in bayeskit/score': () => scoring.restore(saved),
      };
    },
  ],
  [
    'Character 2- to 3-grams',
    [15, 2000, 20_000],
    (count) =>
      pick(
        tableCalls(chinese(count), { columns: { text: { family: 'text', characters: [2, 3] } } }),
        'fit',
        'predictAll',
        'predict',
        'leave-one-out',
      ),
  ],
  [
    'Gaussian, 13 columns, 2 classes',
    [20, 20_000, 200_000],
    (count) => matrixCalls(data.gaussian(count, 13, 2), 'gaussian'),
  ],
  [
    'The same with a tenth missing',
    [20, 20_000, 200_000],
    (count) => matrixCalls(withGaps(data.gaussian(count, 13, 2)), 'gaussian'),
  ],
  [
    'Gaussian, 7 columns, 200 classes',
    [20, 5000, 50_000],
    (count) => matrixCalls(data.gaussian(count, 7, 200), 'gaussian'),
  ],
  [
    'Gaussian, 10,000 columns, 3 classes',
    [20, 200, 2000],
    (count) => matrixCalls(data.gaussian(count, 10_000, 3), 'gaussian'),
  ],
  [
    'Categorical, 10,000 columns, 3 classes',
    [20, 200, 2000],
    (count) => matrixCalls(data.categorical(count, 10_000, 3), 'categorical'),
  ],
  [
    'Bernoulli, 101 columns, 5 classes',
    [20, 5000, 50_000],
    (count) => {
      const { X, y } = data.categorical(count, 101, 5);
      return matrixCalls({ X: { ...X, data: Uint8Array.from(X.data, (code) => code % 2) }, y }, 'bernoulli');
    },
  ],
  ...['poisson', 'exponential', 'kernel'].map((family) => [
    `One ${family} column`,
    [15, 10_000, 100_000],
    oneFamily(family),
  ]),
  [
    'estimate',
    [10, 100_000, 1_000_000],
    (count) => {
      const values = Array.from(data.measurements(count), (x) => Math.round(100 * x) / 100);
      const words = values.map((x) => `v${Math.floor(x)}`);
      return {
        'Gaussian, an array': () => bayes.estimate(values, { family: 'gaussian' }),
        'exponential with a prior': () =>
          bayes.estimate(values, { family: 'exponential', prior: { family: 'gamma', shape: 2, rate: 1 } }),
        categorical: () => bayes.estimate(words, { family: 'categorical' }),
      };
    },
  ],
  [
    'Other families, and plots',
    [10, 10_000, 100_000],
    (count) => {
      const values = data.measurements(count);
      const prior = { family: 'normal-inverse-gamma', mean: 2, kappa: 1, shape: 2, scale: 2 };
      const options = { family: 'lognormal', prior };
      const drawn = { family: 'gamma', parameters: { shape: 2.5, rate: 3 } };
      return {
        gamma: () => bayes.estimate(values, { family: 'gamma' }),
        Weibull: () => bayes.estimate(values, { family: 'weibull' }),
        'log-normal with a prior': () => bayes.estimate(values, options),
        estimateCurves: () => bayes.estimateCurves(values, options),
        estimateContours: () => bayes.estimateContours(values, options),
        estimatePath: () => bayes.estimatePath(values, options),
        sample: () => bayes.sample({ ...drawn, n: count }),
        simulate: () => bayes.simulate({ ...drawn, n: 10, repeats: count / 10 }),
      };
    },
  ],
  [
    'Typed densities',
    [5, 100, 1000],
    (count) => {
      const values = Array.from(data.measurements(count), (x) => Math.ceil(100 * x) / 100);
      const prior = { family: 'gamma', shape: 2, rate: 1 };
      const lomax = { family: 'custom', parameter: 'θ', range: [0, null], cdf: '1 - (1 + x)^(-θ)', prior };
      const parameters = { μ: [null, null], s: [0, null] };
      const gumbel = { family: 'custom', parameters, density: 'exp(-(x - μ)/s - exp(-(x - μ)/s))/s' };
      return {
        'estimate with a prior': () => bayes.estimate(values, lomax),
        'estimate two parameters': () => bayes.estimate(values, gumbel),
        estimateCurves: () => bayes.estimateCurves(values, lomax),
        estimatePath: () => bayes.estimatePath(values, lomax),
      };
    },
  ],
  [
    'A class’s papers',
    [3, 30, 300],
    (count) => {
      const { below } = seeded(12);
      const problem = bayes.generate({ seed: 12, theme: 'mixed' });
      const { steps } = bayes.solve(problem);
      const paper = () =>
        steps.map(({ step, class: label, column, parameter, value, answer }) => ({
          ...{ step, class: label, column, parameter, value },
          answer: below(5) === 0 ? `0.${100 + below(900)}` : answer,
        }));
      const papers = times(count, paper);
      return { 'check each': () => papers.map((answers) => bayes.check(problem, answers)) };
    },
  ],
  [
    'Homework',
    [15, 100, 1000],
    (count) => {
      const table = mixed(count);
      const problem = {
        kind: 'classify',
        table,
        options: { target: 'y' },
        query: { height: 170, colour: 'colour 1', smokes: true },
      };
      const answers = ['prior', 'score', 'posterior'].map((step) => ({ step, class: 'a', answer: '0.123' }));
      return { solve: () => bayes.solve(problem), 'check three wrong answers': () => bayes.check(problem, answers) };
    },
  ],
  [
    'readTable',
    [15, 10_000, 100_000],
    (count) => {
      const rows = mixed(count);
      const csv = toCsv([Object.keys(rows[0]), ...rows.map(Object.values)]);
      const [plain, json] = [csv, JSON.stringify(rows)].map((text) => new TextEncoder().encode(text));
      const quoted = new TextEncoder().encode(csv.replaceAll(/colour \d/g, '"$&"'));
      return {
        CSV: () => readTable(plain),
        'quoted CSV': () => readTable(quoted),
        JSON: () => readTable(json),
        fitFile: () => fitFile(bayes, plain, { target: 'y' }),
      };
    },
  ],
];

async function timeShape([title, sizes, callsAt]) {
  const byCall = {};
  for (const size of sizes) {
    for (const [name, call] of Object.entries(callsAt(size)))
      (byCall[name] ??= []).push(await measure(call, { seconds: 0.3, least: 5 }));
  }
  const shape = `${title} (${sizes.map((size) => size.toLocaleString('en')).join(', ')} rows)`;
  return Object.entries(byCall).map(([name, all]) => ({ shape, name, all, growth: all[2] / all[1] }));
}

// Each shape has a worker, so that it does not pay for the garbage of the one before.
if (!isMainThread) parentPort.postMessage(await timeShape(SHAPES[workerData]));

export async function wide() {
  const rows = [];
  for (const [index, [title]] of SHAPES.entries()) {
    console.error(`Timing ${title}`);
    const [timed] = await once(new Worker(new URL(import.meta.url), { workerData: index }), 'message');
    rows.push(...timed);
  }
  const header = ['Shape', 'Call', 'Tiny', 'Usual', 'Ten times that', 'Growth'];
  const cells = ({ shape, name, all, growth }) => [shape, name, ...all.map(duration), `${growth.toFixed(1)}×`];
  printTable('wide', header, rows.map(cells));
  printTable(
    'steepest',
    header,
    rows
      .toSorted((a, b) => b.growth - a.growth)
      .slice(0, 5)
      .map(cells),
  );
}
