import { BayesError } from 'bayeskit';
import { load as loadClassifier } from 'bayeskit/classifier';
import { expect, test } from 'vitest';
import { bayes, failure, mixedRows, EVERY_FAMILY } from './helpers.js';

const rows = [
  { colour: 'red', size: 1.5, w: 1, y: 'A' },
  { colour: 'blue', size: 2.5, w: 2, y: 'B' },
];
const fit = (options, table = rows) => bayes.fit(table, { target: 'y', weight: 'w', ...options });
const withCell = (name, value) => [rows[0], { ...rows[1], [name]: value }];
const matrix = (X, y = [0, 1], options = {}) => bayes.fitMatrix(X, y, { family: 'multinomial', ...options });
const sparse = { data: [1, 1], indices: [0, 1], indptr: [0, 1, 2], cols: 2 };
const circular = {};
circular.self = circular;

test.each([
  ['invalid-type', 'table', () => fit({}, 'a,b')],
  ['invalid-type', 'table[1]', () => fit({}, [rows[0], null])],
  ['invalid-type', 'fitMatrix', () => fit({}, [[1, 2]])],
  ['invalid-type', 'Promise', () => fit({}, Promise.resolve(rows))],
  ['length-mismatch', 'Column "y"', () => fit({}, { x: [1, 2], y: ['A'] })],
  ['missing-option', 'target', () => bayes.fit(rows)],
  ['unknown-column', 'Did you mean "colour"', () => fit({ target: 'color' })],
  ['unknown-column', 'Did you mean "size"', () => fit({ columns: { sise: 'gaussian' } })],
  ['unknown-option', 'Did you mean "alpha"', () => fit({ alhpa: 1 })],
  ['unknown-option', 'columns.size.levels', () => fit({ columns: { size: { family: 'gaussian', levels: [1] } } })],
  ['invalid-option', '"gausian"', () => fit({ columns: { size: 'gausian' } })],
  ['invalid-option', 'alpha must be zero or more', () => fit({ alpha: -1 })],
  ['invalid-option', 'NaN', () => fit({ alpha: NaN })],
  ['invalid-option', 'language', () => fit({ language: 'fr' })],
  ['invalid-type', 'options.alpha', () => fit({ alpha: () => 1 })],
  ['limit-exceeded', 'nested', () => fit({ loss: circular })],
  ['conflicting-options', 'alpha and m', () => fit({ alpha: 1, m: 1 })],
  ['invalid-probabilities', '11/10', () => fit({ classPrior: { A: 0.5, B: 0.6 } })],
  ['missing-option', 'classPrior.B', () => fit({ classPrior: { A: 0.5, b: 0.5 } })],
  ['invalid-weight', 'Row 2, column "w"', () => fit({}, withCell('w', -1))],
  ['invalid-weight', 'Row 2, column "w"', () => fit({}, withCell('w', NaN))],
  ['not-finite', 'Row 2, column "size": Infinity', () => fit({}, withCell('size', Infinity))],
  ['invalid-cell', 'Row 2, column "colour"', () => fit({}, withCell('colour', {}))],
  ['outside-support', 'Row 1, column "size": 1.5', () => fit({ columns: { size: 'poisson' } })],
  ['undeclared-level', '"blue"', () => fit({ columns: { colour: { family: 'categorical', levels: ['red'] } } })],
  ['empty-table', 'columns', () => fit({}, [])],
  ['empty-model', 'update', () => fit({ columns: { size: 'gaussian' } }, []).predict({ size: 1 })],
  ['no-known-column', 'shade', () => fit().predict({ shade: 'red' })],
  ['no-known-column', 'size, colour', () => fit().explain({})],
  [
    'busy',
    'getter',
    () =>
      fit().predict({
        get size() {
          return fit().predictProba(rows[0]).A;
        },
      }),
  ],
  ['invalid-type', 'query', () => fit().predict('red')],
  ['not-a-number', 'Column "size": "big"', () => fit().predict({ size: 'big' })],
  ['model-mismatch', '"size"', () => fit().merge(fit({ columns: { size: 'exponential' } }))],
  ['invalid-matrix', 'X[1] has 1 values', () => matrix([[1, 2], [3]])],
  ['length-mismatch', 'y has 1 values', () => matrix([[1], [2]], [0])],
  ['invalid-count', 'Row 2, column "0"', () => matrix([[1], [-2]])],
  ['invalid-count', '-1', () => matrix({ ...sparse, data: [1, -1] })],
  ['invalid-matrix', 'X.indices holds 2', () => matrix({ ...sparse, indices: [0, 2] })],
  ['invalid-matrix', 'X.indices holds -1', () => matrix({ ...sparse, indices: Int32Array.of(0, -1) })],
  ['invalid-matrix', '0.5', () => matrix({ ...sparse, indices: [0, 0.5] })],
  ['invalid-matrix', 'decrease', () => matrix({ ...sparse, indptr: [0, 3, 2] })],
  [
    'invalid-labels',
    '0.5',
    () =>
      matrix(
        [[1], [2]],
        [
          [1, 0],
          [0.25, 0.25],
        ],
      ),
  ],
  ['length-mismatch', 'fitted on 2', () => matrix(sparse).predict([1, 2, 3])],
  ['conflicting-options', 'complement', () => matrix(sparse, [0, 1], { family: 'complement', alpha: 0 })],
  ['not-a-model', 'saved', () => bayes.restore({})],
  ['newer-format', 'version 3', () => bayes.restore({ ...fit().toJSON(), version: 3 })],
  ['damaged-model', 'statistics', () => bayes.restore({ ...fit().toJSON(), statistics: {} })],
  [
    'limit-exceeded',
    'classes',
    () => bayes.fit({ y: Float64Array.from({ length: 1e6 }, (_, i) => i / 7) }, { target: 'y' }),
  ],
  ['limit-exceeded', 'characters', () => fit({}, withCell('colour', 'x'.repeat(10_000_001)))],
  ['limit-exceeded', 'columns', () => matrix({ data: [], cols: 100_001 }, [], { family: 'gaussian' })],
  [
    'limit-exceeded',
    'values × classes',
    () =>
      matrix(
        { data: [], indices: [], indptr: Array(101).fill(0), cols: 1e6 },
        Array.from({ length: 100 }, (_, i) => i),
      ),
  ],
])('%s: %s', (code, words, call) => {
  const error = failure(call);
  expect(error).toBeInstanceOf(BayesError);
  expect(error.code).toBe(code);
  expect(error.message).toContain(words);
});

