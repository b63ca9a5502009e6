import { load } from 'bayeskit';
import { describe, expect, test } from 'vitest';
import { codes, exactly, failure } from './estimate-cases.js';

const bayes = await load();
const beta = (alpha, second) => ({ family: 'beta', alpha, beta: second });
const lines = (steps, name, side = 'numbers') =>
  steps.find(({ step }) => step === name).equations.map((equation) => equation[side].text);

describe('data', () => {
  test.each([
    [[true, false, true], {}],
    [Uint8Array.of(1, 0, 1), {}],
    [['H', 'T', 'H'], { success: 'H' }],
    [[1, 0], { weights: ['2/5', 0.2] }],
    [{ counts: { true: 2, false: 1 } }, {}],
  ])('%j is two successes in three', (data, options) => {
    expect(bayes.estimate(data, { family: 'bernoulli', ...options }).mle.p.exact).toBe('2/3');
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

  test('any label is ordinary, and stays out of the LaTeX', () => {
    const result = bayes.estimate(['__proto__', '\\input{x}', '__proto__'], { family: 'categorical' });
    expect(Object.entries(exactly(result.mle))).toEqual([
      ['__proto__', '2/3'],
      ['\\input{x}', '1/3'],
    ]);
    expect(JSON.stringify(result.derivation.map(({ equations }) => equations))).not.toMatch(/input|proto/);
  });
});

test('the families describe themselves in both languages', () => {
  expect(bayes.families.poisson).toEqual({
    title: { en: 'Poisson', zh: '泊松分布' },
    parameters: [{ name: 'rate', symbol: 'λ', title: { en: 'Rate', zh: '速率' }, lower: 0, upper: Infinity }],
    support: { en: 'a whole number, zero or more', zh: '非负整数' },
    outcomes: 'whole',
    priors: ['gamma'],
    notation: 'Poisson',
    needs: [],
    lower: 0,
    upper: Infinity,
  });
  for (const [family, { parameters }] of Object.entries(bayes.families).filter(([name]) => name !== 'categorical')) {
    const estimated = bayes.estimate([], family === 'binomial' ? { family, trials: 2 } : { family }).parameters;
    expect(parameters.map(({ name }) => name)).toEqual(estimated);
  }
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

  test('numbers are read in any width and with a true minus sign, and a density is given back as read', () => {
    expect(bayes.estimate(['−1.5', '７０', '１／２'], { family: 'gaussian' }).mle.mean.exact).toBe('23');
    const options = { family: 'custom', parameter: 'θ', range: [0, null], cdf: '1-e^(-θx)', support: [0, null] };
    expect(bayes.estimate([1], options).formulas[0].text).toBe('f(x) = θ e^(-θx), 0 < x < ∞');
  });

  test.each(['gamma', 'beta', 'weibull'])('the rings of a %s surround its MLE, tight sample or wide', (family) => {
    for (const spread of [0.001, 0.05, 0.3]) {
      const data = [-1, -0.4, 0.1, 0.3, 0.9, 1.2].map((step) => 0.4 + spread * step);
      const { mle } = bayes.estimate(data, { family });
      const { parameters, rings, x, y } = bayes.estimateContours(data, { family });
      const [across, up] = parameters.map((name) => mle[name].value);
      const holds = (values, value) => Math.min(...values) < value && value < Math.max(...values);
      expect(rings).toHaveLength(4);
      for (const box of [...rings, { x, y }]) expect([holds(box.x, across), holds(box.y, up)]).toEqual([true, true]);
    }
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
    [long(33_333, 0.5), { family: 'bernoulli' }, 'outside-support', 'data[33333] is 0.5'],
    [long(39_999, Infinity), { family: 'gaussian' }, 'outside-support', 'data[39999] is Infinity'],
    [long(20_001, NaN), { family: 'uniform' }, 'missing-value', 'data[20001]'],
    [['a', null], { family: 'categorical' }, 'missing-value', 'data[1]'],
    [[1, [2]], { family: 'gaussian' }, 'invalid-option', 'data[1]'],
    [[1, 2], { family: 'gaussian', weights: [1, -1] }, 'invalid-option', 'options.weights[1]'],
    [[1, 2], { family: 'gaussian', weights: [1] }, 'length-mismatch', 'options.weights'],
    ['1, 2', { family: 'gaussian' }, 'invalid-option', 'an array of values'],
    [[1], undefined, 'missing-option', 'options.family'],
    [{ sucesses: 4 }, { family: 'bernoulli' }, 'unknown-option', 'successes'],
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
