import { expect, test } from 'vitest';
import { bayes, codes, failure, fitted, parametersOf, posteriors, queryOf, reloaded, rowsOf } from './helpers.js';

test('an unseen value is skipped, with a note', () => {
  const model = fitted({ A: ['red'], B: ['blue'] });
  expect(posteriors(model, { x: 'green' })).toEqual(['1/2', '1/2']);
  expect(codes(model.explain({ x: 'green' }).notes)).toContain('unseen-skipped');
});

test('a zero variance is replaced, with a note', () => {
  const model = fitted(
    {
      A: [
        [1, 0],
        [1, 1],
      ],
      B: [
        [5, 10],
        [6, 11],
      ],
    },
    'gaussian',
  );
  expect(model.predict(queryOf([1, 0.5]))).toBe('A');
  expect(model.notes).toMatchObject([{ code: 'zero-variance', column: 'x0', classes: ['A'] }]);
  // Pooled within-class variance (0 + 1/2) / 4, over N_c + 1 = 3.
  expect(parametersOf(model).variance.exact).toBe('1/24');
});

test('every column counts, not only the first two', () => {
  const model = fitted(
    {
      A: [
        [0, 0, 0],
        [1, 1, 1],
      ],
      B: [
        [0, 0, 10],
        [1, 1, 11],
      ],
    },
    'gaussian',
  );
  expect(model.predict(queryOf([0.5, 0.5, 10.5]))).toBe('B');
});

test('a wide column does not blur a narrow one', () => {
  const model = fitted(
    {
      A: [
        [0, 0.1],
        [1e6, 0.2],
      ],
      B: [
        [0, 0.8],
        [1e6, 0.9],
      ],
    },
    'gaussian',
  );
  expect(model.predictProba(queryOf([0, 0.15])).A).toBeGreaterThan(0.999);
});

test('a large mean does not cancel the variance', () => {
  const values = [1e9 + 1, 1e9 + 2, 1e9 + 3];
  expect(parametersOf(fitted({ A: values }, 'gaussian')).variance.exact).toBe('2/3');
  expect(parametersOf(fitted({ A: Array(2000).fill(values).flat() }, 'gaussian')).variance.value).toBeCloseTo(
    2 / 3,
    14,
  );
});

test('an update whose rows have no variance of their own', () => {
  const model = fitted({ A: [0, 10] }, 'gaussian').update(rowsOf({ A: [5, 5] }));
  expect(parametersOf(model)).toMatchObject({ mean: { exact: '5' }, variance: { exact: '25/2' } });
});

test('forgetting an outlier keeps the variance, or is refused', () => {
  const outlier = rowsOf({ A: [1e9] });
  expect(parametersOf(fitted({ A: [1, 2, 3, 1e9] }, 'gaussian').forget(outlier)).variance.exact).toBe('2/3');
  const large = fitted({ A: [1, 2, 3, 1e9], B: Array.from({ length: 2000 }, (_, i) => i % 7) }, 'gaussian');
  const before = JSON.stringify(large);
  expect(failure(() => large.forget(outlier)).code).toBe('precision-lost');
  expect(JSON.stringify(large)).toBe(before);
});

test.each([[0], [2000]])('a variance that is only rounding error is zero, beside %i other rows', (others) => {
  const B = [1, 2, ...Array.from({ length: others }, (_, i) => i % 3)];
  const forgotten = (A) => fitted({ A, B }, 'gaussian').forget(rowsOf({ A: [0.7] }));
  const same = fitted({ A: [0.1, 0.1, 0.3 - 0.2], B }, 'gaussian');
  for (const model of [
    fitted({ A: [0.1, 0.1, 0.1], B }, 'gaussian'),
    same,
    forgotten([0.1, 0.1, 0.7]),
    forgotten([0.7, 0.1, 0.1]),
  ]) {
    expect(codes(model.notes)).toContain('zero-variance');
    expect(parametersOf(model).variance.value).toBeGreaterThan(1e-3);
  }
});

test('scores that are equal on paper tie', () => {
  const model = fitted({ A: ['x', 'y', 'y'], B: ['x', 'y'] }, undefined, { alpha: 0 });
  const { classes, best } = model.explain({ x: 'x' });
  expect(classes.map(({ score }) => score.exact)).toEqual(['1/5', '1/5']);
  expect(best).toEqual(['A', 'B']);
  expect(model.predict({ x: 'x' })).toBe('A');
  expect(model.predictAll([{ x: 'x' }, { x: 'x' }])).toEqual({
    labels: ['A', 'A'],
    probabilities: new Float64Array(4).fill(0.5),
    notes: [],
  });
});

test('one class has probability 1, with a note', () => {
  const model = fitted({ A: ['red', 'blue'] });
  expect(model.predictProba({ x: 'red' })).toEqual({ A: 1 });
  expect(codes(model.notes)).toEqual(['one-class']);
});

