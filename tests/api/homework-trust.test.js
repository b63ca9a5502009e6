// What a mark promises, over seeded problems with their rules both stated and open.
import { expect, test } from 'vitest';
import { bayes } from './homework-cases.js';
import { caseOf } from './homework-sheets.js';

// BAYESKIT_THOROUGH=1 sweeps every problem, which takes about half an hour.
const cases = Array.from({ length: 1000 }, (_, seed) => caseOf(seed));
const swept = cases.filter(({ seed }) => process.env.BAYESKIT_THOROUGH || seed % 101 === 0);

const typed = (steps, digits) => steps.map(({ address, value }) => ({ ...address, answer: value.toPrecision(digits) }));
const leeway = ({ value, isProbability }) => 0.05 * (isProbability ? Math.min(value, 1 - value) : value);
const movesFar = (step, value) => Math.abs(value - step.value) > 0.05 * step.value;
const slipsOf = (steps) =>
  steps.flatMap((step, position) =>
    Object.entries(step.slips).flatMap(([cause, value]) =>
      value > 0 && movesFar(step, value) ? { position, cause } : [],
    ),
  );

test('no answer of two or three digits is correct unless it is close', { timeout: 3_600_000 }, () => {
  for (const { seed, dice, problem, sheet, isOpen } of swept) {
    const step = dice.pick([dice.pick(sheet()), sheet().at(-1)]);
    // The independent working is of the student's conventions, and an open problem's truth is of the defaults.
    if (isOpen) step.value = bayes.solve(problem).steps.find(isAt(step.address)).quantity.value;
    const power = Math.floor(Math.log10(step.value));
    const figures = Array.from({ length: 990 }, (_, i) => [i + 10, 10 ** (power - (i < 90 ? 1 : 2))]);
    const answers = figures.map(([whole, unit]) => (whole * unit).toExponential(whole < 100 ? 1 : 2));
    const marks = bayes.check(
      problem,
      answers.map((answer) => ({ ...step.address, answer })),
    );
    const faults = figures.filter(([whole, unit], i) => {
      const dropped = step.value / unit - whole;
      const isShortened = dropped > -0.5001 && dropped < (unit === 1 ? 0.5001 : 1);
      const isClose = Math.abs(whole * unit - step.value) <= leeway(step) * (1 + 1e-9);
      return ['correct', 'carried'].includes(marks[i].verdict) && !isShortened && !isClose;
    });
    expect(faults, `seed ${seed}`).toEqual([]);
  }
});

const isAt = (address) => (step) => Object.entries(address).every(([key, value]) => step[key] === value);

test('every right sheet earns every mark, whichever conventions it keeps to', () => {
  for (const { seed, problem, sheet } of cases) {
    const marks = bayes.check(problem, typed(sheet(), 3 + (seed % 3)));
    expect(marks.score, `seed ${seed}`).toBe(marks.outOf);
  }
});

test('a sheet with one slip loses one mark, and the slip is named', () => {
  const [miscounted, unnamed] = [[], []];
  for (const { seed, dice, problem, sheet } of cases) {
    const slip = dice.pick(slipsOf(sheet()));
    const marks = bayes.check(problem, typed(sheet(slip), 3 + (seed % 3)));
    const { score, cause, causes = [cause] } = marks[slip.position];
    if (marks.outOf - marks.score !== 1 || score !== 0) miscounted.push(`${seed} ${slip.position} ${slip.cause}`);
    if (!causes.includes(slip.cause)) unnamed.push(`${seed} ${slip.position} ${slip.cause}`);
  }
  expect(miscounted).toEqual([]);
  expect(unnamed.length / cases.length).toBeLessThan(0.05);
});

/** What the step comes to under each course's rules. A mistake that gives one of these cannot be told from it. */
function conventionalValues(problem, address) {
  const models = problem.query.text ? ['multinomial', 'bernoulli', 'binary'] : [undefined];
  const smoothings = [{ alpha: 0 }, { alpha: 1 }, { alpha: 1, classAlpha: 1 }];
  return smoothings.flatMap((smoothing) =>
    models.map((model) => {
      const options = {
        ...problem.options,
        ...smoothing,
        ...(model && { columns: { text: { family: 'text', model } } }),
      };
      return bayes.fit(problem.table, options).predictProba(problem.query)?.[address.class];
    }),
  );
}

test('a mistake that moves a lone answer far earns nothing, or under open rules almost never', () => {
  const tally = { stated: { tried: 0, earned: [] }, open: { tried: 0, earned: [] } };
  for (const { seed, dice, problem, sheet, isOpen } of cases) {
    const right = sheet();
    const slips = slipsOf(right);
    for (const slip of Array.from({ length: 4 }, () => dice.pick(slips))) {
      const last = sheet(slip).at(-1);
      if (!movesFar(right.at(-1), last.value)) continue;
      if (isOpen && conventionalValues(problem, last.address).some((value) => Math.abs(value / last.value - 1) < 1e-9))
        continue;
      const own = tally[isOpen ? 'open' : 'stated'];
      own.tried += 1;
      const [mark] = bayes.check(problem, typed([last], 4));
      if (mark.score > 0)
        own.earned.push(
          `${seed} ${slip.position} ${slip.cause} ${last.value} ${mark.verdict} ${mark.causes ?? mark.cause}`,
        );
    }
  }
  expect(tally.stated.earned).toEqual([]);
  expect(tally.open.earned.length / tally.open.tried).toBeLessThan(0.005);
});
