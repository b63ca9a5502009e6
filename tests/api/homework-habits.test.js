// Answers and questions as people really write them.
import { describe, expect, test } from 'vitest';
import { bayes, book, brief, failure, markOf } from './homework-cases.js';

const mushroom = book('mushroom');
const verdicts = (problem, answers) => [...bayes.check(problem, answers)].map(({ verdict }) => verdict);

describe('reading', () => {
  test.each([
    ['2¾', '11/4'],
    ['1½', '3/2'],
    ['12 ⅜', '99/8'],
    ['-1½', '-3/2'],
    ['3 ÷ 1½', '2'],
    ['1½²', '9/4'],
    ['33⅓%', '1/3'],
    ['2 × ¾', '3/2'],
    ['2²¾', '3'],
    [String.raw`2\frac{3}{4}`, '11/4'],
    [String.raw`2\,\frac{3}{4}`, '3/2'],
    [String.raw`2\frac{5}{4}`, '5/2'],
    [String.raw`0.2\frac{3}{4}`, '3/20'],
    [String.raw`\frac12\frac{3}{4}`, '3/8'],
    ['½¾', '3/8'],
    ['4/45 ÷ 5/36', '16/25'],
    ['4/45÷5/36', '16/25'],
    ['4/45 / 5/36', '16/25'],
    [String.raw`4/45 \div -5/36`, '-16/25'],
    ['1/2 ÷ 1/3 ÷ 1/4 × 1/5', '6/5'],
    ['8/4/2', '1'],
    ['8 / 4 / 2', '1'],
    ['8 ÷ 4 ÷ 2', '1'],
    ['0.774.', '387/500'],
    ['3/4。', '3/4'],
    ['0.333…', '333/1000'],
    ['0.7742...', '3871/5000'],
    ['33.3…%', '333/1000'],
    ['1,253.33', '125333/100'],
    ['1,000,000', '1000000'],
    ['1,253', '1253/1000'],
    ['max(1,253.5)', '507/2'],
  ])('%s is %s', (typed, exact) => {
    expect(bayes.readAnswer(typed).exact).toBe(exact);
  });

  test.each(['2.5¾', '1...5', '1 + 2 + ...', '...', '1,25.33', '0,253.33'])('%s is refused', (typed) => {
    expect(failure(() => bayes.readAnswer(typed)).code).toBe('unreadable-formula');
  });

  test.each([
    ['lihang-4-1', '+1', 'wrong'],
    ['lihang-4-1', 'y=-1', 'correct'],
    ['lihang-4-1', 'Y = −1。', 'correct'],
    ['lihang-4-1', 'y != -1', 'unreadable'],
    ['mushroom', 'Yes.', 'correct'],
    ['mushroom', 'Poisonous = No.', 'wrong'],
    ['tan-loan-all-zero', 'undefined', 'correct'],
  ])('in %s the label %s is %s', (name, typed, verdict) => {
    expect(markOf(book(name), { step: 'label' }, typed).verdict).toBe(verdict);
  });

  test.each(['none', 'None.', '0/0', 'P = 0 / 0', 'undefined', '无定义'])('%s is a posterior of nothing', (typed) => {
    const posterior = { step: 'posterior', class: 'Yes' };
    expect(markOf(book('tan-loan-all-zero'), posterior, typed).verdict).toBe('correct');
    expect(markOf(mushroom, posterior, typed).verdict).toBe('unreadable');
  });
});

test('one digit must be the exact value rounded, whatever was rounded before it', () => {
  const score = { step: 'score', class: 'Yes' };
  expect(brief(markOf(mushroom, score, '0.08'))).toBe('wrong too-few-digits');
  expect(brief(markOf(mushroom, score, '0.09'))).toBe('correct');
  const product = { step: 'product', class: 'Yes', answer: '0.14' };
  expect(verdicts(mushroom, [product, { ...score, answer: '0.08' }])).toEqual(['correct', 'wrong']);
});

test.each([
  [{ step: 'posterior', class: 'Yes' }, { class: 'No' }],
  [{ step: 'prior', class: 'Yes' }, { class: 'No' }],
  [{ step: 'likelihood', class: 'Yes', column: 'Color', value: 'Black' }, { value: 'White' }],
])('of two answers that sum to 1, the first listed is the slip: %o', (address, change) => {
  const pair = [
    { ...address, answer: '0.29' },
    { ...address, ...change, answer: '0.71' },
  ];
  expect(verdicts(mushroom, pair)).toEqual(['wrong', 'carried']);
  expect(verdicts(mushroom, pair.toReversed())).toEqual(['wrong', 'carried']);
  expect(verdicts(mushroom, [pair[0], { ...pair[1], answer: '0.91' }])).toEqual(['wrong', 'wrong']);
});

describe('a loss with no query', () => {
  const loss = { ill: { ill: 0, well: 1 }, well: { ill: 6, well: 0 } };
  const problem = { kind: 'given', priors: { ill: 0.2, well: 0.8 }, loss };
  const answers = (well, decision) => [
    { step: 'risk', class: 'ill', answer: '0.8' },
    { step: 'risk', class: 'well', answer: well },
    { step: 'decision', answer: decision },
  ];

  test('is decided on the priors', () => {
    expect(bayes.solve(problem).steps.map(({ key, answer }) => [key, answer])).toEqual([
      ['risk ill', '4/5'],
      ['risk well', '6/5'],
      ['decision', 'ill'],
    ]);
    expect(verdicts(problem, answers('1.2', 'ill'))).toEqual(['correct', 'correct', 'correct']);
    expect(verdicts(problem, answers('0.2', 'well'))).toEqual(['correct', 'wrong', 'carried']);
  });

  test('is marked beside likelihoods too', () => {
    const likelihoods = { cough: { ill: { yes: 0.9, no: 0.1 }, well: { yes: 0.2, no: 0.8 } } };
    expect(bayes.check({ ...problem, likelihoods }, answers('1.2', 'ill')).score).toBe(3);
  });
});

test('a sample in letters reads well as text and as LaTeX', () => {
  const { question } = bayes.solve({ kind: 'letters', options: { family: 'exponential' } });
  expect(question.markdown).toContain('x₁, …, xₙ');
  expect(question.latex).toContain(String.raw`\(x_1, \dots, x_n\)`);
});
