// An inferred numeric column has the family that all of the model's rows call for.
import { expect, test } from 'vitest';
import { bayes, codes, expectClose, failure, fitted, reloaded, rowsOf, seeded } from './helpers.js';

const times = (count, cell) => Array.from({ length: count }, (_, i) => cell(i));
const fit = (rows, options) => bayes.fit(rows, { target: 'y', ...options });
const families = (model) => model.columns.map(({ family }) => family);

function expectSame(model, whole, queries) {
  expect(families(model)).toEqual(families(whole));
  expectClose(model.predictAll(queries).probabilities, whole.predictAll(queries).probabilities);
  expect(model.predict(queries[0])).toBe(whole.predict(queries[0]));
}

test('a rare amount among zeros is a measurement', () => {
  const isFraud = (i) => i >= 500 && i < 600;
  const rows = times(20_000, (i) => ({ loss: isFraud(i) ? 1750 + 1.5 * (i - 500) : 0, y: isFraud(i) }));
  const model = fit(rows);
  expect(families(model)).toEqual(['gaussian']);
  expect(model.predictAll({ loss: [0, 1800.25] }).labels).toEqual([false, true]);
});

const ROOMS = { A: [1, 2, 1, 2, 2], B: [6, 7, 7, 6] };

test('a number outside a column of whole numbers counts as the nearest', () => {
  const model = reloaded(fitted(ROOMS));
  expect(model.predict({ x: 8 })).toBe('B');
  const { classes, notes } = model.explain({ x: '8' });
  expect(classes[1].factors[0]).toMatchObject({ level: 7, exact: '3/8' });
  expect(notes).toMatchObject([{ code: 'nearest-value', value: 8, nearest: 7 }]);
  expect(model.predictAll({ x: [-3, 4, 4.5, 1e99, 2] })).toMatchObject({
    labels: ['A', 'A', 'B', 'B', 'A'],
    notes: [{ code: 'nearest-values', count: 4 }],
  });
  expect(model.forget(rowsOf({ B: [7, 7] })).explain({ x: 8 }).notes[0].nearest).toBe(6);
});

test('but not in a declared column, nor against the setting unseen', () => {
  expect(codes(fitted(ROOMS, 'categorical').explain({ x: 8 }).notes)).toEqual(['unseen-skipped']);
  expect(failure(() => fitted(ROOMS, undefined, { unseen: 'error' }).predict({ x: 8 })).code).toBe('unseen-value');
});

test.each([['loo'], [times(10, (i) => i)]])('a held-out number counts as the nearest too', (folds) => {
  const rows = rowsOf({ A: ROOMS.A, B: [...ROOMS.B, 9] });
  const { probabilities } = bayes.crossValidate(fit(rows), rows, { folds });
  // 9 counts as 7: A has 5/9 × 1/9 and B has 4/9 × 3/8.
  expect(probabilities.at(-1)).toBeCloseTo(27 / 37, 12);
});

test('every spelling of a number is that number', () => {
  const model = fitted({ A: ['1.0', '1.0', '3.0'], B: ['2.0', '2.0', '3.0'] });
  expect(model.explain({ x: 2 })).toMatchObject({ best: ['B'], notes: [] });
});

test.each([
  ['decimals', [1, 2, 1, 2, 3, 3], times(994, (i) => (i % 2) * 5 + i / 997), 'gaussian'],
  ['a third value', [0, 1, 0, 1, 1, 0], [3], 'categorical'],
  ['repeats', [5, 2, 7, 1], [5, 2, 7, 1], 'categorical'],
])('an update with %s gives the model of one fit', (_, first, rest, family) => {
  const rows = [...first, ...rest].map((x, i) => ({ x, y: 'AB'[i % 2] }));
  const model = fit(rows.slice(0, first.length)).update(rows.slice(first.length));
  expect(families(model)).toEqual([family]);
  expectSame(model, fit(rows), rows);
});

test('a failed update leaves the family as it was, and a declared one never changes', () => {
  const model = fitted(ROOMS);
  const before = model.toJSON();
  const decimals = times(5000, (i) => i / 7);
  expect(failure(() => model.update(rowsOf({ A: [...decimals, 'many'] }))).code).toBe('not-a-number');
  expect(model.toJSON()).toEqual(before);
  expect(families(fitted(ROOMS, 'categorical').update(rowsOf({ A: decimals })))).toEqual(['categorical']);
});

test('a change of family keeps the fractions', () => {
  const model = fitted({ A: [1, 2, 1], B: [2, 2] }).update(rowsOf({ A: [0.5], B: [3] }));
  expect(model.tables().columns[0].classes[0].parameters.mean.exact).toBe('9/8');
});

test('however the rows arrive or leave, the model is that of one fit', () => {
  const { below } = seeded(15);
  const kinds = [() => below(2), () => below(4), () => 50 * below(6), () => below(14), () => below(4) / 2];
  const seen = new Set();
  for (let trial = 0; trial < 120; trial++) {
    const [count, cut] = trial % 20 === 0 ? [5000, 20 + below(4000)] : [24 + below(80), 12 + below(10)];
    const columns = times(3, () => [kinds[below(5)], kinds[below(5)]]);
    const spell = trial % 3 === 0 ? String : Number;
    const rows = times(count, (i) => ({
      ...Object.fromEntries(columns.map((pair, j) => [`x${j}`, i % 11 === 10 ? null : spell(pair[+(i >= cut)]())])),
      word: 'pq'[below(2)],
      rate: 1 + below(9),
      w: 1 + (trial % 2) * below(3),
      y: 'ABC'[i % (i < cut ? 2 : 3)],
    }));
    const fitRows = (some) => fit(some, { weight: 'w', columns: { rate: 'exponential' } });
    const [first, rest] = [rows.slice(0, cut), rows.slice(cut)];
    const queries = [...rows.slice(-20), { x0: 7, x1: 2.25, x2: -1 }];
    const whole = fitRows(rows);
    const model = reloaded(fitRows(first));
    const before = families(model);
    model.predict(queries[0]);
    for (let at = 0, step = 1; at < rest.length; at += step, step *= 2) model.update(rest.slice(at, at + step));
    expectSame(model, whole, queries);
    expectSame(fitRows(first).merge(fitRows(rest)), whole, queries);
    expectSame(fitRows(rest).merge(fitRows(first).toJSON()), whole, queries);
    families(whole).forEach((family, j) => j < 3 && seen.add(`${before[j]} to ${family}`));
    if (columns.every((_, j) => new Set(rows.map((row) => row[`x${j}`])).size <= 10))
      expectSame(reloaded(model).forget(rest), fitRows(first), queries);
  }
  expect([...seen]).toEqual(
    expect.arrayContaining(['bernoulli to categorical', 'categorical to gaussian', 'gaussian to categorical']),
  );
});
