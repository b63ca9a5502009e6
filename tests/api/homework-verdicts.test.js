// Answers that once got the wrong verdict, each standing for its kind.
import { describe, expect, test } from 'vitest';
import { bayes, book, brief, estimating, failure, fixture, markOf, withOptions } from './homework-cases.js';

const tennis = book('mitchell-playtennis');
const leaving = (problem, ...rules) => ({
  ...problem,
  options: Object.fromEntries(Object.entries(problem.options).filter(([key]) => !rules.includes(key))),
});
const at = (step, label, column) => ({ step, class: label, column });
const marksOf = (problem, pairs) =>
  bayes.check(
    problem,
    pairs.map(([address, answer]) => ({ ...address, answer })),
  );
const briefs = (problem, pairs) => [...marksOf(problem, pairs)].map(brief);

const fever = {
  kind: 'classify',
  table: { t: [36.4, 36.6, 36.8, 36.5, 37.6, 38.1, 37.2, 38.4], y: [...'mmmmffff'] },
  options: { target: 'y', preset: 'textbook' },
  query: { t: 37 },
};
const clues = {
  kind: 'given',
  priors: { A: '1/2', B: '1/2' },
  likelihoods: { p: { A: 0.7, B: 0.2 }, q: { A: 0.6, B: 0.15 } },
  query: { p: true, q: true },
};
const counts = estimating([20, 22], { family: 'poisson', prior: { family: 'gamma', shape: 2, rate: 1 } });

describe('correct means close to the truth', () => {
  test.each([
    ...['0.95', '0.948', '0.11', '0.38'].map((typed) => [typed, 'wrong', fever, at('posterior', 'm')]),
    ['0.32', 'correct', fever, at('posterior', 'm')],
    ...['0.91', '0.95'].map((typed) => [typed, 'wrong', clues, at('posterior', 'A')]),
    ...['14/15 (0.933)', 'about 93%', '约 0.93', '14/15 ≈ 0.9', '0.21/0.225 = 0.933'].map((typed) => [
      typed,
      'correct',
      clues,
      at('posterior', 'A'),
    ]),
    ...['42/3 = 14', '14', '44/3 = 14', '42/3 = 14.7'].map((typed) => [typed, 'wrong', counts, at('posteriorMean')]),
    ...['15', '14.6', '44/3 = 14.7'].map((typed) => [typed, 'correct', counts, at('posteriorMean')]),
  ])('%s is %s', (typed, verdict, problem, address) => {
    expect(markOf(problem, address, typed).verdict).toBe(verdict);
  });

  test('a line whose sides differ says so', () => {
    expect(markOf(counts, at('posteriorMean'), '44/3 = 41.7').cause).toBe('unequal-sides');
  });

  // With the mean 36.6 and the deviation 0.17 the density is 0.1473, where the exact ones give 0.1056.
  test('early rounding is carried where it is written down, and named where it is not', () => {
    const parameter = (name) => ({ ...at('parameter', 'm', 't'), parameter: name });
    const density = [at('likelihood', 'm'), '0.1473'];
    expect(briefs(fever, [density])).toEqual(['wrong early-rounding']);
    expect(briefs(fever, [[parameter('mean'), '36.6'], [parameter('standardDeviation'), '0.17'], density])).toEqual([
      'correct',
      'correct',
      'carried early-rounding',
    ]);
  });

  test('strict rounding accepts only what is shown', () => {
    const strict = { ...book('mushroom'), rounding: 'strict' };
    const score = at('score', 'Yes');
    expect(brief(markOf(book('mushroom'), score, '0.0862'))).toBe('correct rounded-steps');
    expect(brief(markOf(strict, score, '0.0862'))).toBe('wrong early-rounding');
    expect(markOf(strict, score, '0.6 × 0.66 × 0.66 × 0.33 = 0.0862').verdict).toBe('correct');
    expect(markOf(strict, score, '0.089').verdict).toBe('correct');
    expect(failure(() => bayes.solve({ ...strict, rounding: 'strcit' })).message).toContain('problem.rounding');
  });

  test('the MLE among hypotheses is one of them', () => {
    const prior = { family: 'hypotheses', values: ['1/6', 0.1, 0.3], probabilities: [0.9, 0.09, 0.01] };
    const problem = estimating({ successes: 3, failures: 0 }, { family: 'bernoulli', prior });
    expect(['0.3', '1', '1/6'].map((typed) => brief(markOf(problem, at('mle'), typed)))).toEqual([
      'correct',
      'wrong',
      'wrong mle-against-map',
    ]);
  });
});

const slipped = [
  [at('likelihood', 'Yes', 'Outlook'), '2/14'],
  [at('score', 'No'), '0.0206'],
  [at('score', 'Yes'), '0.0034'],
  [at('posterior', 'No'), '0.858'],
];

