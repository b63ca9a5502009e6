// Calls that must feel instant, and shapes of input whose cost could easily grow faster than their size.
import { load } from 'bayeskit';
import { seeded } from '../seeded.js';
import { times } from './data.mjs';
import { duration, measure, printTable } from './measure.mjs';

const bayes = await load();

const LAPLACE = {
  family: 'custom',
  parameter: 'θ',
  density: 'e^(-abs(x - θ))/2',
  range: [null, null],
  support: [null, null],
};
const POWER = { family: 'custom', parameter: 'θ', density: 'θ x^(θ - 1)', range: [0, null], support: [0, 1] };

const TABLE = {
  family: 'custom',
  parameter: 'θ',
  range: [0, 0.5],
  probabilities: { 0: 'θ^2', 1: '2θ(1 - θ)', 2: 'θ^2', 3: '1 - 2θ' },
};

function problem(columns, numeric = 0) {
  const { below } = seeded(8);
  const cell = (j) => (j < numeric ? below(1000) / 1000 : 'pqr'[below(3)]);
  const cells = () => Object.fromEntries(times(columns, (j) => [`x${j}`, cell(j)]));
  const table = times(14, (i) => ({ ...cells(), y: 'ab'[i % 2] }));
  return { kind: 'classify', table, options: { target: 'y' }, query: cells() };
}

const checkWrongPosterior = (given) => () => bayes.check(given, [{ step: 'posterior', class: 'a', answer: '0.123' }]);

function textbookCalls() {
  const given = problem(4);
  const model = bayes.fit(given.table, given.options);
  return [
    ['`fit`', 1, () => bayes.fit(given.table, given.options)],
    ['`explain`', 1, () => model.explain(given.query)],
    ['`check` of a wrong posterior', 10, checkWrongPosterior(given)],
    ['The same with six categorical and two Gaussian columns', 10, checkWrongPosterior(problem(8, 2))],
    [
      '`check` of a wrong formula',
      10,
      () => bayes.check({ kind: 'letters', options: POWER }, [{ step: 'mle', answer: 'n/Σ ln x' }]),
    ],
    ['`estimate` of a typed density', 100, () => bayes.estimate([0.5, 0.25, 0.5], POWER)],
    ['`estimate` of a typed table', 100, () => bayes.estimate([3, 1, 3, 0, 3, 1, 2, 3], TABLE)],
  ];
}

/** Each is a title, the smaller size, and a function that makes the call at a size. */
const CORNERS = [
  [
    '`fit`, rows with two keys each out of thousands',
    1000,
    (count) => {
      const { below } = seeded(9);
      const rows = times(count, (i) => ({ [`k${below(count / 2)}`]: 'p', [`k${below(count / 2)}`]: 'q', y: i % 2 }));
      return () => bayes.fit(rows, { target: 'y' });
    },
  ],
  ['`check` of a wrong posterior, columns', 13, (count) => checkWrongPosterior(problem(count))],
  [
    '`estimatePath` of a typed Laplace with a prior, values',
    10,
    (count) => {
      const values = times(count, seeded(10).normal);
      return () => bayes.estimatePath(values, { ...LAPLACE, prior: { family: 'normal', mean: 0, variance: 4 } });
    },
  ],
  [
    '`simulate` of a typed density, samples of 5',
    400,
    (repeats) => () => bayes.simulate({ ...POWER, parameters: { θ: 2 }, n: 5, repeats }),
  ],
  [
    '`mostTelling` on a Gaussian column, classes',
    1000,
    (count) => {
      const { normal } = seeded(11);
      const table = { x: times(3 * count, normal), y: times(3 * count, (i) => i % count) };
      const model = bayes.fit(table, { target: 'y' });
      return () => model.mostTelling();
    },
  ],
  [
    '`estimate`, hypotheses given as fractions',
    1000,
    (count) => {
      const prior = { family: 'hypotheses', values: times(count, (i) => `${i + 1}/${count + 1}`) };
      return () => bayes.estimate({ successes: 7, failures: 3 }, { family: 'bernoulli', prior });
    },
  ],
];

export async function corners() {
  const textbook = [];
  for (const [name, most, call] of textbookCalls()) {
    const time = await measure(call, { seconds: 0.3 });
    textbook.push([name, `${duration(time)}${time < most ? '' : ' **over**'}`, `${most} ms`]);
  }
  printTable('textbook', ['On a textbook problem', 'Time', 'Target'], textbook);

  const rows = [];
  for (const [title, size, callAt] of CORNERS) {
    console.error(`Timing ${title}`);
    const quick = { seconds: 0.3, least: 3 };
    const [small, large] = [await measure(callAt(size), quick), await measure(callAt(10 * size), quick)];
    rows.push([title, size.toLocaleString('en'), duration(small), duration(large), `${(large / small).toFixed(1)}×`]);
  }
  printTable('corners', ['Call, and what is counted', 'Size', 'Time', 'At ten times the size', 'Growth'], rows);
}
