import { load } from 'bayeskit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { failure } from './estimate-cases.js';

const bayes = await load();
const normal = (mean, variance) => ({ family: 'gaussian', mean, variance });
const uniform = (min, max) => ({ family: 'uniform', min, max });
const over = (x, priors = { A: '1/2' }, loss) => bayes.fromProbabilities({ priors, likelihoods: { x }, loss });
const pointsOf = (model, options) => bayes.boundary(model, options).points.map(({ at }) => at.exact ?? at.value);
const near = (number) => expect.closeTo(number, 10);

// Φ(−1), Φ(−2) and Φ(−10), from tables.
const [TAIL_1, TAIL_2, TAIL_10] = [0.15865525393145705, 0.022750131948179195, 7.619853024160527e-24];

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

  test('a tiny error rate keeps its digits, in any units', () => {
    const model = over({ A: normal(1e6, 1e-6), B: normal(1e6 + 0.02, 1e-6) });
    expect(bayes.errorRate(model).errorRate.value / TAIL_10).toBeCloseTo(1, 4);
  });

  test('a loss moves the boundary as a prior would', () => {
    const x = { A: normal(0, 1), B: normal(4, 1) };
    expect(pointsOf(over(x, { A: 0.75 }))).toEqual([near(2 + Math.log(3) / 4)]);
    const balanced = over(x, { A: 0.75 }, { A: { B: 3 }, B: { A: 1 } });
    expect(pointsOf(balanced)).toEqual(['2']);
    expect(bayes.errorRate(balanced).expectedLoss.value).toEqual(near(1.5 * TAIL_2));
  });

  test('a region far thinner than either class is found', () => {
    // The narrow class only just wins, around x = 4/3, where the log ratio of the densities peaks at ln 2 + 1/6.
    const odds = Math.exp(-(Math.LN2 + 1 / 6) + 1e-8);
    const half = Math.sqrt((8 / 3) * 1e-8);
    const points = pointsOf(over({ A: normal(1, 1), B: normal(0, 4) }, { A: odds / (1 + odds) }));
    expect(points).toEqual([expect.closeTo(4 / 3 - half, 8), expect.closeTo(4 / 3 + half, 8)]);
  });

  test('uniforms are exact, and no region lies where no class can', () => {
    const model = over({ A: uniform(0, 3), B: uniform(2, 4) });
    expect(bayes.boundary(model).regions).toEqual([
      { from: 0, to: 2, decision: 'A' },
      { from: 2, to: 4, decision: 'B' },
    ]);
    expect(bayes.errorRate(model).errorRate.exact).toBe('1/6');
    expect(pointsOf(over({ A: uniform(0, 1), B: uniform(2, 3) }))).toEqual([]);
  });

  test('exponentials and counts', () => {
    const waits = over({ A: { family: 'exponential', rate: 2 }, B: { family: 'exponential', rate: 1 } });
    expect(pointsOf(waits)).toEqual([near(Math.LN2)]);
    expect(bayes.errorRate(waits).errorRate.value).toEqual(near(3 / 8));
    const counts = over({ A: { family: 'poisson', rate: 1 }, B: { family: 'poisson', rate: 3 } });
    expect(pointsOf(counts)).toEqual(['2']);
    expect(bayes.errorRate(counts).errorRate.value).toEqual(near((1 - 2 / Math.E + 4 * Math.exp(-3)) / 2));
    const coin = (p) => ({ family: 'binomial', trials: 3, p });
    expect(bayes.errorRate(over({ A: coin('1/4'), B: coin('3/4') })).errorRate.exact).toBe('5/32');
  });

  test('a decision that is no class has its own region and rate', () => {
    const loss = { A: { B: 1 }, B: { A: 1 }, reject: { A: 0.2, B: 0.2 } };
    const model = over({ A: uniform(0, 2), B: uniform(1, 3) }, undefined, loss);
    expect(bayes.boundary(model).regions.map(({ decision }) => decision)).toEqual(['A', 'reject', 'B']);
    const { errorRate, undecidedRate, expectedLoss } = bayes.errorRate(model);
    expect([errorRate.exact, undecidedRate.exact, expectedLoss.exact]).toEqual(['0', '1/2', '1/10']);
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
