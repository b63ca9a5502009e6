import { load } from 'bayeskit';
import { expect } from 'vitest';
import { seeded } from '../../seeded.js';

export { seeded };

export const bayes = await load();

/** Rows from `{ A: [cells, …] }`. A row's cells are one value, called x, or an array, called x0, x1, … */
export function rowsOf(byClass) {
  return Object.entries(byClass).flatMap(([y, rows]) => rows.map((cells) => ({ ...queryOf(cells), y })));
}

export function queryOf(cells) {
  return Array.isArray(cells) ? Object.fromEntries(cells.map((cell, j) => [`x${j}`, cell])) : { x: cells };
}

/** Fits `rowsOf(byClass)`, with one family for every column if one is given. */
export function fitted(byClass, family, options = {}) {
  const rows = rowsOf(byClass);
  const names = Object.keys(rows[0]).filter((name) => name !== 'y');
  const columns = family && Object.fromEntries(names.map((name) => [name, family]));
  return bayes.fit(rows, { target: 'y', columns, ...options });
}

export const codes = (notes) => notes.map((note) => note.code);
export const posteriors = (model, query) => model.explain(query).classes.map(({ posterior }) => posterior?.exact);
export const parametersOf = (model, position = 0) => model.tables().columns[0].classes[position].parameters;
export const reloaded = (model) => bayes.restore(JSON.parse(JSON.stringify(model)));

export function failure(call) {
  try {
    call();
  } catch (error) {
    expect(error.name, error.stack).toBe('BayesError');
    return error;
  }
  throw new Error('The call did not fail.');
}

export function expectClose(actual, expected, tolerance = 1e-9) {
  expect(actual.length).toBe(expected.length);
  const worst = Array.from(actual).reduce((most, value, i) => Math.max(most, Math.abs(value - expected[i])), 0);
  expect(worst).toBeLessThanOrEqual(tolerance);
}

/** A column of every family, for tests of what must hold for them all. */
export const EVERY_FAMILY = {
  gaussian: 'gaussian',
  lognormal: 'lognormal',
  exponential: 'exponential',
  poisson: 'poisson',
  geometric: 'geometric',
  binomial: { family: 'binomial', trials: 5 },
  uniform: 'uniform',
  kernel: 'kernel',
  binned: { family: 'binned', edges: [-1, 0.5, 2] },
  categorical: 'categorical',
  bernoulli: 'bernoulli',
  multinomial: 'text',
  presence: { family: 'text', model: 'bernoulli' },
  binary: { family: 'text', model: 'binary' },
  complement: { family: 'text', model: 'complement' },
};

/** Rows for EVERY_FAMILY, with a tenth of the cells missing and some values that occur only once. */
export function mixedRows(count, seed, classes = 3) {
  const { uniform, normal, below } = seeded(seed);
  return Array.from({ length: count }, () => {
    const c = below(classes);
    const short = (x) => Math.round(100 * x) / 100;
    const word = () => `w${below(10) === 0 ? below(200) : below(5) + c}`;
    const sentence = () => Array.from({ length: 1 + below(5) }, word).join(' ');
    const row = {
      gaussian: short(c + normal()),
      lognormal: short(Math.exp(c / 2 + normal()) + 0.01),
      exponential: short(-Math.log(uniform()) * (1 + c)),
      poisson: below(3 + c),
      geometric: 1 + below(2 + c),
      binomial: below(3 + Math.min(c, 3)),
      uniform: below(4) + (c % 2),
      kernel: short(c + normal()),
      binned: c + normal(),
      categorical: word(),
      bernoulli: Number(uniform() < 0.3 + 0.1 * c),
      multinomial: sentence(),
      presence: sentence(),
      binary: sentence(),
      complement: sentence(),
    };
    for (const name of Object.keys(row)) if (below(10) === 0) row[name] = null;
    return { ...row, y: `c${c}` };
  });
}
