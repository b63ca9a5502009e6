import { readFileSync } from 'node:fs';
import { load } from 'bayeskit/classifier';
import { describe, expect, test } from 'vitest';
import { bayes } from './helpers.js';

const cases = JSON.parse(readFileSync(new URL('../../fixtures/textbook.json', import.meta.url))).filter(
  ({ problem }) => problem.kind === 'classify',
);
const toNumber = (figure) =>
  typeof figure === 'number'
    ? figure
    : figure
        .split('/')
        .map(Number)
        .reduce((above, below) => above / below);

function expectFigure(quantity, figure) {
  if (typeof figure === 'string') expect(quantity.exact).toBe(figure);
  expect(Math.abs(quantity.value - toNumber(figure))).toBeLessThanOrEqual(1e-12 * toNumber(figure));
}

describe.each([
  ['bayeskit', bayes],
  ['bayeskit/classifier', await load()],
])('%s', (_, api) => {
  test.each(cases)('$name', ({ problem: { table, options, query }, expected }) => {
    const model = api.fit(table, options);
    const { classes, best } = model.explain(query);
    expect(best).toEqual(expected.best);
    expect(model.predict(query)).toBe(expected.best[0] ?? null);
    expect(model.classes).toEqual(Object.keys(expected.scores).sort());
    if (expected.posterior === null) expect(model.predictProba(query)).toBeNull();
    for (const { label, score, posterior } of classes) {
      expectFigure(score, expected.scores[label]);
      if (expected.posterior === null) continue;
      expectFigure(posterior, expected.posterior[label]);
      expect(model.predictProba(query)[label]).toBeCloseTo(toNumber(expected.posterior[label]), 12);
    }
  });
});

test.each(cases.filter(({ name }) => !name.startsWith('tan-loan-all')))(
  '$name needs no families',
  ({ problem: { table, options } }) => {
    const inferred = bayes.fit(table, { target: options.target }).columns;
    expect(inferred.map(({ family }) => family)).toEqual(
      Object.values(options.columns).map((given) => given.family ?? given),
    );
  },
);

test('a factor carries its counts', () => {
  const { table, options, query } = cases.find(({ name }) => name === 'mushroom-laplace').problem;
  const yes = bayes.fit(table, options).explain(query).classes[1];
  expect(yes.prior).toMatchObject({ exact: '3/5', count: 3, total: 5 });
  expect(yes.factors[2]).toMatchObject({
    column: 'Color',
    level: 'Black',
    exact: '1/5',
    count: 0,
    total: 3,
    levels: 2,
  });
  expect(yes.score.log).toBeCloseTo(Math.log(27 / 625), 14);
});

test.each([
  ['lihang', 'lihang-4-2'],
  ['zhou', 'zhou-watermelon-3-laplace'],
  ['textbook', 'wikipedia-person'],
  ['mle', 'mushroom'],
])('the preset %s gives %s', (preset, name) => {
  const { problem, expected } = cases.find((entry) => entry.name === name);
  const { classes } = bayes.fit(problem.table, { target: problem.options.target, preset }).explain(problem.query);
  for (const { label, score } of classes) expectFigure(score, expected.scores[label]);
});
