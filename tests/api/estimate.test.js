import { load } from 'bayeskit';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { codes, exactly, failure } from './estimate-cases.js';

const bayes = await load();
const fixture = (name) => JSON.parse(readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), 'utf8'));
const beta = (alpha, second) => ({ family: 'beta', alpha, beta: second });
const lines = (steps, name, side = 'numbers') =>
  steps.find(({ step }) => step === name).equations.map((equation) => equation[side].text);

test.each(fixture('textbook').filter(({ problem }) => problem.kind === 'estimate'))(
  '$name is exact',
  ({ problem, expected }) => {
    const result = bayes.estimate(problem.data, problem.options);
    for (const [estimator, values] of Object.entries(expected))
      expect(exactly(result[estimator])).toMatchObject(values);
  },
);

test.each(fixture('estimation-scipy').cases)('agrees with SciPy to 1e-9: %j', ({ data, options, expected }) => {
  const compare = (found, wanted) => {
    if (typeof wanted === 'number') expect(Math.abs(found - wanted)).toBeLessThanOrEqual(1e-9 * Math.abs(wanted));
    else for (const key of Object.keys(wanted)) compare(found[key], wanted[key]);
  };
  compare(bayes.estimate(data, options), expected);
});

describe('data', () => {
  test.each([
    [[true, false, true], {}],
    [Uint8Array.of(1, 0, 1), {}],
    [['H', 'T', 'H'], { success: 'H' }],
    [[1, 0], { weights: ['2/5', 0.2] }],
    [{ successes: 2, n: 3 }, {}],
    [{ failures: 1, n: 3 }, {}],
    [{ mean: '2/3', n: 3 }, {}],
    [{ counts: { true: 2, false: 1 } }, {}],
  ])('%j is two successes in three', (data, options) => {
    expect(bayes.estimate(data, { family: 'bernoulli', ...options }).mle.p.exact).toBe('2/3');
  });

  test.each([
    [[1e9 + 1, 1e9 + 2, 1e9 + 3]],
    [['1', '4/2', 3]],
    [{ n: 3, sum: 6, sumOfSquares: 14 }],
    [{ n: 3, mean: 2, sumOfSquaredDeviations: 2 }],
    [{ n: 3, mean: 2, variance: '2/3' }],
    [{ n: 3, mean: 2, unbiasedVariance: 1 }],
    [{ counts: { 1: 1, 2: 1, 3: 1, 9: 0 } }],
  ])('%j has both variances', (data) => {
    const { mle, unbiasedVariance } = bayes.estimate(data, { family: 'gaussian' });
    expect([mle.variance.exact, unbiasedVariance.exact]).toEqual(['2/3', '1']);
  });

  test('a long sample keeps its digits, and whole numbers stay exact', () => {
    const values = Float64Array.from({ length: 60_000 }, (_, i) => 1e9 + (i % 3));
    const gaussian = bayes.estimate(values, { family: 'gaussian' });
    expect(gaussian.mle.variance.value).toBeCloseTo(2 / 3, 13);
    expect(codes(gaussian)).toEqual(['not-exact']);
    const codesOfThree = Uint8Array.from(values, (value) => value - 1e9);
    expect(bayes.estimate(codesOfThree, { family: 'binomial', trials: 7 }).mle.p.exact).toBe('1/7');
    expect(exactly(bayes.estimate(codesOfThree, { family: 'categorical' }).mle)).toEqual({
      0: '1/3',
      1: '1/3',
      2: '1/3',
    });
  });

  test.each([5e-320, 1e-99, 0.7071, 1 - 1e-12, 1.4143, 3, 1e99])(
    'the logarithm of %d is right to the last digits',
    (x) => {
      const { logMean } = bayes.estimate([x, 1], { family: 'lognormal' }).mle;
      expect((2 * logMean.value) / Math.log(x)).toBeCloseTo(1, 14);
    },
  );

  test('a summary that leaves a constant unknown says so', () => {
    const result = bayes.estimate({ n: 2, sum: 11 }, { family: 'poisson' });
    expect([result.logLikelihood, codes(result)]).toEqual([null, ['unknown-constant']]);
  });

  test('any label is ordinary, and stays out of the LaTeX', () => {
    const result = bayes.estimate(['__proto__', '\\input{x}', '__proto__'], { family: 'categorical' });
    expect(Object.entries(exactly(result.mle))).toEqual([
      ['__proto__', '2/3'],
      ['\\input{x}', '1/3'],
    ]);
    expect(JSON.stringify(result.derivation.map(({ equations }) => equations))).not.toMatch(/input|proto/);
  });
});

