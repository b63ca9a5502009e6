import { expect, test } from 'vitest';
import { bayes, book, brief, estimating, markOf } from './homework-cases.js';

const deriving = (data, options) => estimating(data, options, 'derivation');
const coin = { ...book('coin'), kind: 'derivation' };
const waits = deriving([2, 3, 7], { family: 'exponential' });
const normal = deriving([2, 4, 9], { family: 'gaussian' });
const summary = deriving({ n: 3, sum: 15, sumOfSquares: 101 }, { family: 'gaussian' });
const narrow = deriving([1000.1, 1000.3, 999.7], { family: 'gaussian' });
const counts = deriving([0, 2, 5], { family: 'poisson' });
const uniform = deriving([1, 4, 2], { family: 'uniform', knownMin: 0 });
const die = deriving({ counts: { a: 1, b: 2, c: 3 } }, { family: 'categorical' });

test.each([
  ['logLikelihood', '70 ln θ + 30 ln(1-θ)', 'correct', coin],
  ['logLikelihood', String.raw`\ell(\theta) = N_H \log\theta + N_T \log(1-\theta) + C`, 'correct', coin],
  ['logLikelihood', 'ln C(n,k) + k ln p + (n-k) ln(1-p)', 'correct', coin],
  ['logLikelihood', 'ln(p^70 (1-p)^30) + const', 'correct', coin],
  ['logLikelihood', 'p^70 (1-p)^30', 'wrong logarithm-not-taken', coin],
  ['logLikelihood', '30 ln p + 70 ln(1-p)', 'wrong', coin],
  ['logLikelihood', '70 ln q', 'unreadable', coin],
  ['derivative', '70/θ − 30/(1−θ) = 0', 'correct', coin],
  ['derivative', '(70 - 100p)/(p(1-p))', 'correct', coin],
  ['derivative', '70/θ + 30/(1-θ)', 'wrong lost-minus-sign', coin],
  ['derivative', '70/θ - 30/(1-θ) + 1', 'wrong', coin],
  ['estimator', 'θ̂ = N_H/(N_H+N_T)', 'correct', coin],
  ['estimator', 'xbar', 'correct', coin],
  ['estimator', 'N_H/(N_H-N_T)', 'wrong lost-minus-sign', coin],
  ['estimator', 'p', 'wrong', coin],
  ['estimator', String.raw`\hat{\lambda} = 0`, 'correct', deriving([0, 0], { family: 'poisson' })],
  ['logLikelihood', 'N log lambda - lambda sum x', 'correct', waits],
  ['derivative', 'Σ(1/λ - x_i)', 'correct', waits],
  ['estimator', '1/x̄', 'correct', waits],
  ['estimator', 'Σx/n', 'wrong rate-against-mean', waits],
  ['logLikelihood', 'Σ(x ln λ - λ - ln(x!))', 'correct', counts],
  ['logLikelihood', '-n/2 ln(2πσ²) - Σ(x-μ)²/(2σ²)', 'correct', normal],
  ['logLikelihood', '-(n/2) log v - S/(2v)', 'correct', normal],
  ['logLikelihood', '-n ln σ - Σ(x-μ)²/2σ²', 'correct', summary],
  ['logLikelihood', '-Σ(x-μ)²/(2v)', 'wrong', narrow],
  ['logLikelihood', '-n/2 ln v - Σ(x-μ)²/(2v)', 'correct', narrow],
  ['derivative mean', 'Σ(x-μ)/σ²', 'correct', normal],
  ['derivative variance', '-n/(2v) + S/(2v^2)', 'correct', normal],
  ['derivative variance', '-n/σ + S/σ^3', 'convention normal-by-deviation', normal],
  ['estimator variance', 'Σx²/n - x̄²', 'correct', summary],
  ['estimator variance', 'Σ(x-μ)²/n', 'correct', normal],
  ['estimator variance', 'S/(n-1)', 'convention unbiased-variance', normal],
  ['logLikelihood', '-n ln θ', 'correct', uniform],
  ['estimator', 'max(x)', 'correct', uniform],
  ['estimator', '2 xbar', 'wrong', uniform],
  ['logLikelihood', 'ln p1 + 2 ln p2 + 3 ln(1 - p1 - p2)', 'correct', die],
  ['estimator b', 'N_2/n', 'correct', die],
])('%s %s is %s', (place, typed, expected, problem) => {
  const [step, parameter] = place.split(' ');
  expect(brief(markOf(problem, { step, parameter }, typed))).toBe(expected);
});

test.each([
  [
    ['70 ln p + 30 ln(1-p)', '70/p + 30/(1-p)', '70/(70-30)', '1.75'],
    ['correct', 'wrong', 'carried', 'carried'],
  ],
  [
    ['70 ln p + 100 ln(1-p)', '70/p - 100/(1-p)', 'k/(k+n)', '0.41'],
    ['wrong', 'carried', 'carried', 'carried'],
  ],
])('one slip costs one mark: %j', (typed, verdicts) => {
  const answers = ['logLikelihood', 'derivative', 'estimator', 'mle'].map((step, i) => ({ step, answer: typed[i] }));
  expect(bayes.check(coin, answers).map((mark) => mark.verdict)).toEqual(verdicts);
});

test.each([
  { family: 'binomial', trials: 5 },
  { family: 'geometric', from: 0 },
  { family: 'gaussian', knownMean: 2 },
  { family: 'gaussian', knownVariance: 3 },
  { family: 'lognormal' },
  { family: 'uniform' },
  { family: 'categorical' },
])('the formulas shown for %j pass', (options) => {
  const problem = deriving([1, 2, 4, 4], options);
  const { steps } = bayes.solve(problem);
  expect(steps.filter((step) => step.input === 'formula').length).toBeGreaterThan(2);
  // Retyped, so that each is really evaluated.
  const retyped = steps
    .map((step) => ({ ...step, answer: `(${step.answer})` }))
    .filter((step) => step.input === 'formula');
  expect(bayes.check(problem, [...steps, ...retyped]).filter((mark) => mark.verdict !== 'correct')).toEqual([]);
});

test('a maximum on the boundary is explained, and a prior leads to the MAP', () => {
  expect(bayes.solve({ ...book('two-heads'), kind: 'derivation' }).notes[0].code).toBe('boundary-maximum');
  const map = (problem) => bayes.solve(problem).steps.find(({ step }) => step === 'map').answer;
  expect(map({ ...book('cs109-beta-drug'), kind: 'derivation' })).toBe(map(book('cs109-beta-drug')));
});
