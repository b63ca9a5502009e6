import { describe, expect, test } from 'vitest';
import { bayes, book, brief, markOf, textbook } from './homework-cases.js';

const stepNames = {
  priors: 'prior',
  likelihood: 'product',
  scores: 'score',
  logScores: 'logScore',
  posteriorParams: 'posteriorParameter',
};
const parameterNames = { a: 'min', b: 'max' };

/** The figures of a case's `printed` or `expected`, as answers. */
function answersIn(figures, problem) {
  return Object.entries(figures).flatMap(([name, figure]) => {
    const step = stepNames[name] ?? name;
    if (figure === null || name === 'best') return [];
    if (typeof figure === 'string') return { step, answer: figure };
    return Object.entries(figure).flatMap(([key, answer]) => {
      if (problem.kind === 'estimate') return { step, parameter: parameterNames[key] ?? key, answer };
      if (name !== 'conditionals') return { step, class: key, answer };
      const field = problem.options.columns.text ? 'value' : 'column';
      return Object.entries(answer).map(([inner, cell]) => ({
        step: 'likelihood',
        class: key,
        [field]: inner,
        answer: cell,
      }));
    });
  });
}

const place = (answer) => [answer.step, answer.class, answer.column].filter(Boolean).join(' ');

// Every other printed figure is right.
const errata = {
  patients: { 'posterior 感冒': 'wrong' },
  'tan-loan-all-zero': { 'likelihood No Income': 'convention' },
  'witten-weather-numeric': {
    'likelihood no temperature': 'wrong',
    'score no': 'carried',
    'posterior yes': 'carried',
    'posterior no': 'carried',
  },
  'zhou-watermelon-3': { 'likelihood 是 脐部': 'wrong', 'score 是': 'wrong' },
};

describe.each(textbook)('$name', ({ name, problem, expected, printed = {} }) => {
  test('the solution has the expected values', () => {
    const { steps } = bayes.solve(problem);
    for (const { answer, ...address } of answersIn(expected, problem)) {
      const { quantity } = steps.find((step) => Object.entries(address).every(([key, value]) => step[key] === value));
      const isExact = typeof answer === 'string';
      expect(isExact ? quantity.exact : quantity.value.toPrecision(10)).toBe(isExact ? answer : answer.toPrecision(10));
    }
    expect(bayes.check(problem, steps).score).toBe(steps.length);
  });

  test('every part of the working passes as an answer, though it shows rounded figures', () => {
    for (const step of bayes.solve(problem).steps) {
      const parts = step.working.text.split(/ [=≈] /);
      // An estimate's working starts with its formula in letters.
      for (const part of parts.slice(problem.kind === 'estimate' && parts.length > 1 ? 1 : 0)) {
        expect(markOf(problem, step, part).verdict, `${step.key}: ${part}`).toBe('correct');
      }
    }
  });

  test('the printed figures are accepted, and the errata caught', () => {
    const answers = answersIn(printed, problem);
    const marks = bayes.check(problem, answers);
    const faults = answers
      .map((answer, i) => [place(answer), marks[i].verdict])
      .filter(([, verdict]) => verdict !== 'correct');
    expect(Object.fromEntries(faults)).toEqual(errata[name] ?? {});
    // Alone, a figure has no earlier answer to lean on.
    for (const answer of answers) {
      expect(bayes.check(problem, [answer])[0].verdict === 'correct', place(answer)).toBe(
        !errata[name]?.[place(answer)],
      );
    }
  });
});

test('the errata that have a name get it', () => {
  expect(brief(markOf(book('patients'), { step: 'posterior', class: '感冒' }, '0.66'))).toBe(
    'wrong evidence-from-marginals',
  );
  const slip = markOf(book('zhou-watermelon-3'), { step: 'likelihood', class: '是', column: '脐部' }, '6/8');
  expect(brief(slip)).toBe('wrong count-off-by-one');
});

test('a final figure leads to the conventions that reproduce it', () => {
  const found = bayes.findConventions(book('lihang-4-1'), { step: 'score', class: '-1', answer: '28/459' });
  expect(found.map((each) => each.causes)).toEqual([['laplace-smoothing', 'smoothed-prior']]);
  expect(found[0].presets).toEqual(['lihang', 'zhou', 'weka']);
  expect(bayes.findConventions(book('cs109-gamma-poisson'), { step: 'map', answer: '3' })[0].causes).toEqual([
    'posterior-mean',
  ]);
  const again = bayes.solve({ ...book('lihang-4-1'), options: found[0].options });
  expect(again.steps.find((step) => step.key === 'score -1').answer).toBe('28/459');

  const { table, query } = book('wikipedia-person');
  const columns = { height: 'gaussian', weight: 'gaussian', footSize: 'gaussian' };
  const person = { kind: 'classify', table, query, options: { target: 'sex', columns } };
  expect(bayes.findConventions(person, { step: 'score', class: 'male', answer: '6.1984e-9' })[0]).toMatchObject({
    causes: ['unbiased-variance'],
    rounded: true,
  });
  expect(
    bayes.findConventions(book('mushroom'), { step: 'posterior', class: 'Yes', answer: '0.64' })[0].causes,
  ).toEqual([]);
  expect(bayes.findConventions(book('mushroom'), { step: 'posterior', class: 'Yes', answer: '0.123' })).toEqual([]);
});
