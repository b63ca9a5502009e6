// tests/core/homework/exam_test.cpp marks the same questions.
import katex from 'katex';
import { describe, expect, test } from 'vitest';
import { bayes, failure, fixture, markOf } from './homework-cases.js';

test.each(fixture('exam-questions'))('the solution renders: $ask', ({ problem }) => {
  for (const { latex, working } of bayes.solve(problem).steps)
    expect(() => katex.renderToString(latex + working.latex, { strict: true })).not.toThrow();
});

describe('letters', () => {
  const custom = (options, more) => ({
    kind: 'letters',
    options: { family: 'custom', parameter: 'θ', ...options },
    ...more,
  });
  const exponential = { kind: 'letters', options: { family: 'exponential' } };

  test('a counter-example can be checked by hand', () => {
    const { message } = markOf(exponential, { step: 'mle' }, '1/max(x)');
    const [, sample, own, right] = /For x = (.*), it gives (.*), but the estimate is (.*)\.$/.exec(message);
    const values = sample.split(', ').map(Number);
    expect(Number(own) * Math.max(...values)).toBeCloseTo(1, 4);
    expect((Number(right) * values.reduce((sum, x) => sum + x)) / values.length).toBeCloseTo(1, 4);
    expect(markOf(exponential, { step: 'mle' }, '1/max(x)', { language: 'zh' }).message).toContain(sample);
  });

  test('another convention is named, and a stray letter is unreadable', () => {
    const variance = markOf(
      { kind: 'letters', options: { family: 'gaussian' } },
      { step: 'mle', parameter: 'variance' },
      'S/(n-1)',
    );
    expect(variance).toMatchObject({ verdict: 'convention', cause: 'unbiased-variance' });
    expect(markOf(exponential, { step: 'mle' }, 'n/λ')).toMatchObject({ verdict: 'unreadable', position: 2 });
  });

  test('any maximiser passes where there are many', () => {
    const problem = custom({ density: '1', support: ['θ', 'θ + 1'], range: [null, null] });
    const verdicts = ['min x', 'max(x) - 1', 'max x'].map((answer) => markOf(problem, { step: 'mle' }, answer).verdict);
    expect(verdicts).toEqual(['correct', 'correct', 'wrong']);
  });

  test("the teacher's own formula is checked and shown", () => {
    const prior = { family: 'gamma', shape: 'a', rate: 'b' };
    const options = { density: 'θ x^(θ-1)', support: [0, 1], range: [0, null], prior };
    const solve = (map) => bayes.solve(custom(options, { answers: { map } }));
    const { steps, notes } = solve('(1 - n - a)/(Σ ln x - b)');
    expect(steps.find(({ step }) => step === 'map').answer).toBe('(1 - n - a)/(Σ ln x - b)');
    expect(notes).toEqual([]);
    expect(failure(() => solve('(n + a)/(b - Σ ln x)')).code).toBe('wrong-model-answer');
  });
});

test('given probabilities that cannot sum to 1 are an error', () => {
  const problem = {
    kind: 'given',
    priors: { a: 0.5, b: 0.6 },
    likelihoods: { x: { a: 0.1, b: 0.2 } },
    query: { x: 1 },
  };
  expect(failure(() => bayes.solve(problem)).code).toBe('invalid-probabilities');
});
