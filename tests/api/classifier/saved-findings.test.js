// What fuzzing found in saved models.
import { expect, test } from 'vitest';
import { EVERY_FAMILY, bayes, failure, fitted, mixedRows, parametersOf, reloaded } from './helpers.js';

test('a saved model that names a class twice is damaged', () => {
  const saved = fitted({ A: [1, 2], B: [3, 5] }, 'gaussian').toJSON();
  expect(failure(() => bayes.restore({ ...saved, classes: ['B', 'B'] })).code).toBe('damaged-model');
});

test.each([
  [
    [
      [1, 2, 2],
      [4, 3, 5],
    ],
    '65/36',
  ],
  [[[0.1], [0.2], [-0.3]], '7/150'],
])('models of %j can be merged, saved and restored', (parts, variance) => {
  const [model, ...others] = parts.map((cells) => fitted({ A: cells }, 'gaussian'));
  for (const other of others) model.merge(other);
  expect(parametersOf(reloaded(model)).variance.exact).toBe(variance);
});

test.each([1, 2, 3, 7])('a model can be restored after any merge, update or forget of %i rows', (size) => {
  const options = { target: 'y', columns: { ...EVERY_FAMILY, bernoulli: { family: 'bernoulli', levels: [0, 1] } } };
  const batches = Array.from({ length: 8 }, (_, seed) => mixedRows(size, 100 * size + seed));
  const model = bayes.fit(mixedRows(2, size), options);
  const check = () => expect(reloaded(model).predictAll(batches[0])).toEqual(model.predictAll(batches[0]));
  batches.forEach((rows, index) => {
    if (index % 2) model.update(rows);
    else model.merge(bayes.fit(rows, options));
    check();
  });
  for (const rows of batches) {
    model.forget(rows);
    check();
  }
});

test('smoothing too small to prevent a zero is refused', () => {
  const family = { family: 'text', model: 'complement' };
  const error = failure(() => fitted({ A: ['a b'], B: ['c d'] }, family, { alpha: Number.MIN_VALUE }));
  expect(error.message).toContain('at least 1e-100');
});