describe('results', () => {
  test('an exponential names its rate and its mean', () => {
    expect(exactly(bayes.estimate([2, 3, 7], { family: 'exponential' }).mle)).toEqual({ rate: '1/4', mean: '4' });
  });

  test('the moment estimate of a uniform is not its MLE', () => {
    const { mle, moments } = bayes.estimate([1, 1, 7], { family: 'uniform', knownMin: 0 });
    expect([mle.max.exact, moments.max.exact]).toEqual(['7', '6']);
  });

  test('the evidence and the predictive are exact', () => {
    const result = bayes.estimate([1, 1, 0], { family: 'bernoulli', prior: beta('1/2', '1/2'), predictAt: [0] });
    // 1/2 · 3/4 · 1/6, one toss at a time.
    expect(result.evidence.exact).toBe('1/16');
    expect(result.predictive.at[0].probability.exact).toBe('3/8');
    expect(exactly(result.posterior.parameters)).toEqual({ alpha: '5/2', beta: '3/2' });
    expect(result.posteriorVariance.p.exact).toBe('3/64');
  });

  test('a normal prior is an L2 penalty, and a Dirichlet is pseudo-counts', () => {
    const prior = { family: 'normal', mean: 0, standardDeviation: 2 };
    const { map, objective } = bayes.estimate([5], { family: 'gaussian', knownVariance: 1, prior });
    expect([map.mean.exact, objective.regularizer, objective.penalty.kind]).toEqual(['4', 2, 'l2']);
    expect(exactly(objective.penalty.values)).toEqual({ strength: '1/8', center: '0' });
    const smoothed = bayes.estimate(['a'], {
      family: 'categorical',
      prior: { family: 'dirichlet', alpha: { a: 2, b: 3 } },
    });
    expect(exactly(smoothed.objective.penalty.values)).toEqual({ a: '1', b: '2' });
  });

  test('hypotheses are weighed exactly', () => {
    const prior = { family: 'hypotheses', values: [0.5, 0.6, 0.9], probabilities: ['2/5', '40%', 0.2] };
    const { posterior, evidence, map, predictive } = bayes.estimate([1], { family: 'bernoulli', prior });
    expect(posterior.hypotheses.map((each) => each.posterior.exact)).toEqual(['10/31', '12/31', '9/31']);
    expect([posterior.mostLikely, posterior.mostProbable]).toEqual([[2], [1]]);
    expect([evidence.exact, map.p.exact, predictive.parameters.p.exact]).toEqual(['31/50', '3/5', '203/310']);
  });

  test('hypotheses survive underflow, and may have several parameters', () => {
    const values = [0, 1].map((mean) => ({ mean, variance: 1 }));
    const options = { family: 'gaussian', prior: { family: 'hypotheses', values } };
    const { posterior } = bayes.estimate({ n: 10_000, mean: 0.5001, variance: 1 }, options);
    expect(posterior.hypotheses[1].posterior.value).toBeCloseTo(1 / (1 + Math.exp(-1)), 9);
  });

  test.each([
    [[0, 0, 0], { family: 'poisson' }, 'mle', { rate: '0' }, 'boundary-maximum'],
    [[1, 1], { family: 'bernoulli' }, 'mle', { p: '1' }, 'boundary-maximum'],
    [[1, 1], { family: 'bernoulli', prior: beta(0.5, 0.5) }, 'map', { p: '1' }, 'unbounded-maximum'],
    [
      [0],
      { family: 'poisson', prior: { family: 'gamma', shape: 0.5, rate: 1 } },
      'map',
      { rate: '0' },
      'unbounded-maximum',
    ],
    [[0.1, 0.1, 0.1], { family: 'gaussian' }, 'mle', { mean: '1/10', variance: '0' }, 'unbounded-maximum'],
    [[], { family: 'bernoulli', prior: beta(0.5, 0.5) }, 'map', null, 'not-unique'],
    [[], { family: 'bernoulli', prior: beta(3, 2) }, 'map', { p: '2/3' }, 'no-data'],
    [[0, 0], { family: 'exponential' }, 'mle', null, 'no-estimate'],
    [[1, 0], { family: 'bernoulli', prior: { family: 'hypotheses', values: [0.4, 0.6] } }, 'map', null, 'not-unique'],
    [[1, 0], { family: 'bernoulli', prior: { family: 'hypotheses', values: [0, 1] } }, 'map', null, 'no-estimate'],
    [[1, 2], { family: 'gaussian', prior: { family: 'flat' } }, 'posteriorMean', null, 'improper-posterior'],
  ])('%j under %j', (data, options, estimator, expected, code) => {
    const result = bayes.estimate(data, options);
    expect({ found: exactly(result[estimator]) }).toMatchObject({ found: expected });
    expect(codes(result)).toContain(code);
  });
});

