import { expect, test } from 'vitest';
import { bayes, failure, fixture } from './homework-cases.js';
import { mistakesFor, work } from './homework-reference.js';

const themes = [
  'categorical',
  'zero-frequency',
  'smoothing',
  'mixed',
  'tables',
  'text',
  'bernoulli-text',
  'mle',
  'map',
  'derivation',
];
const problems = Array.from({ length: 1000 }, (_, seed) => {
  const theme = themes[seed % themes.length];
  return { seed, theme, problem: bayes.generate({ seed, theme }) };
});

let state = 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const isClose = (left, right, relative) => Math.abs(left - right) <= relative * Math.abs(right);

test('every right answer to 1,000 generated problems passes, in each form that is shown', () => {
  for (const { seed, problem } of problems) {
    const { steps } = bayes.solve(problem);
    const decimals = steps.filter((step) => step.decimal).map((step) => ({ ...step, answer: step.decimal }));
    const independent = work(problem).map(({ right, ...address }) => ({
      ...address,
      answer: right.toPrecision(2 + (seed % 4)),
    }));
    for (const answers of [steps, decimals, independent]) {
      expect(
        bayes.check(problem, answers).filter((mark) => mark.verdict !== 'correct'),
        `seed ${seed}`,
      ).toEqual([]);
    }
  }
});

test('at least 95% of injected mistakes that change the answer are named', ({ task }) => {
  let injected = 0;
  const missed = [];
  for (const { seed, theme, problem } of problems) {
    work(problem).forEach(({ right, ...address }, position) => {
      const slips = mistakesFor(theme, problem)
        .map((mistake) => ({ mistake, value: work(problem, mistake)[position].right }))
        .filter(({ value }) => Number.isFinite(value) && !isClose(value, right, 1e-9));
      const marks = bayes.check(
        problem,
        slips.map(({ value }) => ({ ...address, answer: value.toPrecision(4) })),
      );
      injected += slips.length;
      marks.forEach(({ cause, causes = [cause] }, i) => {
        if (!causes.includes(slips[i].mistake))
          missed.push(`${seed} ${theme} ${address.step} ${slips[i].mistake} ${cause}`);
      });
    });
  }
  Object.assign(task.meta, { injected, missed });
  expect(injected).toBeGreaterThan(8000);
  expect(missed.length / injected).toBeLessThan(0.05);
});

test('under 1% of random wrong answers are accepted, even among those of the right size', ({ task }) => {
  let [tried, accepted, named] = [0, 0, 0];
  for (const { problem } of problems) {
    for (const { right, ...address } of work(problem)) {
      const top = address.step === 'posterior' || right === 0 ? 1 : 3 * right;
      const typed = [2, 3, 4].map((digits) => (random() * top).toPrecision(digits));
      // What is within one unit of its last digit is no wrong answer.
      const wrong = typed.filter((text, i) => Math.abs(text - right) >= 10 ** (Math.floor(Math.log10(text)) - 1 - i));
      const marks = bayes.check(
        problem,
        wrong.map((answer) => ({ ...address, answer })),
      );
      tried += marks.outOf;
      accepted += marks.score;
      named += marks.filter((mark) => mark.score === 0 && mark.cause).length;
    }
  }
  Object.assign(task.meta, { tried, accepted, named });
  expect(tried).toBeGreaterThan(4000);
  expect(accepted / tried).toBeLessThan(0.01);
  expect(named / tried).toBeLessThan(0.1);
});

test('each theme has what it promises, in small fractions', () => {
  for (const { theme, problem } of problems.slice(0, 100)) {
    const factors = bayes.solve(problem).steps.filter((step) => step.count !== undefined);
    expect(factors.every((step) => step.total <= 20)).toBe(true);
    const zeros = { categorical: 0, mixed: 0, 'zero-frequency': 1, smoothing: 1 }[theme];
    expect(factors.filter((step) => step.count === 0 && zeros !== undefined)).toHaveLength(zeros ?? 0);
  }
});

test('variants share their steps and differ in their numbers, and a language changes only names', () => {
  for (const theme of themes) {
    const [ann, bo] = ['Ann', 'Bo'].map((variant) => bayes.generate({ seed: 'week 3', theme, variant }));
    const keys = (problem) =>
      bayes
        .solve(problem)
        .steps.map((step) => step.key)
        .sort();
    const figures = (problem) =>
      bayes
        .solve(problem)
        .steps.map((step) => step.decimal)
        .sort();
    expect(keys(ann)).toEqual(keys(bo));
    expect(ann).not.toEqual(bo);
    expect(figures(bayes.generate({ seed: 'week 3', theme, variant: 'Ann', language: 'zh' }))).toEqual(figures(ann));
  }
});

test('a seed gives what it always gave, since stored assignments rely on that', () => {
  for (const { options, problem } of fixture('generated-v1')) expect(bayes.generate(options)).toEqual(problem);
});

test('generate refuses what it cannot use', () => {
  expect(failure(() => bayes.generate({})).code).toBe('missing-option');
  expect(failure(() => bayes.generate({ seed: NaN })).code).toBe('invalid-option');
  expect(failure(() => bayes.generate({ seed: 1, theme: 'zero' })).message).toContain('zero-frequency');
  expect(failure(() => bayes.generate({ seed: 1, them: 'text' })).message).toContain('"theme"');
});