describe("a student's own slip comes first", () => {
  test('what follows from it is carried', () => {
    expect(briefs(tennis, [...slipped, [at('evidence'), '0.0240']])).toEqual([
      'wrong divided-by-all-rows',
      'correct',
      'carried',
      'carried',
      'carried',
    ]);
  });

  test('a wrong evidence costs its mark', () => {
    const pairs = [[at('evidence'), '0.024'], slipped[3], [at('posterior', 'Yes'), '0.142']];
    expect([...marksOf(tennis, pairs)].map(({ verdict }) => verdict)).toEqual(['wrong', 'carried', 'carried']);
  });

  test('the digits left in a calculator are allowed for, and no more', () => {
    const after = (typed) =>
      briefs(tennis, [
        [at('product', 'Yes'), '0.0123'],
        [at('score', 'Yes'), typed],
      ])[1];
    // 0.01234 × 9/14, and 0.0126 × 9/14
    expect([after('0.007933'), after('0.008100')]).toEqual(['carried', 'wrong']);
  });
});

describe('one student follows one set of conventions', () => {
  const open = leaving(tennis, 'alpha');

  test('a slip under an open convention is named, and costs one mark', () => {
    expect(briefs(open, slipped)).toEqual([
      'wrong divided-by-all-rows',
      'convention no-smoothing',
      'carried',
      'carried',
    ]);
    expect(marksOf(open, slipped).score).toBe(3);
  });

  test.each([
    ['tan-loan-married', [at('likelihood', 'No', 'Income'), '0.0072'], [at('product', 'No'), '0.0024']],
    ['wikipedia-person', [at('score', 'male'), '6.1984e-9'], [at('score', 'female'), '5.3778e-4']],
  ])('%s is right under n − 1', (name, ...pairs) => {
    const marks = marksOf(leaving(book(name), 'variance'), pairs);
    expect([marks.score, ...marks.map(brief)]).toEqual([2, ...Array(2).fill('convention unbiased-variance')]);
  });

  test('a label alone is no evidence, and nor are two digits', () => {
    const documents = withOptions(book('manning-13-1-multinomial'), { columns: { text: 'text' } });
    expect(markOf(documents, at('label'), 'not-China')).toMatchObject({ verdict: 'wrong', score: 0 });
    expect(
      marksOf(documents, [
        [at('label'), 'not-China'],
        [at('score', 'China'), '0.005184'],
      ]).score,
    ).toBe(2);
    expect(markOf(open, at('score', 'No'), '0.021')).toMatchObject({ verdict: 'convention', score: 0 });
    expect(markOf(open, at('score', 'No'), '0.0206').score).toBe(1);
  });

  test('an answer under a second set costs a mark', () => {
    const factors = (...typed) =>
      ['Outlook', 'Temperature', 'Wind'].map((column, i) => [at('likelihood', 'No', column), typed[i]]);
    expect([...marksOf(open, factors('3/5', '1/5', '4/7'))].map(({ score }) => score)).toEqual([1, 1, 0]);
    expect([...marksOf(open, factors('4/8', '2/8', '3/5'))].map(({ score }) => score)).toEqual([1, 1, 0]);
  });

  test('a question in a new assignment states all its rules, and one that was handed out keeps its own', () => {
    const documents = withOptions(leaving(book('manning-13-1-multinomial'), 'alpha'), { columns: { text: 'text' } });
    const draft = {
      questions: [open, fever, documents, estimating([2, 5], { family: 'geometric' })].map((problem) => ({ problem })),
    };
    const [table, , text, geometric] = bayes.openAssignment(bayes.createAssignment(draft)).questions;
    expect(table.text).toContain('Laplace smoothing');
    expect(text.text).toContain('multinomial');
    expect(markOf(table.problem, at('score', 'No'), '18/875').score).toBe(0);
    expect(markOf(text.problem, at('score', 'China'), '81/15625').score).toBe(0);
    expect(markOf(geometric.problem, at('mle'), '2/9').score).toBe(0);

    const old = bayes.createAssignment({ format: 'bayeskit-assignment', version: 1, ...draft });
    expect(old.questions).toEqual(draft.questions);
    expect(bayes.createAssignment(fixture('assignment-v1')).id).toBe(fixture('assignment-v1').id);
  });
});

describe('causes', () => {
  test('one that fits two digits is only a possibility', () => {
    const mark = markOf(book('zhou-watermelon-3'), at('score', '是'), '0.038');
    expect(mark).toMatchObject({ verdict: 'wrong', tentative: true, message: expect.stringContaining('possibility') });
    expect(markOf(tennis, slipped[0][0], '2/14')).not.toHaveProperty('tentative');
  });

  const table = { x: [...'abbbab'], y: [...'AAAABB'] };
  const loss = { A: { B: 1 }, B: { A: 6 } };
  const coin = { family: 'bernoulli', prior: { family: 'beta', alpha: 2, beta: 3 } };
  test.each([
    [
      'alpha-added-once',
      { kind: 'classify', table, options: { target: 'y', alpha: 2 }, query: { x: 'a' } },
      at('likelihood', 'A'),
      '(1+2)/(4+2)',
    ],
    ['likelihood-as-posterior', clues, at('posterior', 'A'), '21/50'],
    ['loss-transposed', { ...clues, loss }, at('risk', 'A'), '6/15'],
    [
      'exponent-as-parameter',
      estimating({ successes: 7, failures: 3 }, coin),
      { step: 'posteriorParameter', parameter: 'alpha' },
      '2 + 7 - 1',
    ],
  ])('%s is named', (cause, problem, address, typed) => {
    expect(brief(markOf(problem, address, typed))).toBe(`wrong ${cause}`);
  });
});