test('messages come in Chinese', () => {
  expect(failure(() => fit({ language: 'zh-CN' }).predict({ size: '大' })).message).toMatch(/^“size”列：“大”不是数/);
  expect(fit({ language: 'zh' }).notes[0].message).toContain('方差');
});

test.each([3, 5000])('an update that fails at the last of %i rows leaves the model as it was', (count) => {
  const model = bayes.fit(mixedRows(30, 1), { target: 'y', columns: EVERY_FAMILY });
  const before = JSON.stringify(model);
  const more = mixedRows(count, 2, 6);
  expect(failure(() => model.update([...more, { poisson: -1, y: 'new' }])).details.row).toBe(count);
  const unreadable = {
    y: 'new',
    get gaussian() {
      throw new RangeError('from a getter');
    },
  };
  expect(() => model.update([...more, unreadable])).toThrow(RangeError);
  expect(JSON.stringify(model)).toBe(before);
  expect(model.update(more).predictAll(more)).toEqual(bayes.restore(JSON.parse(before)).update(more).predictAll(more));
});

test('a disposed model says so', () => {
  const model = fit();
  model.predict(rows[0]);
  model[Symbol.dispose]();
  model.dispose();
  expect(failure(() => model.predict(rows[0])).code).toBe('disposed');
});

test('models merge across entries', async () => {
  const other = (await loadClassifier()).fit(rows, { target: 'y', weight: 'w' });
  expect(
    fit()
      .merge(other)
      .tables()
      .priors.map(({ count }) => count),
  ).toEqual([2, 4]);
});

test('changing any one value of a saved model gives a refusal or a working model, never NaN', () => {
  const saved = JSON.stringify(bayes.fit(mixedRows(6, 3, 2), { target: 'y', columns: EVERY_FAMILY }));
  const queries = mixedRows(5, 4);
  for (const { index, 0: text } of saved.matchAll(/(?<=[[:,])(-?\d[\d.e-]*|true|"[^"]*"(?!:))(?=[\],}])/g)) {
    for (const damage of ['-1', '1e300', 'null', '"x"', '0']) {
      try {
        const model = bayes.restore(JSON.parse(saved.slice(0, index) + damage + saved.slice(index + text.length)));
        expect(
          model.predictAll(queries).probabilities.some(Number.isNaN),
          `${damage} at ${saved.slice(index - 60, index + 20)}`,
        ).toBe(false);
      } catch (error) {
        if (!(error instanceof BayesError) || error.code === 'internal') throw error;
      }
    }
  }
});