describe('derivations', () => {
  test('70 heads in 100', () => {
    const { derivation } = bayes.estimate({ successes: 70, failures: 30 }, { family: 'bernoulli' });
    expect(derivation.map(({ step }) => step)).toEqual([
      'likelihood',
      'logLikelihood',
      'derivative',
      'solution',
      'maximum',
    ]);
    expect(lines(derivation, 'logLikelihood', 'symbols')).toEqual(['ℓ(p) = N_H ln p + N_T ln(1 - p) + C']);
    expect(lines(derivation, 'derivative')).toEqual(['dℓ/dp = 70/p - 30/(1 - p)']);
    expect(lines(derivation, 'solution')).toEqual(['p̂_MLE = 70/(70 + 30) = 7/10 = 0.7']);
  });

  test.each([
    [[1, 1], { family: 'bernoulli' }],
    [[1, 4], { family: 'uniform' }],
  ])('a boundary maximum is not a derivative set to zero: %j', (data, options) => {
    const [solution, maximum] = bayes.estimate(data, options).derivation.slice(-2);
    expect(solution.explanation).toMatch(/finds nothing/);
    expect(maximum).toMatchObject({ explanation: expect.stringMatching(/derivative is not zero/), equations: [] });
  });

  test('negative numbers get brackets', () => {
    const { derivation } = bayes.estimate([-2], { family: 'gaussian', knownVariance: 1 });
    expect(lines(derivation, 'logLikelihood')[0]).toContain('(μ - (-2))²');
  });
});

describe('plots and samples', () => {
  test('the peak of the posterior lies between those of the likelihood and the prior', () => {
    const prior = { family: 'normal-inverse-gamma', mean: 0, kappa: 4, shape: 3, scale: 4 };
    const grid = bayes.estimateGrid([3, 4, 5, 4], { family: 'gaussian', prior, points: 150 });
    const meanAtPeak = (surface) => grid.x[surface.indexOf(1) % grid.x.length];
    expect([grid.prior, grid.posterior, grid.likelihood].map(meanAtPeak)).toEqual(
      [0, 2, 4].map((x) => expect.closeTo(x, 0.8)),
    );
  });

  test('a narrow peak is not stepped over, and an unbounded density stays finite', () => {
    const [curve] = bayes.estimateCurves(
      { successes: 7e6, failures: 3e6 },
      { family: 'bernoulli', prior: beta(0.5, 0.5) },
    );
    expect(Math.max(...curve.posterior) * Math.sqrt((2 * Math.PI * 0.21) / 1e7)).toBeCloseTo(1, 2);
    expect(curve.prior.every(Number.isFinite)).toBe(true);
  });

  test('a window is kept', () => {
    const [{ x }] = bayes.estimateCurves([2, 3], { family: 'poisson', window: { rate: [1, 3] }, points: 3 });
    expect([...x]).toEqual([1, 2, 3]);
  });

  test('S/n is biased by −σ²/n, and S/(n − 1) is not', () => {
    const all = bayes.simulate({ family: 'gaussian', parameters: { mean: 0, variance: 1 }, n: 4, repeats: 10_000 });
    const biasOf = (name) =>
      all.find(({ estimator, parameter }) => estimator === name && parameter === 'variance').bias;
    expect([biasOf('mle'), biasOf('unbiasedVariance')]).toEqual([expect.closeTo(-0.25, 1.4), expect.closeTo(0, 1.4)]);
  });

  test('a seed fixes the sample', () => {
    const draw = (seed) => bayes.sample({ family: 'poisson', parameters: { rate: 40 }, n: 20, seed });
    expect(draw(5)).toEqual(draw(5));
    expect(draw(5)).not.toEqual(draw(6));
  });
});

