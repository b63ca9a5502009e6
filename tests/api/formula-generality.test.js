import { expect, test } from 'vitest';
import { bayes, brief, markOf } from './homework-cases.js';

const deriving = (data, options) => ({ kind: 'derivation', data, options });
const letters = (options) => ({ kind: 'letters', options });

// On each of these data, some wrong formula has the right value.
const waits = deriving([0.5, 1, 1.5], { family: 'exponential' });
const counts = deriving([1, 2, 3], { family: 'poisson' });
const coin = deriving([1, 0, 1, 0], { family: 'bernoulli' });
const tosses = deriving(['H', 'T', 'H', 'T'], { family: 'bernoulli', success: 'H' });
const centred = deriving([2, 3, 1, 4, 5], { family: 'gaussian', knownMean: 3 });
const normal = deriving([2, 4, 9], { family: 'gaussian' });
const summary = deriving({ n: 4, sum: 4 }, { family: 'exponential' });
const genes = deriving([1, 1, 2, 3], {
  ...{ family: 'custom', parameter: 'θ', range: [0, 1] },
  probabilities: { 1: 'θ^2', 2: '2θ(1-θ)', 3: '(1-θ)^2' },
});
const pareto = (scale) => letters({ family: 'uniform', knownMin: 0, prior: { family: 'pareto', shape: 2, scale } });
const shifted = letters({ family: 'gaussian', knownMean: 'μ' });
const gaussian = letters({ family: 'gaussian' });
const laplace = letters({ family: 'custom', parameter: 'θ', range: [null, null], density: 'exp(-|x - θ|)/2' });

test.each([
  ['estimator', 'xbar', 'wrong rate-against-mean', waits],
  ['estimator', 'xbar', 'wrong rate-against-mean', summary],
  ['logLikelihood', 'n ln λ - nλ', 'wrong', waits],
  ['estimator', 'n-1', 'wrong', counts],
  ['estimator', 'median x', 'wrong', counts],
  ['estimator', 'N_T/n', 'wrong', coin],
  ['estimator', 'N_T/n', 'wrong', tosses],
  ['logLikelihood', 'N_T ln p + N_H ln(1-p)', 'wrong', coin],
  ['derivative', 'N_T/p - N_H/(1-p)', 'wrong', coin],
  ['estimator', 'Σ(x-xbar)²/n', 'wrong', centred],
  ['mle', '|xbar|', 'wrong', letters({ family: 'gaussian', knownVariance: 4 })],
  ['mle', 'min(xbar, 1000000)', 'wrong', letters({ family: 'gaussian', knownVariance: 4 })],
  ['mle', 'Σx/min(n, 200)', 'wrong', letters({ family: 'poisson' })],
  ['mle', 'Σ(x - |μ|)²/n', 'wrong', shifted],
  ['mle', '|median x|', 'wrong', laplace],
  ...[10, 0.001, 1e5, 'c'].flatMap((scale) => [
    ['map', `${scale}`, 'wrong', pareto(scale)],
    ['map', 'max x', 'wrong mle-against-map', pareto(scale)],
    ['map', `max(${scale}, x1, ..., xn)`, 'correct', pareto(scale)],
  ]),

  // In the data's own numbers, wholly or in part.
  ...['2', '6/3', 'Σx/3', '6/n', '(1+2+3)/n'].map((typed) => ['estimator', typed, 'correct', counts]),
  ...['5/(2n)', '(2N_1 + N_2)/(2n)', '(3 - xbar)/2'].map((typed) => ['estimator', typed, 'correct', genes]),
  ['estimator', '(2N_1 + N_3)/(2n)', 'wrong', genes],
  ['estimator', 'k/4', 'correct', tosses],
  ['logLikelihood', '2 ln p + (n-2) ln(1-p)', 'correct', coin],
  ['logLikelihood', 'n ln λ - 3λ', 'correct', waits],
  ['derivative', '3/λ - Σx', 'correct', waits],
  ['estimator variance', 'Σ(x-5)²/3', 'correct', normal],
  ['logLikelihood', '-1.5 ln v - Σ(x-μ)²/(2v)', 'correct', normal],
  ['logLikelihood', '-n/2 ln v - ((2-μ)²+(4-μ)²+(9-μ)²)/(2v)', 'correct', normal],

  // Right forms that overflow on a far trial.
  ['logLikelihood', 'ln Π(λ^x e^(-λ)/x!)', 'correct', counts],
  ['logLikelihood', 'ln Π(exp(-(x-μ)²/(2v))/√(2πv))', 'correct', normal],
  ['mle', 'ln(Π e^x)/n', 'correct', letters({ family: 'poisson' })],

  // Every side of a line counts.
  ['estimator variance', 'σ̂² = S/n = 26/3 ≈ 8.67', 'correct', normal],
  ['estimator variance', 'S/n = 26/3 ≈ 8.9', 'wrong', normal],
  ['estimator', 'λ̂ = median x = Σx/n', 'wrong', counts],
  ['estimator', 'Σx/λ - n = 0, so λ = Σx/n', 'correct', counts],
  ['estimator', 'λ = n-1 or λ = xbar', 'unreadable', counts],
  ['derivative', 'dℓ/dλ = Σx/λ + n = Σx/λ - n = 0', 'wrong', counts],
  ['derivative', '0 = Σx/λ - n', 'correct', counts],
  ['mle mean', 'μ̂ = max x = xbar', 'wrong', gaussian],
  ['mle mean', String.raw`\hat\mu = \frac{1}{n}\sum_{k=1}^n x_k = \bar X_n`, 'correct', gaussian],

  ['mle variance', '(n-1)S²/n', 'correct', gaussian],
  ['mle variance', 'S²', 'convention unbiased-variance', gaussian],
  ['estimator variance', '(n-1)S²/n', 'correct', normal],
])('%s %s is %s', (place, typed, expected, problem) => {
  const [step, parameter] = place.split(' ');
  expect(brief(markOf(problem, { step, parameter }, typed))).toBe(expected);
});

test('a formula that fits only by chance gets a sample on which it fails', () => {
  const { message } = markOf(counts, { step: 'estimator' }, 'n-1');
  const values = /fails for x = (.*)\.$/.exec(message)[1].split(', ').map(Number);
  expect(values.reduce((sum, x) => sum + x) / values.length).not.toBe(values.length - 1);
});

test.each([
  [
    ['N_T ln p + N_H ln(1-p)', 'N_T/p - N_H/(1-p)', 'N_T/n'],
    ['wrong', 'carried', 'carried'],
  ],
  [
    ['k ln p + n ln(1-p)', 'N_T/p - n/(1-p)', 'k/n'],
    ['wrong', 'wrong', 'correct'],
  ],
  [
    ['2 ln p + 4 ln(1-p)', 'k/p - n/(1-p)', '2/6'],
    ['wrong', 'carried', 'carried'],
  ],
])('only what follows from a slip in general is carried: %j', (typed, verdicts) => {
  const answers = ['logLikelihood', 'derivative', 'estimator'].map((step, i) => ({ step, answer: typed[i] }));
  expect(bayes.check(coin, answers).map((mark) => mark.verdict)).toEqual(verdicts);
});
