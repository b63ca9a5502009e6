// How problems, answers and marks cross to and from the core. tests/core/homework tests the marking itself.
import { describe, expect, test } from 'vitest';
import { bayes, book, estimating, failure, fixture, markOf, textbook, withOptions } from './homework-cases.js';

const mushroom = book('mushroom');
const tennis = book('mitchell-playtennis');

test.each(textbook)('the solved steps of $name can be passed back as answers', ({ problem }) => {
  const { steps } = bayes.solve(problem);
  expect(bayes.check(problem, steps).score).toBe(steps.length);
});

test('marks are an array with a total, and have only the fields that apply', () => {
  const marks = bayes.check(tennis, [
    { step: 'prior', class: 'Yes', answer: 9 / 14 },
    { step: 'likelihood', class: 'Yes', column: 'Outlook', answer: '2/5' },
    { step: 'prior', class: 'No', answer: '(5/14' },
  ]);
  const message = expect.any(String);
  expect([...marks]).toEqual([
    { verdict: 'correct', message, score: 1 },
    {
      verdict: 'wrong',
      cause: 'other-class-denominator',
      causes: ['other-class-denominator', 'reversed-conditional'],
      message,
      score: 0,
    },
    { verdict: 'unreadable', position: 5, message, score: 0 },
  ]);
  expect([marks.score, marks.outOf, marks.notes, Array.isArray(marks)]).toEqual([1, 3, [], true]);
  expect(markOf(book('lihang-4-1'), { step: 'label' }, -1).verdict).toBe('correct');
});

test('the messages are in Chinese on request, under the same codes', () => {
  expect(markOf(tennis, { step: 'score', class: 'Yes' }, '2/243', { language: 'zh' })).toMatchObject({
    cause: 'prior-left-out',
    message: expect.stringContaining('先验'),
  });
});

test('the options of a convention that was found are ready for solve', () => {
  const problem = book('lihang-4-1');
  const optionsFor = (answer) => bayes.findConventions(problem, { step: 'score', class: '-1', answer })[0].options;
  const again = bayes.solve({ ...problem, options: optionsFor('28/459') });
  expect(again.steps.find((step) => step.key === 'score -1').answer).toBe('28/459');
  expect(optionsFor('1/15')).toEqual(problem.options);
});

test('readAnswer shows how an answer was understood', () => {
  expect(bayes.readAnswer('６／14')).toEqual({ value: 3 / 7, exact: '3/7', latex: String.raw`\frac{6}{14}` });
  expect(bayes.readAnswer('2e20').latex).toBe(String.raw`\left(2 \times 10^{20}\right)`);
  expect(bayes.readAnswer('2e-20').latex).toBe(String.raw`\left(2 \times 10^{-20}\right)`);
  expect(failure(() => bayes.readAnswer('1 +')).details.position).toBe(3);
});

test('a question in a new assignment states all its rules, and one that was handed out keeps its own', () => {
  const documents = withOptions(book('manning-13-1-multinomial'), { alpha: null, columns: { text: 'text' } });
  const draft = {
    questions: [
      withOptions(tennis, { alpha: null }),
      book('wikipedia-person'),
      documents,
      estimating([2, 5], { family: 'geometric' }),
    ].map((problem) => ({ problem })),
  };
  const [table, , text, geometric] = bayes.openAssignment(bayes.createAssignment(draft)).questions;
  expect(table.text).toContain('Laplace smoothing');
  expect(text.text).toContain('multinomial');
  expect(markOf(table.problem, { step: 'score', class: 'No' }, '18/875').score).toBe(0);
  expect(markOf(text.problem, { step: 'score', class: 'China' }, '81/15625').score).toBe(0);
  expect(markOf(geometric.problem, { step: 'mle' }, '2/9').score).toBe(0);

  const old = bayes.createAssignment({ format: 'bayeskit-assignment', version: 1, ...draft });
  expect(old.questions).toEqual(draft.questions);
  expect(bayes.createAssignment(fixture('assignment-v1')).id).toBe(fixture('assignment-v1').id);
});

describe('bad input', () => {
  test.each([
    ['unknown-step', 'Did you mean "posterior"', [{ step: 'posteriour', answer: '1' }]],
    ['unknown-step', 'answers[0].class', [{ step: 'prior', class: 'Maybe', answer: '1' }]],
    ['ambiguous-step', 'answers[0].column', [{ step: 'likelihood', class: 'Yes', answer: '1' }]],
    ['unknown-option', '"class"', [{ step: 'prior', clas: 'Yes', answer: '1' }]],
    ['missing-option', 'answers[0].answer', [{ step: 'label' }]],
    ['invalid-option', 'an array', { step: 'label', answer: 'Yes' }],
    ['limit-exceeded', '1000', Array(1001).fill({ step: 'label', answer: 'Yes' })],
  ])('%s: %s', (code, words, answers) => {
    expect(failure(() => bayes.check(mushroom, answers))).toMatchObject({
      code,
      message: expect.stringContaining(words),
    });
  });

  test('a problem is checked too', () => {
    expect(failure(() => bayes.solve()).code).toBe('missing-option');
    expect(failure(() => bayes.solve({ ...mushroom, kind: 'clasify' })).message).toContain('problem.kind');
    expect(failure(() => bayes.solve({ ...mushroom, qeury: {} })).message).toContain('"query"');
    expect(failure(() => bayes.solve(withOptions(mushroom, { alpha: -1 }))).message).toContain('alpha');
    expect(failure(() => bayes.solve({ ...mushroom, table: Array(1001).fill(mushroom.table[0]) })).code).toBe(
      'limit-exceeded',
    );
  });
});
