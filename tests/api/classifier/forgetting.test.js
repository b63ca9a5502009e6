// `forget` leaves no trace of rounding, however long it is used.
import { expect, test } from 'vitest';
import { bayes, expectClose, parametersOf, reloaded, seeded } from './helpers.js';

const fit = (rows, family) => bayes.fit(rows, { target: 'y', weight: 'w', columns: { x: family } });
const row = (x, w = 1, y = 'A') => ({ x, w, y });
const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);

// Two passes about the first value, which is exact enough for any drift.
function varianceOf(rows) {
  const present = rows.filter(({ x }) => x !== null);
  const sum = (term) => present.reduce((total, { x, w }) => total + w * term(x - present[0].x), 0);
  const mean = sum((d) => d) / sum(() => 1);
  return sum((d) => (d - mean) ** 2) / sum(() => 1);
}

const steep = (i) => 0.37 * i + Math.sin(i);

test.each([
  ['a trend', 100, 1, 6000, (i) => row(steep(i))],
  ['a window of three', 3, 1, 3000, (i) => row(steep(i))],
  ['timestamps', 50, 1, 3000, (i) => row(1.7e12 + 1000 * steep(i))],
  ['a jump in level', 20, 1, 200, (i) => row((i < 100 ? 0 : 1e7) + Math.sin(i))],
  ['a passing spike', 20, 1, 200, (i) => row(i === 50 ? 1e8 : Math.sin(i))],
  ['a dying swing', 20, 1, 1500, (i) => row(Math.sin(i) * 0.99 ** i)],
  ['fractional weights', 30, 1, 3000, (i) => row(steep(i), 1 / (2 + (i % 5)))],
  ['large steps, with weights and gaps', 2200, 1100, 250, (i) => row(i % 11 ? steep(i) : null, 1 / (2 + (i % 5)))],
])('a sliding window over %s runs on', (_, size, stride, steps, rowAt) => {
  let model = fit(range(0, size).map(rowAt), 'gaussian');
  for (let at = 0; at < steps * stride; at += stride) {
    model.update(range(at + size, at + size + stride).map(rowAt)).forget(range(at, at + stride).map(rowAt));
    if (at % 7 === 0) model = reloaded(model);
  }
  const expected = varianceOf(range(steps * stride, steps * stride + size).map(rowAt));
  expect(parametersOf(model).variance.value / expected).toBeCloseTo(1, 9);
});

test('waiting times that are all zero again are treated as zeros', () => {
  const extra = [row(0.7, 1 / 7)];
  const model = fit([row(0, 1 / 3), row(1.4, 1, 'B')], 'exponential');
  expect(model.update(extra).forget(extra).predictProba({ x: 0.7 }).A).toBeCloseTo(0.2866, 4);
});

test('rows may be forgotten under their total weight', () => {
  const kept = [row(0), row(0), row(1.4, 1, 'B'), row(2, 1, 'B')];
  for (const family of ['exponential', 'gaussian']) {
    const model = fit([row(0.7, 1 / 3), ...kept, row(0.7, 1 / 7)], family).forget([row(0.7, 10 / 21)]);
    expect(model.predictProba({ x: 0.7 }).A).toBeCloseTo(fit(kept, family).predictProba({ x: 0.7 }).A, 9);
  }
});

test.each([
  ['exponential', 0, ({ uniform }) => 10 * uniform()],
  ['gaussian', 0, ({ normal }) => 10 * normal()],
  ['gaussian', 0.1, ({ normal }) => normal()],
  ['lognormal', 1, ({ normal }) => Math.exp(normal())],
  ['poisson', 0, ({ below }) => below(9)],
  ['geometric', 1, ({ below }) => 1 + below(9)],
  [{ family: 'binomial', trials: 5 }, 5, ({ below }) => below(6)],
  [{ family: 'binomial', trials: 5 }, 0, ({ below }) => below(6)],
])('%j: a class left with only %d is as a refit has it', (family, constant, draw) => {
  const random = seeded(15);
  const weight = () => [1, 0.1, 1 / 3, 1 / 7, 2.5, random.uniform()][random.below(6)];
  const rows = (count, value, y) => range(0, count).map(() => row(value(random), weight(), y));
  for (let round = 0; round < 60; round++) {
    const other = round % 4 === 1 ? () => constant : draw;
    const kept = [...rows(1 + random.below(3), () => constant, 'A'), ...rows(3, other, 'B')];
    // Under so many rows a variance of zero cannot be told from a small one, and `forget` may refuse.
    const isMany = round % 10 === 0 && family !== 'gaussian' && family !== 'lognormal';
    const extra = rows(isMany ? 1500 : 1 + random.below(4), draw, 'A');
    const model = round % 3 === 0 ? fit([...extra, ...kept], family) : fit(kept, family).update(extra);
    for (const part of round % 2 ? extra.map((one) => [one]) : [extra]) model.forget(part);
    const queries = { x: [constant, draw(random), draw(random)] };
    expectClose(model.predictAll(queries).probabilities, fit(kept, family).predictAll(queries).probabilities, 1e-8);
  }
});

test('a window over mostly zeros, or over waiting times with a spike, runs on', () => {
  const { uniform } = seeded(3);
  const rows = range(0, 600).map((i) => row(uniform() < 0.1 ? uniform() * (i % 3 ? 100 : 1e6) : 0, 1, 'AB'[i % 2]));
  for (const family of ['gaussian', 'exponential']) {
    const model = fit(rows.slice(0, 10), family);
    for (let i = 10; i < rows.length; i++) {
      model.update([rows[i]]).forget([rows[i - 10]]);
      const refit = fit(rows.slice(i - 9, i + 1), family);
      expect(model.predictProba({ x: 1 }).A).toBeCloseTo(refit.predictProba({ x: 1 }).A, 8);
    }
  }
});
