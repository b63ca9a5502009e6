import { load } from 'bayeskit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { codes, failure } from './estimate-cases.js';

const bayes = await load();
const custom = (options) => ({ family: 'custom', parameter: 'θ', range: [0, Infinity], ...options });
const estimate = (data, options) => bayes.estimate(data, custom(options));
const anywhere = { range: [null, null] };
const spinner = { range: [0, '1/3'], probabilities: { a: 'θ', b: '2θ', c: '1-3θ' } };
const cauchy = { density: '1/(π(1 + (x-θ)^2))', ...anywhere };
const gamma = { family: 'gamma', shape: 3, rate: 2 };

test.each([
  [
    { family: 'exponential', prior: gamma },
    { density: 'θ e^(-θx)', support: [0, null] },
  ],
  [
    { family: 'poisson', prior: gamma },
    { density: 'θ^x e^(-θ)/x!', support: [0, null], discrete: true },
  ],
  [
    { family: 'binomial', trials: 60, prior: { family: 'beta', alpha: 2, beta: 3 } },
    { density: 'C(m, x) θ^x (1-θ)^(m-x)', support: [0, 'm'], discrete: true, range: [0, 1], constants: { m: 60 } },
  ],
  [
    { family: 'gaussian', knownVariance: 4, prior: { family: 'normal', mean: -1, variance: 9 } },
    { density: 'exp(-(x-θ)^2/8)/sqrt(8π)', ...anywhere },
  ],
])('written as a formula, %j gives what its closed form does', (known, options) => {
  const property = fc.property(fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 1, maxLength: 8 }), (data) => {
    const wanted = bayes.estimate(data, { ...known, predictAt: [3] });
    const found = estimate(data, { ...options, prior: known.prior, predictAt: [3] });
    const [name] = wanted.parameters;
    expect([found.mle.θ, found.map.θ]).toEqual([wanted.mle[name], wanted.map[name]]);
    for (const field of ['moments', 'posteriorMean', 'posteriorVariance', 'fisherInformation']) {
      expect(found[field].θ.value / wanted[field][name].value, field).toBeCloseTo(1, 8);
    }
    expect(found.credibleInterval.θ.upper / wanted.credibleInterval[name].upper).toBeCloseTo(1, 8);
    expect(found.evidence.log).toBeCloseTo(wanted.evidence.log, 8);
    expect(found.predictive.at[0].probability.value / wanted.predictive.at[0].probability.value).toBeCloseTo(1, 8);
  });
  fc.assert(property, { seed: 3, numRuns: 10 });
});

describe('the maximum', () => {
  test.each([
    ['a zero of the derivative', { counts: { a: 1, b: 2, c: 3 } }, spinner, '1/6', []],
    ['an end of the range', ['a', 'b'], spinner, '1/3', ['boundary-maximum']],
    ['an edge of the support', [1, 0.2], { density: '1/(3θ)', support: [0, '3θ'] }, '1/3', ['boundary-maximum']],
    ['a corner', [1, 2.5, 7], { density: 'exp(-|x - 3θ|)/2', ...anywhere }, '5/6', []],
    ['far from 1', [1e-9, 3e-9], { density: 'θ e^(-θx)', support: [0, null] }, '500000000', []],
    ['far from 0', [1e6 + 1, 1e6 + 2], { density: 'exp(-(x-θ)^2/2)/sqrt(2π)', ...anywhere }, '2000003/2', []],
    ['a plateau', [1000.2, 1000.5], { density: '1', support: ['θ', 'θ+1'], ...anywhere }, '19997/20', ['not-unique']],
    ['a limit', [0, 0], { density: 'exp(-x/θ)/θ', support: [0, null] }, '0', ['unbounded-maximum']],
  ])('may be %s', (_, data, options, exact, notes) => {
    const result = estimate(data, options);
    expect(result.mle.θ.exact).toBe(exact);
    expect(codes(result).filter((code) => !/^(no|wald)-/.test(code))).toEqual(notes);
  });

  test('is not called exact for being near a fraction', () => {
    // −1/ln x is within 1e-15 of 2, and is irrational.
    const { mle } = estimate([0.606530659712633], { density: 'θ x^(θ-1)', support: [0, 1] });
    expect(mle.θ).toEqual({ value: expect.closeTo(2, 13), exact: null });
  });

  test('is the global one', () => {
    const values = fc.uniqueArray(fc.integer({ min: -300, max: 300 }), { minLength: 3, maxLength: 7 });
    const property = fc.property(values, (data) => {
      const height = (θ) => data.reduce((sum, x) => sum - Math.log(Math.PI * (1 + (x - θ) ** 2)), 0);
      const best = Math.max(...Array.from({ length: 6001 }, (_, i) => height(i / 10 - 300)));
      expect(estimate(data, cauchy).logLikelihood).toBeGreaterThanOrEqual(best - 1e-9);
    });
    fc.assert(property, { seed: 5, numRuns: 12 });
  });

  test.each([
    [[-10, 10], cauchy, 'not-unique'],
    [[1, 1], { density: 'θ x^(θ-1)', support: [0, 1] }, 'no-estimate'],
    [[1, 5], { density: '1', support: ['θ', 'θ+1'], ...anywhere }, 'no-estimate'],
  ])('of %j under %j is missing, with a reason', (data, options, code) => {
    const result = estimate(data, options);
    expect([result.mle, codes(result)[0]]).toEqual([null, code]);
  });
});

