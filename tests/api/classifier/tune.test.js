// What `tune` finds is tested in tests/core. These test what crosses the boundary, and the life of its model.
import { load as loadScorer } from 'bayeskit/score';
import { expect, test } from 'vitest';
import { bayes, expectClose, failure, reloaded, seeded } from './helpers.js';

function draw(count, seed) {
  const { normal, below } = seeded(seed);
  return Array.from({ length: count }, () => {
    const [side, size] = [below(2), normal()];
    const y = (side === 1) === size > 0 ? 'yes' : 'no';
    return { side: ['left', 'right'][side], size, hint: normal() + (y === 'yes' ? 1 : 0), y };
  });
}
const [rows, fresh] = [draw(500, 1), draw(300, 2)];
const tuned = (options) => bayes.tune(rows, { target: 'y', ...options });
const probabilities = (model) => model.predictAll(fresh).probabilities;
const share = (labels) => labels.filter((label, i) => label === fresh[i].y).length / fresh.length;

test('the working of a tuned model is a prior times weighted factors', () => {
  const { model, before, after } = tuned();
  expect(after.accuracy).toBeGreaterThan(before.accuracy + 0.2);
  expect(share(model.predictAll(fresh).labels)).toBeGreaterThan(0.94);
  const { classes } = model.explain(fresh[0]);
  const scores = classes.map(({ prior, factors }) =>
    [prior, ...factors].reduce((product, { value, weight = 1 }) => product * value ** weight, 1),
  );
  expect(scores[0] / (scores[0] + scores[1])).toBeCloseTo(model.predictProba(fresh[0]).no, 9);
});

test('a tuned model saves, scores alone, merges, learns and forgets', async () => {
  const { model } = tuned();
  const expected = probabilities(model);
  expectClose(probabilities(reloaded(model)), expected);
  expectClose(probabilities((await loadScorer()).restore(model.toJSON())), expected);
  const merged = reloaded(model).merge(bayes.fit(fresh, { target: 'y', columns: model.columns }));
  expectClose(probabilities(model.update(fresh)), probabilities(merged));
  expectClose(probabilities(model.forget(fresh)), expected);
});

test('a matrix is tuned as a table is', () => {
  const matrix = (some) => some.map(({ side, size }) => [side === 'left' ? 0 : 1, size]);
  const { model } = bayes.tune({ X: matrix(rows), y: rows.map(({ y }) => y) }, { family: 'gaussian' });
  expect(share(reloaded(model).predictAll(matrix(fresh)).labels)).toBeGreaterThan(0.94);
  expect(failure(() => bayes.tune({ X: matrix(rows), y: rows.map(({ y }) => y) }, {})).message).toContain('family');
});

test('the unit of the row weights changes no choice', () => {
  const weighted = (w) =>
    bayes.tune(
      rows.map((row) => ({ ...row, w })),
      { target: 'y', weight: 'w' },
    );
  expect(weighted(1000).after.total).toBe(1000 * weighted(1).after.total);
  expect(share(weighted(1000).model.predictAll(fresh).labels)).toBeGreaterThan(0.94);
});

test('choices come in the language of the call', () => {
  const pair = (language) => tuned({ language }).choices.find(({ kind }) => kind === 'pair');
  expect(pair('en').columns).toEqual(expect.arrayContaining(['side', 'size']));
  expect(pair('en').message).toMatch(/Accuracy \+\d/);
  expect(pair('zh').message).toMatch(/准确率 \+\d/);
});

test('progress rises to 1, and an error thrown from it stops the call', () => {
  const shares = [];
  tuned({ onProgress: (done) => shares.push(done) });
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect([shares[0], shares.at(-1)]).toEqual([0, 1]);
  const stop = new Error('stop');
  const onProgress = (done) => {
    if (done > 0.3) throw stop;
  };
  expect(() => tuned({ onProgress })).toThrow(stop);
  expect(failure(() => tuned({ onProgress: () => tuned() })).code).toBe('busy');
});

test.each([
  [{ by: 'f1' }, 'by'],
  [{ pairs: 'no' }, 'pairs'],
  [{ seed: -1 }, 'seed'],
  [{ pair: false }, 'pairs'],
  [{ onProgress: 1 }, 'onProgress'],
  [{ target: 'nothing' }, 'nothing'],
])('%j is refused by name', (options, name) => expect(failure(() => tuned(options)).message).toContain(name));
