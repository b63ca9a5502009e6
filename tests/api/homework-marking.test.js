import { describe, expect, test } from 'vitest';
import { bayes, book, brief, estimating, failure, markOf, withOptions } from './homework-cases.js';

const mushroom = book('mushroom');
const tennis = book('mitchell-playtennis');
const score = { step: 'score', class: 'Yes' };
const posterior = { step: 'posterior', class: 'Yes' };
const colour = { step: 'likelihood', class: 'Yes', column: 'Color' };
const coin = (successes, n) => estimating({ successes, n }, { family: 'bernoulli' });
const briefs = (problem, pairs) =>
  [
    ...bayes.check(
      problem,
      pairs.map(([address, answer]) => ({ ...address, answer })),
    ),
  ].map(brief);

describe('figures', () => {
  test.each([
    [57, 200, '0.29', 'correct'],
    [57, 200, '0.285', 'correct'],
    [57, 200, '0.30', 'wrong'],
    [3, 7, '0.4286', 'correct'],
    [3, 7, '42.86%', 'correct'],
    [3, 7, '6/14', 'correct'],
    [3, 7, '0,43', 'correct'],
    [3, 7, 3 / 7, 'correct'],
    [3, 7, '4.29×10⁻¹', 'correct'],
    [3, 7, '0.430', 'wrong'],
    [3, 7, '43/100', 'wrong'],
    [3, 7, '-0.43', 'wrong'],
    [3, 7, '0.4', 'wrong too-few-digits'],
    [4, 45, '0.088', 'correct truncated'],
    [1, 3, '１／３', 'correct'],
    [1, 2, '0.5', 'correct'],
    [62, 1e10, '0', 'wrong rounded-to-zero'],
    [62, 1e10, '0.000', 'wrong rounded-to-zero'],
  ])('%d/%d typed as %s is %s', (successes, n, typed, verdict) => {
    expect(brief(markOf(coin(successes, n), { step: 'mle' }, typed))).toBe(verdict);
  });

  test('a typographic minus is a minus, and truncation is mentioned', () => {
    expect(
      markOf(estimating([-1, -2], { family: 'gaussian' }), { step: 'mle', parameter: 'mean' }, '−1.5').verdict,
    ).toBe('correct');
    expect(markOf(mushroom, score, '0.088').message).toContain('truncated');
  });

  test('one digit is enough for a score if it is rounded', () => {
    expect(
      briefs(mushroom, [
        [score, '0.09'],
        [posterior, '0.6'],
      ]),
    ).toEqual(['correct', 'wrong too-few-digits']);
    expect(markOf(mushroom, score, '0.07').verdict).toBe('wrong');
  });

  test.each(['3/5 × 2/3 × 2/3 × 1/3', '0.6*0.67*0.67*0.33', '0.6 · 0.667² · 0.33', '0.0862', 'exp(ln 4 - ln 45)'])(
    'a score may be written %s',
    (typed) => {
      expect(markOf(mushroom, score, typed).verdict).toBe('correct');
    },
  );

  test('a density too small for a double is not 0', () => {
    const table = [0, 2, 99, 101].map((x) => ({ x, y: x < 50 ? 'a' : 'b' }));
    const far = { kind: 'classify', table, options: { target: 'y', columns: { x: 'gaussian' } }, query: { x: 41 } };
    // e^-800 / √(2π)
    expect(markOf(far, { step: 'likelihood', class: 'a' }, '1.46e-348').verdict).toBe('correct');
    expect(markOf(far, { step: 'posterior', class: 'b' }, '0').verdict).toBe('wrong');
    const { steps } = bayes.solve(far);
    expect(bayes.check(far, steps).score).toBe(steps.length);
  });

  test.each([
    ['two thirds', 0],
    ['1/3 or so', 4],
    ['(1/3', 4],
    ['1/0', 1],
    ['9^9^9', 1],
    ['', 0],
    ['alert(1)', 0],
  ])('%j is unreadable at %d', (typed, position) => {
    expect(markOf(mushroom, score, typed)).toMatchObject({ verdict: 'unreadable', position, score: 0 });
  });

  test('readAnswer shows how an answer was understood', () => {
    expect(bayes.readAnswer('６／14')).toEqual({ value: 3 / 7, exact: '3/7', latex: String.raw`\frac{6}{14}` });
    expect(bayes.readAnswer('2e20').latex).toBe(String.raw`\left(2 \times 10^{20}\right)`);
    expect(bayes.readAnswer('2e-20').latex).toBe(String.raw`\left(2 \times 10^{-20}\right)`);
    expect(failure(() => bayes.readAnswer('1 +')).details.position).toBe(3);
  });
});