describe('a label inside a phrase', () => {
  const choosing = (right, other) => ({
    kind: 'given',
    priors: { [right]: 0.9, [other]: 0.1 },
    likelihoods: { x: { [right]: 0.5, [other]: 0.5 } },
    query: { x: true },
  });
  const verdictOf = (classes, typed) => markOf(choosing(...classes), at('label'), typed).verdict;

  test.each([
    [
      ['ω1', 'ω2'],
      ['x∈ω1', 'ω₁', 'w1', String.raw`x \in \omega_1`, 'x属于ω1类'],
      ['ω₂', 'w2'],
      ['x∉ω1', 'ω3'],
    ],
    [['0', '1'], ['label 0', 'class 0.', 'ŷ = 0', '第0类'], ['label 1'], ['0 or 1', 'y != 0', 'label 10']],
    [
      ['ham', 'spam'],
      ['It is ham', 'This email is ham, not spam.', 'Since 0.3 > 0.2, predict ham', 'ham (0.9 > 0.1)', '"ham"'],
      ['It is spam because it says ham', 'ham, spam'],
      ['not ham', "it isn't ham", 'It cannot be ham', 'ham or spam', 'anything but ham', 'It is ham, not ham', 'sham'],
    ],
    [
      ['坦克', '灌木'],
      ['判为坦克', '因此，该目标是坦克。', '是坦克，不是灌木'],
      ['判为灌木'],
      ['不是坦克', '不应判为坦克'],
    ],
    [['not spam', 'spam'], ['It is not spam'], ['It is spam'], []],
    [['否', '是'], ['预测结果是否', '好瓜：否'], ['答案为是'], []],
  ])('among %j', (classes, right, wrong, unreadable) => {
    for (const [verdict, phrases] of Object.entries({ correct: right, wrong, unreadable })) {
      for (const typed of phrases) expect(verdictOf(classes, typed), typed).toBe(verdict);
    }
  });

  test('a class called none is told from no class', () => {
    const table = { a: [...'xy'], b: [...'pq'], lenses: ['none', 'soft'] };
    const problem = (b) => ({ kind: 'classify', table, options: { target: 'lenses', alpha: 0 }, query: { a: 'x', b } });
    const step = bayes.solve(problem('q')).steps.at(-1);
    expect([step.none, step.answer]).toEqual(['no class', 'no class']);
    const verdicts = (b) => ['none', 'no class'].map((typed) => markOf(problem(b), at('label'), typed).verdict);
    expect([verdicts('p'), verdicts('q')]).toEqual([
      ['correct', 'wrong'],
      ['wrong', 'correct'],
    ]);
  });
});

describe('the problem is the one that was typed', () => {
  const asking = (Outlook) => ({ ...tennis, query: { ...tennis.query, Outlook } });

  test('case makes no other value or class', () => {
    expect(markOf(asking('sunny'), at('score', 'No'), '18/875').verdict).toBe('correct');
    const table = tennis.table.map((row, i) => (i === 2 ? { ...row, PlayTennis: 'yes' } : row));
    expect(markOf({ ...tennis, table }, at('prior', 'Yes'), '9/14').verdict).toBe('correct');
    expect(bayes.solve(asking('sunny')).question.notes).toEqual([]);
  });

  test('a value that matches nothing is pointed out with the question', () => {
    expect(bayes.solve(asking('Suny')).question.text).toMatch(/No training row has Suny.*Did you mean "Sunny"/);
    expect(bayes.check(asking('Suny'), []).notes).toMatchObject([{ column: 'Outlook' }]);
    const test = (value) => ({
      kind: 'given',
      priors: { ill: 0.1, well: 0.9 },
      likelihoods: { test: { ill: { positive: 0.8 }, well: { positive: 0.1 } } },
      query: { test: value },
    });
    expect(bayes.solve(test('pos')).question.text).toContain('"pos" is not among the values given for test (positive)');
    expect(bayes.solve(test('Positive')).question.notes).toEqual([]);
  });

  test('Chinese documents whose words are parted are counted by word', () => {
    const table = {
      编号: [1, 2, 3, 4],
      文本: ['中国 北京 中国', '中国 中国 上海', '中国 澳门', '东京 日本 中国'],
      类别: ['是', '是', '是', '否'],
    };
    const problem = {
      kind: 'classify',
      table,
      options: { target: '类别' },
      query: { 文本: '中国 中国 中国 东京 日本' },
    };
    expect(markOf(problem, at('score', '是'), '3/4 × (3/7)^3 × (1/14)^2').verdict).toBe('correct');
  });
});
