import { load } from 'bayeskit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { failure } from './estimate-cases.js';

const bayes = await load();
const normal = (mean, variance) => ({ family: 'gaussian', mean, variance });
const over = (x) => bayes.fromProbabilities({ priors: { A: '1/2' }, likelihoods: { x } });
const pointsOf = (model, options) => bayes.boundary(model, options).points.map(({ at }) => at.exact ?? at.value);
const near = (number) => expect.closeTo(number, 10);

// Φ(−1), from tables.
const TAIL_1 = 0.15865525393145705;

describe('one numeric column', () => {
  test('equal normals meet exactly halfway', () => {
    const model = over({ A: normal('1/3', 1), B: normal('7/3', 1) });
    expect(bayes.boundary(model)).toEqual({
      column: 'x',
      points: [{ at: { value: 4 / 3, exact: '4/3' }, below: 'A', above: 'B' }],
      regions: [
        { from: -Infinity, to: 4 / 3, decision: 'A' },
        { from: 4 / 3, to: Infinity, decision: 'B' },
      ],
    });
    expect(bayes.errorRate(model).errorRate).toEqual({ value: near(TAIL_1), exact: null });
    expect(pointsOf(over({ A: normal(-1, 1), B: normal(1, 1) }))).toEqual(['0']);
  });

  test.each(['gaussian', 'lognormal', 'exponential', 'uniform', 'kernel', 'poisson', 'geometric'])(
    'the regions of a fitted %s column are what predict says',
    (family) => {
      const values = fc.uniqueArray(fc.integer({ min: 1, max: 40 }), { minLength: 9, maxLength: 9 });
      const property = fc.property(values, (x) => {
        const model = bayes.fit({ x, y: x.map((_, i) => i % 3) }, { target: 'y', columns: { x: family } });
        const { regions } = bayes.boundary(model);
        const offset = family === 'poisson' || family === 'geometric' ? 0 : 0.137;
        for (let at = 1 + offset; at < 45; at++) {
          const region = regions.find(({ from, to }) => from <= at && at <= to);
          expect(region?.decision ?? null).toBe(model.predict({ x: at }));
        }
        expect(bayes.errorRate(model).errorRate.value).toBeLessThanOrEqual(2 / 3 + 1e-9);
      });
      fc.assert(property, { seed: 1, numRuns: 15 });
    },
  );
});

describe('several columns', () => {
  const test1 = { A: { yes: 0.8 }, B: { yes: 0.3 } };
  const mixed = bayes.fromProbabilities({
    priors: { A: 0.5 },
    likelihoods: { test: test1, x: { A: normal(0, 1), B: normal(1, 1) } },
  });

  test('a discrete model is summed over every outcome', () => {
    const model = bayes.fromProbabilities({ priors: { A: 0.5 }, likelihoods: { one: test1, two: test1 } });
    // A is decided only on two yeses.
    const { errorRate, classes } = bayes.errorRate(model);
    expect([errorRate, ...classes.map((each) => each.errorRate)].map(({ exact }) => exact)).toEqual([
      '9/40',
      '9/25',
      '9/100',
    ]);
    const fitted = bayes.fit({ c: [...'xxyxyy'], y: [...'AAABBB'] }, { target: 'y', alpha: 0 });
    expect(bayes.errorRate(fitted).errorRate.exact).toBe('1/3');
  });

  test('one column can be chosen, and others given', () => {
    expect(bayes.errorRate(mixed, { column: 'test' }).errorRate.exact).toBe('1/4');
    expect(pointsOf(mixed, { column: 'x' })).toEqual(['1/2']);
    expect(pointsOf(mixed, { given: { test: 'yes' } })).toEqual([near(0.5 + Math.log(8 / 3))]);
    const matrix = bayes.fitMatrix(
      [
        [0, 0],
        [2, 1],
        [4, 0],
        [6, 1],
      ],
      [0, 0, 1, 1],
      { family: 'gaussian' },
    );
    expect(pointsOf(matrix, { column: 0 })).toEqual(['3']);
  });

  test('what has no answer is refused', () => {
    const wide = Object.fromEntries(Array.from({ length: 30 }, (_, i) => [i, test1]));
    const calls = [
      () => bayes.boundary(mixed),
      () => bayes.boundary(mixed, { column: 'test' }),
      () => bayes.boundary(mixed, { column: 'z' }),
      () => bayes.errorRate(mixed),
      () => bayes.errorRate(over({ A: 1.5, B: 0.2 })),
      () => bayes.errorRate(bayes.fromProbabilities({ priors: { A: 0.5 }, likelihoods: wide })),
      () => bayes.errorRate(over({ A: { family: 'poisson', rate: 1e18 }, B: { family: 'poisson', rate: 1 } })),
      () => bayes.errorRate({}),
    ];
    expect(calls.map((call) => failure(call).code)).toEqual([
      'missing-option',
      'not-numeric',
      'invalid-option',
      'no-error-rate',
      'no-error-rate',
      'limit-exceeded',
      'limit-exceeded',
      'invalid-type',
    ]);
  });
});