describe('carrying', () => {
  test('one slip costs one mark, in whatever order the answers come', () => {
    const answers = [
      { step: 'label', answer: 'No' },
      { ...posterior, answer: '0.39' },
      { ...score, answer: '0.032' },
      { ...colour, answer: '0.12' },
      { step: 'score', class: 'No', answer: '1/20' },
    ];
    const marks = bayes.check(mushroom, answers);
    expect(marks.map((mark) => mark.verdict)).toEqual(['carried', 'carried', 'carried', 'wrong', 'correct']);
    expect([marks.score, marks.outOf, Array.isArray(marks)]).toEqual([4, 5, true]);
  });

  test('a second slip is named on top of the first', () => {
    expect(
      briefs(mushroom, [
        [colour, '1/7'],
        [score, '4/63'],
      ]),
    ).toEqual(['wrong', 'wrong prior-left-out']);
  });

  test('nothing is carried from an answer that was not given, or that it does not rest on', () => {
    expect(markOf(mushroom, { step: 'label' }, 'No')).toMatchObject({ score: 0 });
    expect(
      briefs(mushroom, [
        [{ ...colour, class: 'No' }, '1/7'],
        [score, '4/105'],
      ])[1],
    ).toBe('wrong');
  });

  test('two wrong posteriors that sum to 1 cost one mark', () => {
    expect(
      bayes.check(mushroom, [
        { ...posterior, answer: '0.123' },
        { ...posterior, class: 'No', answer: '0.877' },
      ]).score,
    ).toBe(1);
  });

  test('estimates are carried from a mean and from a posterior', () => {
    const normal = estimating([2, 4, 9], { family: 'gaussian' });
    const mle = (parameter) => ({ step: 'mle', parameter });
    expect(
      briefs(normal, [
        [mle('mean'), '6'],
        [mle('variance'), '29/3'],
        [mle('standardDeviation'), '3.109'],
      ]),
    ).toEqual(['wrong', 'carried', 'carried']);
    const alpha = { step: 'posteriorParameter', parameter: 'alpha' };
    expect(
      briefs(book('cs109-beta-drug'), [
        [alpha, '8'],
        [{ step: 'map' }, '7/9'],
        [{ step: 'posteriorMean' }, '8/11'],
      ]),
    ).toEqual(['wrong', 'carried', 'carried']);
  });
});

describe('labels', () => {
  test('are read loosely, and a tie or no class can be named', () => {
    const label = (name, typed) => markOf(book(name), { step: 'label' }, typed).verdict;
    expect([' yes ', 'tie', 'Maybe'].map((typed) => label('mushroom', typed))).toEqual([
      'correct',
      'wrong',
      'unreadable',
    ]);
    expect(['tie', 'Yes', 'No, Yes'].map((typed) => label('tan-loan-tie', typed))).toEqual([
      'correct',
      'correct',
      'correct',
    ]);
    expect(label('tan-loan-all-zero', 'none')).toBe('correct');
    expect(label('lihang-4-1', -1)).toBe('correct');
  });

  test('under a loss there are risks and a decision', () => {
    const wary = withOptions(mushroom, { loss: { Yes: { Yes: 0, No: 2 }, No: { Yes: 1, No: 0 } } });
    expect(
      briefs(wary, [
        [{ step: 'risk', class: 'Yes' }, '0.72'],
        [{ step: 'decision' }, 'No'],
      ]),
    ).toEqual(['correct', 'correct']);
  });
});

describe('conventions', () => {
  const table = ['red A', 'red A', 'blue A', 'green B'].map((row) => ({ x: row.split(' ')[0], y: row.at(-1) }));
  const problem = { kind: 'classify', table, options: { target: 'y', alpha: 1 }, query: { x: 'red' } };
  const ofA = { step: 'posterior', class: 'A' };

  test('earn the mark only where the problem is silent', () => {
    expect(markOf(problem, ofA, '6/7').verdict).toBe('correct');
    const mark = markOf(problem, ofA, '4/5');
    expect(mark).toMatchObject({ verdict: 'convention', cause: 'smoothed-prior', score: 1 });
    expect(mark.message).toContain('prior is smoothed');
    expect(markOf(withOptions(problem, { classAlpha: 0 }), ofA, '4/5')).toMatchObject({
      verdict: 'convention',
      score: 0,
    });
    expect(markOf(withOptions(problem, { preset: 'scikit-learn' }), ofA, '4/5').score).toBe(0);
  });

  test('a free α is none', () => {
    expect(markOf(problem, { step: 'likelihood', class: 'A' }, '(2+0.3)/(3+0.9)')).toMatchObject({ verdict: 'wrong' });
  });

  test('the messages are in Chinese on request, under the same codes', () => {
    expect(markOf(problem, ofA, '4/5', { language: 'zh' })).toMatchObject({
      cause: 'smoothed-prior',
      message: expect.stringContaining('类先验也做平滑'),
    });
  });
});

