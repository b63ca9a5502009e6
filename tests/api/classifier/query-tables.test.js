// A table of queries is matched to the model's columns, and nothing in it is dropped in silence.
import { expect, test } from 'vitest';
import { bayes, failure } from './helpers.js';

const times = (count, cell) => Array.from({ length: count }, (_, i) => cell(i));
const rows = times(20, (i) => ({ petal_length: i / 8, vote: i < 10 ? 'y' : 'n', the_kind: i < 10 ? 'A' : 'B' }));
const fit = (options) => bayes.fit(rows, { target: 'the_kind', ...options });
const renamed = (...names) => rows.map((row) => Object.fromEntries(Object.values(row).map((x, j) => [names[j], x])));

test.each(['petal length', 'Petal_Length', 'PetalLength'])('the name %j matches', (name) => {
  const table = renamed(name, 'VOTE', 'The kind');
  expect(fit().predictAll(table)).toEqual({ ...fit().predictAll(rows), notes: [] });
  expect(fit().update(table).toJSON()).toEqual(fit().update(rows).toJSON());
});

test('notes count the columns and values that could not be used', () => {
  const { notes } = fit().predictAll({ vote: ['y', 'maybe', 'abstain', 'maybe', null], extra: [1, 2, 3, 4, 5] });
  expect(notes).toMatchObject([
    { code: 'unseen-values', column: 'vote', count: 3, values: ['maybe', 'abstain'] },
    { code: 'columns-absent', columns: ['petal_length'] },
    { code: 'not-a-feature', columns: ['extra'] },
  ]);
  const texts = bayes.fit({ text: ['good film', 'dull film'], y: ['+', '-'] }, { target: 'y' });
  expect(texts.predictAll(['good', 'bon', 'schön']).notes).toMatchObject([{ code: 'unseen-documents', count: 2 }]);
});

test('a table with nothing usable is an error, unless it has only a few rows', () => {
  const model = fit({ features: ['vote'] });
  const votes = (count) => ({ vote: times(count, (i) => ['yes', 'no'][i % 2]) });
  const error = failure(() => model.predictAll(votes(11)));
  expect(error).toMatchObject({ code: 'nothing-usable', message: expect.stringContaining('yes') });
  expect(model.predictAll(votes(10)).notes).toMatchObject([{ code: 'unseen-values', count: 10 }]);
  expect(model.predictAll({ vote: [...votes(5000).vote, 'n'] }).labels.at(-1)).toBe('B');
});

test('learning and validation refuse a misspelt column', () => {
  const model = fit();
  const table = renamed('petal_lenght', 'vote', 'the_kind');
  for (const call of [() => model.update(table), () => model.forget(table), () => bayes.crossValidate(model, table)])
    expect(failure(call)).toMatchObject({ code: 'unknown-column', details: { given: 'petal_lenght' } });
  expect(model.update([{ vote: 'y', comment: 'late', the_kind: 'A' }]).tables().priors[0].count).toBe(11);
});

test('features names the only columns to use', () => {
  const table = { id: [1, 2, 3, 4, 5, 6], junk: [{}, 1, 2, 3, 4, 5], y: [...'AAABBB'] };
  const model = bayes.fit(table, { target: 'y', features: ['id'] });
  expect(model.columns.map(({ family }) => family)).toEqual(['gaussian', 'ignore']);
  expect(failure(() => fit({ features: ['voet'] })).code).toBe('unknown-column');
  expect(failure(() => fit({ features: ['the_kind'] })).code).toBe('conflicting-options');
  expect(failure(() => fit({ features: [] })).code).toBe('invalid-option');
});

test('a calibrated model keeps its weights when its settings change', () => {
  const copied = rows.map((row) => ({ ...row, copy: row.vote }));
  const fitCopied = (options) => bayes.fit(copied, { target: 'the_kind', ...options });
  const probabilities = (model) => model.predictAll(copied).probabilities;
  const model = fitCopied();
  bayes.calibrate(model, copied);
  const before = probabilities(model);
  expect(before).not.toEqual(probabilities(fitCopied()));
  expect(probabilities(model.configure({ minProbability: 0.6, alpha: 1 }))).toEqual(before);
  expect(probabilities(model.configure({ alpha: 2 }))).toEqual(
    probabilities(fitCopied({ alpha: 2, columns: model.columns })),
  );
});

test.each([
  [{ family: 'text', stopWords: ['a', 'the'] }, { family: 'text', stopWords: ['the', 'a'] }, { family: 'text' }],
  ['text', { family: 'text', stopWords: [], clipQuery: true, ngrams: 1 }, { family: 'text', ngrams: 2 }],
  ['geometric', { family: 'geometric', from: 1 }, { family: 'geometric', from: 0 }],
  [{ family: 'categorical', levels: [1, 2] }, { family: 'categorical', levels: [2, 1] }, 'categorical'],
])('%j merges with %j but not with %j', (...families) => {
  const [model, alike, other] = families.map((x) =>
    bayes.fit({ x: [1, 2], y: ['A', 'B'] }, { target: 'y', columns: { x } }),
  );
  expect(model.merge(alike).tables().priors[0].count).toBe(2);
  expect(failure(() => model.merge(other)).code).toBe('model-mismatch');
});
