import { readFileSync } from 'node:fs';
import { load } from 'bayeskit/score';
import { expect, test } from 'vitest';
import { bayes, expectClose, failure, seeded } from './helpers.js';

const score = await load();
const stored = (model) => JSON.parse(JSON.stringify(model));
const fixture = (name) => JSON.parse(readFileSync(new URL(`../../fixtures/${name}.json`, import.meta.url)));

const { normal, below } = seeded(5);
const rows = Array.from({ length: 90 }, (_, i) => ({
  price: `$${(1000 + 200 * normal() + 300 * (i % 3)).toFixed(2)}`,
  long: String(normal() / 7 + (i % 3)),
  visits: below(4) + (i % 3),
  size: normal() + (i % 3),
  city: ['Köln', '北京', 'Oslo', 2.5][below(2) + (i % 3)],
  note: `${['cheap 𝐩ills', 'lunch', '会议'][i % 3]} w${below(9)}`,
  y: ['a', 'b', 'c'][i % 3],
}));
const joint = { family: 'joint', parts: [{ column: 'size', cuts: [0, 1] }, { column: 'city' }], weight: 0.7 };

test.each([
  {},
  { alpha: '1/3', classPrior: { a: '1/6', b: '50%', c: '1/3' }, minProbability: 0.9999 },
  { m: 2, unseen: 'smooth', loss: { a: { b: 1, c: 1 }, ask: { a: '1/10', b: 0.1, c: 0.1 } } },
  { columns: { visits: 'poisson', size: 'kernel', long: 'binned', note: { family: 'text', characters: [2, 4] } } },
  { columns: { size: { family: 'student', weight: 0.5 }, city: { family: 'categorical', weight: 0 }, joint } },
])('bayeskit/score predicts as the model of %j did', (options) => {
  const model = bayes.fit(rows.slice(0, 60), { target: 'y', ...options });
  const scorer = score.restore(stored(model));
  expect(scorer.classes).toEqual(model.classes);
  expect(scorer.predictAll(rows, { logScores: true })).toEqual(model.predictAll(rows, { logScores: true }));
  expect(scorer.predict({ note: 'pills' })).toBe(model.predict({ note: 'pills' }));
  expect(scorer.predictProba(rows[70])).toEqual(model.predictProba(rows[70]));
});

test.each(fixture('models-v1').filter(({ name }) => name !== 'given'))(
  'it opens a version 1 $name model',
  ({ saved, queries, probabilities }) => {
    expectClose(score.restore(saved).predictAll(queries).probabilities, probabilities, 1e-12);
  },
);

test('it refuses what it cannot score, in the language asked for', () => {
  const saved = stored(bayes.fit(rows, { target: 'y' }));
  expect(failure(() => score.restore({ ...saved, classWeights: [1] })).code).toBe('damaged-model');
  expect(failure(() => score.restore('{}')).code).toBe('not-a-model');
  expect(failure(() => score.restore(fixture('models-v1')[2].saved)).code).toBe('given-model');
  expect(failure(() => score.restore(saved, { language: 'zh' }).predict({ size: '1e' })).message).toContain('不是数');
});

test('nobody has to free its models either', () => {
  const saved = stored(bayes.fit({ x: ['p', 'q'], y: ['a', 'b'] }, { target: 'y' }));
  const scorers = Array.from({ length: 300 }, () => score.restore(saved));
  expect(scorers[0].predict({ x: 'q' })).toBe('b');
  scorers[1].dispose();
  expect(failure(() => scorers[1].predict({ x: 'q' })).code).toBe('disposed');
});

test('log scores are the logarithms of prior times factors, where probabilities have rounded to 0 and 1', () => {
  const model = bayes.fit({ t: ['a', 'b', 'c'], y: [0, 1, 2] }, { target: 'y', columns: { t: 'text' } });
  const { probabilities, logScores } = model.predictAll(['b '.repeat(2000), 'c'], { logScores: true });
  expect([...probabilities.slice(0, 3)]).toEqual([0, 1, 0]);
  const expected = [2000, 1].flatMap((n, row) => [0, 1, 2].map((c) => n * Math.log(c === row + 1 ? 0.5 : 0.25)));
  expectClose(
    logScores,
    expected.map((log) => log - Math.log(3)),
    1e-9,
  );
  expect(model.predictAll(['a'])).not.toHaveProperty('logScores');
  expect(failure(() => model.predictAll(['a'], { logScore: true })).code).toBe('unknown-option');
});

test('update and forget take a single row, of a table or of a matrix', () => {
  const fit = () => bayes.fit({ t: [['a'], ['b']], y: [0, 1] }, { target: 'y' });
  const row = { t: ['a', 'c'], y: 1 };
  expect(stored(fit().update(row))).toEqual(stored(fit().update([row])));
  expect(stored(fit().update(row).forget(row))).toEqual(stored(fit()));
  const matrix = () => bayes.fitMatrix([[1, 0]], ['a'], { family: 'multinomial' });
  expect(stored(matrix().update([0, 2], 'b'))).toEqual(stored(matrix().update([[0, 2]], ['b'])));
});

test('prune leaves a smaller model that goes on learning', () => {
  const model = bayes.fit(rows, { target: 'y', features: ['note'], columns: { note: 'text' } });
  expect(model.prune({ keep: 6 }).toJSON().statistics.note.words.sort()).toEqual([
    'cheap',
    'lunch',
    'pills',
    '会',
    '会议',
    '议',
  ]);
  expect(model.update({ note: 'fresh', y: 'c' }).explain('fresh').classes[2].factors).toMatchObject([
    { count: 1, levels: 7 },
  ]);
  expect(failure(() => model.prune({ keep: 0 })).code).toBe('invalid-option');
});

test.each(['plain', 'with\0zero', '词'])('a large vocabulary that holds %j is saved and restored whole', (odd) => {
  const words = [odd, ...Array.from({ length: 100 }, (_, i) => `w${i}`)];
  const model = bayes.fit({ t: [words, ['w0']], y: ['a', 'b'] }, { target: 'y' });
  expect(stored(bayes.restore(stored(model))).statistics.t.words).toEqual(words);
});
