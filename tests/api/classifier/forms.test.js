// Some forms of input take a quicker way across the boundary, which must lead to the same place.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bayes, codes, expectClose, failure, reloaded } from './helpers.js';

const FAMILIES = ['categorical', 'gaussian', 'multinomial', 'bernoulli'];
const INTEGERS = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array];

test.each(INTEGERS.flatMap((Type) => FAMILIES.map((family) => [Type.name, family, Type])))(
  'a matrix in an %s gives the %s model of its rows',
  (_, family, Type) => {
    // Code 2 never occurs, and 9 only after the first block.
    const rows = Array.from({ length: 2500 }, (_, i) => [i % 2, [0, 1, 3][i % 3], i === 2400 ? 9 : (i * i) % 5]);
    const y = rows.map((_, i) => i % 7 < 3);
    const typed = (cells) => ({ data: Type.from(cells.flat()), cols: 3 });
    const [model, expected] = [typed(rows), rows].map((X) => bayes.fitMatrix(X, y, { family }));
    expect(model.toJSON()).toEqual(expected.toJSON());
    for (const queries of [rows.slice(0, 5), [[0, 2, 1]], [[100, 0, 1]]])
      expect(model.predictAll(typed(queries))).toEqual(expected.predictAll(queries));
  },
);

test('integers keep their sign and their size', () => {
  const matrix = (Type, ...cells) => ({ data: Type.from(cells), cols: 1 });
  for (const X of [matrix(Int32Array, 0, -1), matrix(Uint32Array, 0, 2 ** 32 - 1)]) {
    const model = bayes.fitMatrix(X, ['a', 'b'], { family: 'categorical' });
    expect(model.predict([X.data[1]])).toBe('b');
    expect(codes(model.predictAll(matrix(Int32Array, -2)).notes)).toEqual(['unseen-values']);
  }
  expect(failure(() => bayes.fitMatrix(matrix(Int8Array, 1, -1), [0, 1], { family: 'multinomial' })).code).toBe(
    'invalid-count',
  );
});

test('rows with few of many keys give the model of the same table in columns', () => {
  const cell = [(n) => n % 2, (n) => n / 7, (n) => `value ${n % 3}`, (n) => n % 2 === 0];
  const entry = fc.tuple(fc.nat(119), fc.nat(50)).map(([key, n]) => [`key${key}`, cell[key % 4](n)]);
  const row = fc.tuple(fc.array(entry, { maxLength: 3 }), fc.nat(2));
  const property = fc.property(fc.array(row, { minLength: 600, maxLength: 900 }), (drawn) => {
    const rows = drawn.map(([entries, y]) => ({ ...Object.fromEntries(entries), y }));
    const names = [...new Set(rows.flatMap(Object.keys))];
    const model = bayes.fit(rows, { target: 'y' });
    // A few columns at a time are too few to be searched for blank ones. The factors of Naive Bayes multiply.
    const priors = [0, 1, 2].map((label) => rows.filter(({ y }) => y === label).length / rows.length);
    const logs = new Float64Array(3 * rows.length).map((_, i) => Math.log(priors[i % 3]));
    const base = logs.slice();
    const features = names.filter((name) => name !== 'y');
    for (let first = 0; first < features.length; first += 20) {
      const some = ['y', ...features.slice(first, first + 20)];
      const table = Object.fromEntries(some.map((name) => [name, rows.map((each) => each[name])]));
      const { logScores } = bayes.fit(table, { target: 'y' }).predictAll(table, { logScores: true });
      logScores.forEach((log, i) => (logs[i] += log - base[i]));
    }
    expectClose(model.predictAll(rows, { logScores: true }).logScores, logs);
  });
  fc.assert(property, { seed: 3, numRuns: 4 });
});

test.each([
  ['plain', (i) => `word${i}`],
  ['empty or Chinese', (i) => '词'.repeat(i)],
  ['with a zero byte', (i) => `a\0${i}`],
])('a long vocabulary of %s words is saved and restored', (_, word) => {
  const words = Array.from({ length: 100 }, (_, i) => word(i));
  const model = bayes.fit({ text: [words.slice(0, 50), words.slice(50)], y: ['a', 'b'] }, { target: 'y' });
  expect(reloaded(model).toJSON()).toEqual(model.toJSON());
  expect(words.slice(1).map((each) => reloaded(model).predict([each]))).toEqual(
    words.slice(1).map((_, i) => (i < 49 ? 'a' : 'b')),
  );
});