describe('mistakes', () => {
  const sunny = { step: 'likelihood', class: 'Yes', column: 'Outlook' };
  const smoothed = withOptions(tennis, { alpha: 1 });
  const china = { step: 'likelihood', class: 'China', value: 'Chinese' };
  const [counts, presence] = [book('manning-13-1-multinomial'), book('manning-13-2-bernoulli')];
  const height = (parameter) => ({ step: 'parameter', class: 'male', column: 'weight', parameter });
  const poisson = book('cs109-gamma-poisson');

  test.each([
    ['wrong divided-by-all-rows', tennis, sunny, '2/14'],
    ['wrong other-class-denominator', tennis, { ...sunny, column: 'Wind' }, '3/5'],
    ['wrong reversed-conditional', tennis, { ...sunny, column: 'Temperature' }, '3/4'],
    ['wrong count-off-by-one', tennis, sunny, '1/9'],
    ['wrong prior-left-out', tennis, score, '2/243'],
    ['wrong factor-left-out', tennis, score, '1/42'],
    ['wrong factors-added', tennis, { step: 'product', class: 'Yes' }, '11/9'],
    ['wrong factors-added', tennis, score, '9/14 + 11/9'],
    ['wrong score-as-posterior', tennis, posterior, '1/189'],
    ['wrong evidence-from-marginals', tennis, { step: 'evidence' }, '5/14 * 4/14 * 7/14 * 6/14'],
    ['wrong evidence-without-priors', tennis, posterior, '(1/189) / (2/243 + 36/625)'],
    ['convention no-smoothing', smoothed, sunny, '2/9'],
    ['convention laplace-smoothing', tennis, { ...sunny, column: 'Wind' }, '4/11'],
    ['wrong smoothed-numerator-only', smoothed, { ...sunny, class: 'No' }, '4/5'],
    ['wrong k-as-classes', smoothed, { ...sunny, column: 'Temperature' }, '4/11'],
    ['wrong smoothed-zero-only', book('mushroom-laplace'), score, '3/5 * 2/3 * 2/3 * 1/5'],
    ['wrong two-for-vocabulary', counts, china, '6/10'],
    ['wrong documents-for-words', counts, china, '4/9'],
    ['wrong unknown-words-kept', book('jurafsky-predictable'), { step: 'score', class: '-' }, '3/49130/34'],
    ['wrong absent-words-ignored', presence, { step: 'score', class: 'China' }, '3/4 * 4/5 * 1/5 * 1/5'],
    ['convention bernoulli-text', counts, { step: 'score', class: 'China' }, '81/15625'],
    ['convention binary-text', book('jurafsky-ex-4-3-multinomial'), { step: 'score', class: 'pos' }, '24/1715'],
    ['convention unclipped-query', book('jurafsky-ex-4-3-binary'), { step: 'score', class: 'pos' }, '48/12005'],
    ['convention log-base-2', mushroom, { step: 'logScore', class: 'Yes' }, '-3.492'],
    ['convention mle-variance', book('wikipedia-person'), height('variance'), '92.19'],
    ['wrong deviation-against-variance', book('wikipedia-person'), height('variance'), '11.09'],
    [
      'convention unbiased-variance',
      estimating([2, 4, 9], { family: 'gaussian' }),
      { step: 'mle', parameter: 'variance' },
      '13',
    ],
    [
      'wrong rate-against-mean',
      estimating([2, 3, 7], { family: 'exponential' }),
      { step: 'mle', parameter: 'rate' },
      '4',
    ],
    [
      'wrong rate-against-mean',
      estimating([2, 3, 7], { family: 'exponential' }),
      { step: 'mle', parameter: 'mean' },
      '1/4',
    ],
    ['convention posterior-mean', poisson, { step: 'map' }, '3'],
    ['convention posterior-mode', poisson, { step: 'posteriorMean' }, '20/7'],
    ['wrong mle-against-map', poisson, { step: 'map' }, '5.5'],
    ['convention gamma-by-scale', poisson, { step: 'map' }, '20/2.2'],
    ['convention normal-by-deviation', book('mit1805-normal-normal'), { step: 'map' }, '(3/25 + 4/64)/(1/25 + 1/64)'],
    ['convention geometric-from-0', book('baron-geometric'), { step: 'mle' }, '1/5'],
    ['wrong lost-minus-sign', book('coin'), { step: 'mle' }, '7/4'],
  ])('%s', (expected, problem, address, typed) => {
    expect(brief(markOf(problem, address, typed))).toBe(expected);
  });

  test('a slip further back is traced to its step', () => {
    expect(markOf(tennis, { step: 'score', class: 'No' }, '5/14 * 3/5 * 1/5 * 4/5 * 3/14').message).toContain(
      'all classes',
    );
    expect(markOf(tennis, score, '9/14 * 2/9 * 3/9 * 3/9 * 3/10').message).toContain('Look again at P(');
  });

  test('several that fit are all named, and none is guessed', () => {
    const both = markOf(tennis, sunny, '2/5');
    expect(both.causes).toEqual(['other-class-denominator', 'reversed-conditional']);
    expect(both.message).toContain('Several');
    expect(markOf(tennis, posterior, '0.9137')).not.toHaveProperty('cause');
  });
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
