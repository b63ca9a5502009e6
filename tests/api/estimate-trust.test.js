import { load } from 'bayeskit';
import { expect, test } from 'vitest';
import { codes, failure } from './estimate-cases.js';

const bayes = await load();
const custom = (density, support, more) => ({
  family: 'custom',
  parameter: 'θ',
  range: [0, null],
  density,
  support,
  ...more,
});
const poisson = (prior) => custom('θ^x e^(-θ)/x!', [0, null], { discrete: true, prior });

test.each([
  [['H', 'H', '?'], { family: 'bernoulli', success: 'H' }, 'data[2]'],
  [['NA', 'H', 'T'], { family: 'bernoulli', success: 'H' }, 'data[0]'],
  [['H', ' '], { family: 'bernoulli', success: 'H' }, 'data[1]'],
  [{ counts: { H: 2, '?': 1 } }, { family: 'bernoulli', success: 'H' }, 'data.counts.?'],
  [['a', 'N/A'], { family: 'categorical' }, 'data[1]'],
])('the missing mark in %j is no outcome', (data, options, place) => {
  expect(failure(() => bayes.estimate(data, options))).toMatchObject({
    code: 'missing-value',
    message: expect.stringContaining(place),
  });
});

test('a mark that the options name is an outcome, and a stray space makes no failure', () => {
  expect(bayes.estimate(['EU', 'NA'], { family: 'categorical', levels: ['EU', 'NA'] }).mle.NA.exact).toBe('1/2');
  expect(bayes.estimate(['H', 'H ', 'T'], { family: 'bernoulli', success: 'H' }).mle.p.exact).toBe('2/3');
});

test.each([
  ['θ(1 - x)^(θ - 1)', [0, 1], [0.94, 0.96], 1 / 19],
  ['θ(1 - x)^(θ - 1)', [0, 1], [0.975], 1 / 39],
  ['θx^(θ - 1)', [0, 1], [0.03, 0.09], 3 / 47],
  ['θx^(θ - 1)', [0, 1], [0.001], 1 / 999],
  ['θ(x - 5)^(θ - 1)', [5, 6], [5.04], 1 / 24],
  ['θ/3 (1 - x/3)^(θ - 1)', [0, 3], [2.7], 1 / 9],
  ['2θx(1 - x^2)^(θ - 1)', [0, 1], [Math.PI / 4], 1 / 2],
  ['x^(θ - 1) e^(-x)/Γ(θ)', [0, null], [0.01, 0.03], 0.02],
  ['θ/x^(θ + 1)', [1, null], [2, 200], 101 / 100],
])('the moment estimate under %s on %j from %j counts the mass at its pole', (density, support, data, θ) => {
  expect(bayes.estimate(data, custom(density, support)).moments.θ.value / θ).toBeCloseTo(1, 6);
});

test('ever nearer to a pole, a moment estimate is right or absent', () => {
  for (let gap = 0.3; gap > 1e-9; gap /= 3) {
    const { moments } = bayes.estimate([7 - 7 * gap], custom('θ/7 (1 - x/7)^(θ - 1)', [0, 7]));
    if (moments || gap > 0.05) expect(moments.θ.value / (gap / (1 - gap))).toBeCloseTo(1, 5);
  }
});

test.each([0.001, 0.02, 0.5])('a typed Poisson on zeros has its posterior under Gamma(%d, 0.001)', (shape) => {
  const prior = { family: 'gamma', shape, rate: 0.001 };
  const found = bayes.estimate([0, 0, 0], poisson(prior));
  const { credibleInterval } = bayes.estimate([0, 0, 0], { family: 'poisson', prior });
  expect(found.posteriorMean.θ.value / (shape / 3.001)).toBeCloseTo(1, 8);
  expect(found.posteriorVariance.θ.value / (shape / 3.001 ** 2)).toBeCloseTo(1, 8);
  expect(found.evidence.log).toBeCloseTo(shape * Math.log(0.001 / 3.001), 8);
  expect(found.credibleInterval.θ.upper / credibleInterval.rate.upper).toBeCloseTo(1, 5);
});

test.each([
  ['1/θ', 'improper-posterior'],
  ['θ^(-9)', 'improper-posterior'],
  ['1/(θ (1 + ln(θ)^2))', 'untrusted-integral'],
])('the prior %s gives no posterior figure', (density, code) => {
  const result = bayes.estimate([0], poisson({ family: 'custom', density }));
  expect([result.posteriorMean, result.credibleInterval, result.evidence]).toEqual([null, null, null]);
  expect(codes(result)).toContain(code);
});

test.each([
  [{ successes: 1, n: 30 }, 'bernoulli', true],
  [{ successes: 29, n: 30 }, 'bernoulli', true],
  [{ successes: 15, n: 30 }, 'bernoulli', false],
  [[0, 1], 'poisson', true],
  [[1, 2, 4], 'gaussian', true],
])('a Wald interval of %j says whether it leaves the range', (data, family, leaves) => {
  expect(codes(bayes.estimate(data, { family })).includes('wald-outside-range')).toBe(leaves);
});