test('when every score is zero there is no label', () => {
  const model = fitted({ A: [['x', 'p']], B: [['y', 'q']] }, undefined, { alpha: 0 });
  const query = queryOf(['x', 'q']);
  expect([model.predict(query), model.predictProba(query)]).toEqual([null, null]);
  expect(model.predictAll([query])).toEqual({ labels: [null], probabilities: new Float64Array(2), notes: [] });
  const { best, classes, notes } = model.explain(query);
  expect([best, classes[0].posterior]).toEqual([[], null]);
  expect(notes).toMatchObject([
    { code: 'zero-factor', class: 'A', column: 'x1' },
    { code: 'zero-factor', class: 'B', column: 'x0' },
    { code: 'all-scores-zero' },
  ]);
});

test.each([
  [1, 0],
  [true, false],
  [true, 0],
  ['yes', 'no'],
])('a Bernoulli column that has only seen %s keeps K = 2', (seen, asked) => {
  expect(posteriors(fitted({ A: [seen, seen], B: [seen] }, 'bernoulli'), { x: asked })[0]).toBe('3/5');
});

test.each([[null], [undefined], [NaN], [''], ['?'], [' NA ']])(
  'the missing cell %j is left out of its column only',
  (gap) => {
    const [A] = fitted({ A: ['red', 'red', gap, 'blue'], B: ['blue'] }).explain({ x: 'red' }).classes;
    expect([A.factors[0].exact, A.prior.exact]).toEqual(['3/5', '4/5']);
  },
);

test('a long document does not underflow', () => {
  const document = Array.from({ length: 1200 }, (_, i) => `word${i}`).join(' ');
  const model = fitted({ A: ['something else'], B: [document] }, 'text');
  const { A, B } = model.predictProba(document);
  expect(model.predict(document)).toBe('B');
  expect(A + B).toBeCloseTo(1, 14);
  const { classes, notes } = model.explain(document);
  expect(classes[1].score.log).toBeCloseTo(Math.log(0.5) + 1200 * Math.log(2 / 2402), 8);
  expect(codes(notes)).toContain('fractions-too-long');
});

test.each(['constructor', '__proto__'])('%s is an ordinary word, label and column name', (name) => {
  const rows = [
    Object.fromEntries([
      [name, `${name} class`],
      ['y', name],
    ]),
    Object.fromEntries([
      [name, 'apple pie'],
      ['y', 'food'],
    ]),
    { y: 'food' },
    { y: name },
  ];
  const model = bayes.fit(rows, { target: 'y' });
  for (const each of [model, reloaded(model)]) {
    expect(Object.entries(each.predictProba(name))).toEqual([
      [name, expect.closeTo(2 / 3, 14)],
      ['food', expect.closeTo(1 / 3, 14)],
    ]);
  }
});

test('Chinese needs no spaces', () => {
  expect(fitted({ sport: ['足球比赛'], food: ['米饭面条'] }).predict('米饭')).toBe('food');
});

test('tokeniser options are saved', () => {
  const text = { family: 'text', lowercase: false, ngrams: 2, stopWords: ['the'] };
  const model = fitted({ A: ['Not good at all', 'the end'], B: ['good the film', 'not bad'] }, text);
  const query = 'Not the good film';
  expect(reloaded(model).predictProba(query)).toEqual(model.predictProba(query));
  expect(
    reloaded(model)
      .explain(query)
      .classes[0].factors.map(({ level }) => level),
  ).toEqual(['Not', 'good', 'film', 'Not good', 'good film']);
});

test('a model follows its vocabulary, not documents × vocabulary', () => {
  const count = 50_000;
  const table = {
    x: Array.from({ length: count }, (_, i) => `w${i}`),
    y: Array.from({ length: count }, (_, i) => i % 2),
  };
  const model = bayes.fit(table, { target: 'y', columns: { x: 'text' } });
  expect(JSON.stringify(model).length).toBeLessThan(25 * count);
  expect(model.predict('w49999')).toBe(1);
});

test.each([
  ['a value that the class never had', { x0: 'blue', x1: 1, y: 'A' }],
  ['a new value', { x0: 'green', x1: 1, y: 'A' }],
  ['a new class', { x0: 'red', x1: 1, y: 'C' }],
  ['a missing cell where there was none', { x1: 1, y: 'A' }],
  ['a number that leaves a negative variance', { x0: 'red', x1: 50, y: 'A' }],
])('forgetting %s is refused, and nothing changes', (_, row) => {
  const rows = rowsOf({
    A: [
      ['red', 1],
      ['red', 2],
      ['red', 4],
    ],
    B: [
      ['blue', 5],
      ['blue', 6],
    ],
  });
  const model = bayes.fit(rows, { target: 'y', columns: { x1: 'gaussian' } });
  const before = JSON.stringify(model);
  expect(failure(() => model.forget([row])).code).toBe('never-learnt');
  expect(JSON.stringify(model)).toBe(before);
  expect(model.classes).toEqual(['A', 'B']);
});