test('a moment estimate uses x² where the mean says nothing, and needs a mean that exists', () => {
  expect(estimate([1, -1, 2], { density: 'exp(-|x|/θ)/(2θ)' }).moments.θ.value).toBeCloseTo(1, 12);
  expect(estimate([1, 2, 4], cauchy).moments).toBeNull();
  // At the MLE, which is under 1, this Pareto has no mean.
  expect(estimate([3, 4, 8], { density: 'θ/x^(θ+1)', support: [1, null] }).moments.θ.value).toBeCloseTo(5 / 4, 11);
});

test('samples follow the formula', () => {
  const options = custom({ density: '2x/θ^2', support: [0, 'θ'], parameters: { θ: 3 }, n: 4000 });
  expect(bayes.sample(options).filter((x) => x < 1.5).length / 4000).toBeCloseTo(0.25, 1.5);
  expect(new Set(bayes.sample(custom({ ...spinner, parameters: { θ: '1/3' }, n: 50 })))).toEqual(new Set('ab'));
});

test.each([
  [{ density: 'x^(θ-1)', support: [0, 1] }, 'not-a-distribution', '1.31579'],
  [{ density: 'θ/x', support: [0, 1] }, 'not-a-distribution', 'options.density'],
  [{ density: 'θ e^(-θx)' }, 'not-a-distribution', 'support'],
  [{ density: '1 + θ (x - 1/2)', support: [0, 1] }, 'not-a-distribution', 'negative'],
  [{ density: 'θ^x', support: [0, null], discrete: true, range: [0, 1] }, 'not-a-distribution', 'add up to 1'],
  [{ ...spinner, range: [0, 1] }, 'not-a-distribution', 'options.probabilities.c'],
  [{ range: [0, 1], probabilities: { a: 'θ', b: 'θ' } }, 'not-a-distribution', 'add up to 1'],
  [{ density: 'λ e^(-λx)' }, 'unreadable-formula', 'options.density'],
  [{ density: '1', support: [2, 3] }, 'outside-support', 'data[0] is 0.5'],
  [{ density: '1', support: [0, 1], range: [1, 0] }, 'invalid-option', 'options.range'],
  [{ density: '1', support: [0, 1], parameter: 'x' }, 'invalid-option', 'options.parameter'],
  [
    { density: '1', support: [0, 1], prior: { family: 'custom', density: '1 - θ' } },
    'invalid-option',
    'options.prior.density',
  ],
])('%j is refused', (options, code, words) => {
  expect(failure(() => estimate([0.5], options))).toMatchObject({ code, message: expect.stringContaining(words) });
});