describe('bad input', () => {
  const long = (position, value) => new Float64Array(40_000).fill(1).with(position, value);

  test.each([
    [[1, -2], { family: 'exponential' }, 'outside-support', 'data[1] is -2'],
    [[1, 2.5, 3], { family: 'poisson' }, 'outside-support', 'data[1] is 2.5'],
    [long(33_333, 0.5), { family: 'bernoulli' }, 'outside-support', 'data[33333] is 0.5'],
    [long(39_999, Infinity), { family: 'gaussian' }, 'outside-support', 'data[39999] is Infinity'],
    [long(20_001, NaN), { family: 'uniform' }, 'missing-value', 'data[20001]'],
    [[0, 1], { family: 'geometric' }, 'outside-support', 'from: 0'],
    [['H'], { family: 'bernoulli' }, 'outside-support', 'set success'],
    [['H', 'T', 'h'], { family: 'bernoulli', success: 'H' }, 'outside-support', 'data[2] is h'],
    [['a', 'z'], { family: 'categorical', levels: ['a', 'b'] }, 'outside-support', 'one of a, b'],
    [['a', ''], { family: 'categorical' }, 'missing-value', 'data[1]'],
    [['a', null], { family: 'categorical' }, 'missing-value', 'data[1]'],
    [{ counts: { 7: 1 } }, { family: 'binomial', trials: 3 }, 'outside-support', 'data.counts.7'],
    [[1, 'two'], { family: 'gaussian' }, 'invalid-option', 'data[1]'],
    [[1, [2]], { family: 'gaussian' }, 'invalid-option', 'data[1]'],
    [[1e200, -1e200], { family: 'gaussian' }, 'limit-exceeded', 'Change the units'],
    [[1e-200, 2e-200], { family: 'gaussian' }, 'limit-exceeded', 'Change the units'],
    [[1, 2], { family: 'gaussian', weights: [1, -1] }, 'invalid-option', 'options.weights[1]'],
    [[1, 2], { family: 'gaussian', weights: [1] }, 'length-mismatch', 'options.weights'],
    ['1, 2', { family: 'gaussian' }, 'invalid-option', 'an array of values'],
    [[1], undefined, 'missing-option', 'options.family'],
    [[1], { family: 'poisson', trials: 3 }, 'unknown-option', 'options.trials'],
    [[1], { family: 'poisson', level: 95 }, 'invalid-option', 'options.level'],
    [[1], { family: 'poisson', predictAt: [1] }, 'missing-option', 'options.prior'],
    [[1], { family: 'gaussian', knownMean: 0, knownVariance: 1 }, 'conflicting-options', 'not both'],
    [
      [1],
      { family: 'gaussian', prior: { family: 'normal', mean: 0, variance: 1 } },
      'unsuitable-prior',
      'knownVariance',
    ],
    [[1], { family: 'bernoulli', prior: beta(0, 1) }, 'invalid-option', 'options.prior.alpha'],
    [
      [1],
      { family: 'poisson', prior: { family: 'gamma', shape: 1, rate: 1, scale: 1 } },
      'conflicting-options',
      'scale',
    ],
    [[1], { family: 'bernoulli', prior: { family: 'hypotheses', values: [2] } }, 'invalid-parameters', 'values[0]'],
    [
      [1],
      { family: 'bernoulli', prior: { family: 'hypotheses', values: [1], probabilities: [0.5] } },
      'invalid-probabilities',
      '1/2',
    ],
    [{ n: 3, sum: 6 }, { family: 'gaussian' }, 'incomplete-summary', 'sumOfSquares'],
    [{ n: 3, sum: 6, sumOfSquares: 1 }, { family: 'gaussian' }, 'impossible-summary', 'negative'],
    [{ n: 3, successes: 4 }, { family: 'bernoulli' }, 'impossible-summary', 'data.successes'],
    [{ n: 4, sum: 3 }, { family: 'geometric' }, 'impossible-summary', 'data.sum'],
    [{ sucesses: 4 }, { family: 'bernoulli' }, 'unknown-option', 'successes'],
    [[], { family: 'categorical' }, 'no-data', 'levels'],
  ])('case %# is refused', (data, options, code, words) => {
    expect(failure(() => bayes.estimate(data, options))).toMatchObject({
      name: 'BayesError',
      code,
      message: expect.stringContaining(words),
    });
  });

  test('plots and samples refuse what they cannot do', () => {
    const gaussian = { family: 'gaussian', parameters: { mean: 0, variance: 1 } };
    const calls = [
      () => bayes.estimateGrid([1], { family: 'poisson' }),
      () => bayes.estimatePath({ n: 1, sum: 1 }, { family: 'poisson' }),
      () => bayes.estimateCurves([1], { family: 'poisson', window: { rate: [-2, -1] } }),
      () => bayes.sample({ family: 'categorical', parameters: { a: 0.5, b: 0.6 }, n: 1 }),
      () => bayes.simulate({ ...gaussian, n: 1e6, repeats: 1e5 }),
    ];
    expect(calls.map((call) => failure(call).code)).toEqual([
      'no-grid',
      'invalid-option',
      'invalid-option',
      'invalid-parameters',
      'invalid-option',
    ]);
  });
});
