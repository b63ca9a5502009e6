import { expect, test } from 'vitest';
import { bayes, book, estimating, markOf } from './homework-cases.js';

const deriving = (data, options) => estimating(data, options, 'derivation');

test('a formula that fits only by chance gets a sample on which it fails', () => {
  const { message } = markOf(deriving([1, 2, 3], { family: 'poisson' }), { step: 'estimator' }, 'n-1');
  const values = /fails for x = (.*)\.$/.exec(message)[1].split(', ').map(Number);
  expect(values.reduce((sum, x) => sum + x) / values.length).not.toBe(values.length - 1);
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
