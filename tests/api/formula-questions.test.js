// tests/core/homework/exam_test.cpp marks the same questions.
import katex from 'katex';
import { expect, test } from 'vitest';
import { bayes, brief, failure, fixture, markOf } from './homework-cases.js';

test.each(fixture('formula-questions'))('the solution renders, and hints can be typed: $ask', ({ problem, parts }) => {
  const { steps, question } = bayes.solve(problem);
  expect(question.text).not.toMatch(/family|unbounded|null/);
  for (const { latex, working, answer } of steps) {
    expect(answer).not.toMatch(/\?|NaN|#|^$/);
    katex.renderToString(latex + working.latex, { strict: true });
  }
  for (const { step } of parts) {
    const shown = bayes.hints(problem, step)[2].split(' = ').at(-1);
    expect(shown).not.toMatch(/∫|argmax|}/);
    expect(markOf(problem, step, shown).verdict).toBe('correct');
  }
});

const custom = { family: 'custom', parameter: 'θ', range: [0, null] };
const weibull = { kind: 'letters', options: { ...custom, density: '4θx^3 e^(-θx^4)', support: [0, null] } };

test('a slip in letters costs one mark', () => {
  const typed = { logLikelihood: '2n ln θ - θΣx^4', derivative: '2n/θ - Σx^4', mle: '2n/Σx^4' };
  const answers = Object.entries(typed).map(([step, answer]) => ({ step, answer }));
  expect(bayes.check(weibull, answers).map(brief)).toEqual(['wrong', 'carried', 'carried']);
});

test('without a closed form, the equation and its numerical root are shown', () => {
  const problem = { kind: 'letters', options: { ...custom, range: [-1, 1], density: '(1 + θx)/2', support: [-1, 1] } };
  const { steps, notes } = bayes.solve(problem);
  const mle = steps.find(({ step }) => step === 'mle');
  expect(mle.answer).toBe('{θ : Σ(x/(θx + 1)) = 0}');
  expect(mle.explanation).toMatch(/it comes to -?\d/);
  expect(notes.map(({ code }) => code)).toEqual(['no-closed-form']);
  expect(bayes.check(problem, [mle])[0].verdict).toBe('correct');
});

test('`ask` chooses the question, and the solution keeps the lines that lead to it', () => {
  const asked = (problem) =>
    bayes.solve(problem).steps.map(({ step, supplement }) => (supplement ? `(${step})` : step));
  expect(asked({ ...weibull, ask: ['mle', 'bias'] })).toEqual([
    '(likelihood)',
    '(logLikelihood)',
    '(derivative)',
    'mle',
    'bias',
  ]);
  expect(asked(weibull).filter((step) => !step.startsWith('('))).toEqual(['mle', 'moments']);
});

test('a second hint gives away no answer', () => {
  const { steps } = bayes.solve(weibull);
  const answers = steps.map(({ answer }) => answer).filter((answer) => answer.length > 3);
  expect(steps.flatMap(({ hints }) => answers.filter((answer) => hints[1].includes(answer)))).toEqual([]);
});

test.each(['density', 'bias', 'posterior'])(
  'every problem of the theme %s has a formula for each step that it asks',
  (theme) => {
    for (let seed = 0; seed < 8; seed++) {
      const problem = bayes.generate({ seed, theme });
      const { steps, notes } = bayes.solve(problem);
      const asked = steps.filter(({ supplement }) => !supplement);
      expect([seed, asked.map(({ step }) => step).sort(), notes]).toEqual([seed, [...problem.ask].sort(), []]);
      expect(bayes.check(problem, asked).filter(({ verdict }) => verdict !== 'correct')).toEqual([]);
    }
  },
);

test.each([
  [{ variable: 'θ' }, 'problem.variable'],
  [{ variable: 'time' }, 'problem.variable'],
  [{ n: 0 }, 'problem.n'],
  [{ counts: { N: 'x' } }, 'problem.counts.N'],
  [{ counts: { N: 'x < q' } }, 'problem.counts.N'],
  [{ counts: { θ: 'x < 1' } }, 'problem.counts'],
  [{ letters: { c: [1, 0] } }, 'problem.letters.c'],
  [{ letters: ['n'] }, 'problem.letters[0]'],
  [{ ask: ['posterior'] }, 'problem.ask[0]'],
  [{ answers: { mle: 'Σx/n' } }, 'problem.answers.mle'],
])('%j is refused, with its place', (fields, place) => {
  expect(failure(() => bayes.solve({ ...weibull, ...fields })).message).toContain(place);
});
