// What `tune` finds is tested in tests/core. These test what crosses the boundary, and the life of its model.
import { load as loadScorer } from 'bayeskit/score';
import { describe, expect, test } from 'vitest';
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

test('its columns, settings and prior weight fit the same model again', () => {
  const mails = rows.map(({ side, size, y }) => ({ text: `${side} ${side} ${y}${Math.round(size)} ${size}`, y }));
  const { model } = bayes.tune(mails, { target: 'y' });
  const { columns, priorWeight, settings } = model;
  expect(priorWeight).not.toBe(1);
  const again = bayes.fit(mails, { target: 'y', columns, priorWeight, ...settings });
  expectClose(
    again.predictAll(mails, { logScores: true }).logScores,
    model.predictAll(mails, { logScores: true }).logScores,
  );
  expect(failure(() => bayes.fit(mails, { target: 'y', priorWeight: 1e7 })).message).toContain('priorWeight');
});

describe('a factor of whole phrases', () => {
  const shops = { shop: ['red cafe', 'red cafe', 'red books', 'old books'], y: ['A', 'A', 'B', 'B'] };
  const whole = { family: 'joint', parts: [{ column: 'shop' }] };
  const fitted = (table = shops, columns = { shop: 'text', whole }) => bayes.fit(table, { target: 'y', columns });
  const factors = (model, shop) => model.explain({ shop }).classes[0].factors.map(({ level, exact }) => [level, exact]);

  test('takes the place of the words where it knows the cell', async () => {
    const model = fitted();
    // (2 + ½) / (2 + 3 × ½) against ½ / (2 + 3 × ½).
    for (const shop of ['red cafe', ' red cafe ', ['red', 'cafe']])
      expect(factors(model, shop)).toEqual([['shop = red cafe', '5/7']]);
    expect(factors(model, 'old cafe')).toEqual([
      ['old', '1/8'],
      ['cafe', '3/8'],
    ]);
    for (const scorer of [model, (await loadScorer()).restore(model.toJSON())]) {
      expect(scorer.predictProba({ shop: 'red cafe' }).A).toBeCloseTo(5 / 6, 12);
      expect(scorer.predictProba({ shop: 'old cafe' }).A).toBeCloseTo(3 / 5, 12);
    }
  });

  test('learns, merges and forgets phrases', () => {
    const more = { shop: ['old cafe', 7, ' ', null, ['new', 'cafe']], y: ['B', 'A', 'A', 'B', 'A'] };
    const all = (model) => model.predictAll({ shop: [...shops.shop, ...more.shop] }).probabilities;
    const model = fitted().update(more);
    expect(model.predict({ shop: 'old cafe' })).toBe('B');
    expectClose(all(reloaded(fitted().merge(fitted(more)))), all(model));
    expectClose(all(model.forget(more)), all(fitted()));
  });

  test.each([
    [{ shop: 'text', whole, again: whole }],
    [{ shop: 'text', whole: { family: 'joint', parts: [{ column: 'shop', cuts: [1] }] } }],
    [{ shop: 'text', whole: { family: 'joint', parts: [{ column: 'shop' }, { column: 'shop' }] } }],
  ])('%j is refused', (columns) => expect(failure(() => fitted(shops, columns)).message).toContain('parts[0].column'));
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
