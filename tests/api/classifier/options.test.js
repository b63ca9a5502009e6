import { describe, expect, test } from 'vitest';
import { bayes, codes, failure, fitted, posteriors, queryOf, reloaded, rowsOf } from './helpers.js';

const COLOURS = { A: ['red', 'red', 'blue'], B: ['green'] };

test('smoothing and priors', () => {
  const ask = (options) => posteriors(fitted(COLOURS, undefined, options), { x: 'red' })[0];
  expect(ask({})).toBe('6/7');
  expect(ask({ classAlpha: 1 })).toBe('4/5');
  expect(ask({ classPrior: 'uniform' })).toBe('2/3');
  expect(ask({ classPrior: { A: '1/3', B: '2/3' } })).toBe('1/2');
  expect(ask({ alpha: 0.5 })).toBe('25/28');
  expect(ask({ m: 3 })).toBe('6/7');
});

test('unseen values are skipped, smoothed or refused, and declared levels are never unseen', () => {
  expect(posteriors(fitted(COLOURS), { x: 'pink' })[0]).toBe('3/4');
  expect(posteriors(fitted(COLOURS, undefined, { unseen: 'smooth' }), { x: 'pink' })[0]).toBe('2/3');
  const strict = fitted(COLOURS, undefined, { unseen: 'error' });
  expect(failure(() => strict.predict({ x: 'pink' })).code).toBe('unseen-value');
  expect(failure(() => strict.predictAll({ x: ['red', 'pink'] })).details).toMatchObject({
    row: 1,
    column: 'x',
    value: 'pink',
  });
  const declared = fitted(
    COLOURS,
    { family: 'categorical', levels: ['red', 'green', 'blue', 'pink'] },
    { unseen: 'error' },
  );
  expect(posteriors(declared, { x: 'pink' })[0]).toBe('15/22');
});

test('a header that differs only in case or spaces is the same column', () => {
  const model = bayes.fit({ Colour: ['red', 'blue'], Size: ['big', 'small'], y: ['A', 'B'] }, { target: 'y' });
  const query = { ' colour': 'red', Size: 'big' };
  expect(model.predictProba(query).A).toBeCloseTo(0.8, 14);
  expect(model.predictAll([query]).probabilities[0]).toBeCloseTo(0.8, 14);
  expect(model.explain(query).notes).toEqual([]);
  expect(codes(model.explain({ shade: 'red', Size: 'big' }).notes)).toEqual(['not-a-feature']);
});

test('no match', () => {
  expect(fitted(COLOURS, undefined, { minProbability: 0.9 }).predict({ x: 'red' })).toBeNull();
  expect(fitted(COLOURS, undefined, { minProbability: 0.75 }).predict({ x: 'pink' })).toBe('A');
  const wary = fitted({ A: ['good film', 'good plot'], B: ['bad film'] }, 'text', { requireEvidence: true });
  expect(wary.predictAll(['quite good', 'who knows', '']).labels).toEqual(['A', null, null]);
  expect(wary.predictProba('who knows').A).toBeCloseTo(2 / 3, 14);
});

test('fractional weights give exact counts', () => {
  const rows = rowsOf(COLOURS).map((row, i) => ({ ...row, w: [0.1, 0.2, 0.3, 0.4][i] }));
  expect(bayes.fit(rows, { target: 'y', weight: 'w', alpha: 0 }).explain({ x: 'red' }).classes[0].score.exact).toBe(
    '3/10',
  );
});

test('1-of-K columns are a target', () => {
  const rows = rowsOf(COLOURS).map(({ x, y }) => ({ x, A: Number(y === 'A'), B: Number(y === 'B') }));
  expect(posteriors(reloaded(bayes.fit(rows, { target: ['B', 'A'] })).update([]), { x: 'red' })[0]).toBe('6/7');
});

test('a missing cell of a Bernoulli matrix is left out of its column only', () => {
  const X = [
    [1, NaN],
    [1, 0],
    [0, 1],
    [NaN, 1],
    [0, 0],
  ];
  const y = ['A', 'A', 'A', 'B', 'B'];
  for (const alpha of [0, 1]) {
    const matrix = bayes.fitMatrix(X, y, { family: 'bernoulli', alpha });
    const table = fitted({ A: X.slice(0, 3), B: X.slice(3) }, 'bernoulli', { alpha });
    for (const query of [...X, [1, 1]]) {
      expect(posteriors(reloaded(matrix), query)).toEqual(posteriors(table, queryOf(query)));
      expect(matrix.predictProba(query).A).toBeCloseTo(table.predictProba(queryOf(query)).A, 14);
    }
  }
});

test.each([
  ['Hello, wörld! ÉTÉ été', ['hello', 'wörld', 'été']],
  ['ＡＢＣ１２３ snake_case', ['abc123', 'snake_case']],
  ['Привет МИР, नमस्ते 안녕', ['привет', 'мир', 'नमस्ते', '안녕']],
  ['吃米饭，ok 👍👍', ['吃', '米', '饭', 'ok', '👍', '吃米', '米饭']],
  [`${'x'.repeat(63)} ${'y'.repeat(64)}`, ['x'.repeat(63), 'y'.repeat(64)]],
])('the tokens of %s', (text, tokens) => {
  expect(
    fitted({ A: [text] }, 'text')
      .explain(text)
      .classes[0].factors.map(({ level }) => level),
  ).toEqual(tokens);
});

describe('understanding', () => {
  const rows = rowsOf({
    A: [
      ['t', 's'],
      ['t', 'w'],
      ['s', 's'],
    ],
    B: [
      ['t', 'w'],
      ['s', 'w'],
    ],
  });
  const model = bayes.fit(rows, { target: 'y' });

  test('tables', () => {
    const { priors, columns } = model.tables();
    expect(priors.map(({ exact }) => exact)).toEqual(['3/5', '2/5']);
    expect(
      columns[1].rows.map(({ level, probabilities }) => [level, ...probabilities.map(({ exact }) => exact)]),
    ).toEqual([
      ['s', '3/5', '1/4'],
      ['w', '2/5', '3/4'],
    ]);
  });

  test('log-likelihood', () => {
    const A = 0.6 ** 3 * (0.6 * 0.6 * 0.4) * (0.6 * 0.4 * 0.6);
    expect(model.logLikelihood(rows)).toBeCloseTo(Math.log(A * 0.4 ** 2 * 0.5 ** 2 * 0.75 ** 2), 12);
  });

  test('parameter count', () => {
    const X = [Array(20).fill(0), Array(20).fill(1)];
    expect(bayes.fitMatrix(X, [0, 1], { family: 'bernoulli' }).parameterCount()).toMatchObject({
      naive: 41,
      joint: 2 ** 21 - 1,
    });
  });

  test('evidence', () => {
    expect(model.evidence(queryOf(['t', 's']))).toMatchObject([
      { column: 'x1', level: 's', label: 'A', against: 'B', logOdds: expect.closeTo(Math.log(2.4), 12) },
      { column: null, logOdds: expect.closeTo(Math.log(1.5), 12) },
      { column: 'x0', logOdds: expect.closeTo(Math.log(1.2), 12) },
    ]);
    expect(model.mostTelling({ count: 2 })).toMatchObject([
      { level: 's', label: 'A' },
      { level: 'w', label: 'B', logOdds: expect.closeTo(Math.log(15 / 8), 12) },
    ]);
  });
});

describe('given probabilities', () => {
  const spam = { priors: { spam: '30%' }, likelihoods: { link: { spam: { yes: 0.8 }, ham: { yes: '1/10' } } } };

  test('imply complements, and save', () => {
    const model = reloaded(bayes.fromProbabilities(spam));
    expect(posteriors(model, { link: 'yes' })).toEqual(['7/31', '24/31']);
    expect(posteriors(model, { link: true })).toEqual(['7/31', '24/31']);
    expect(posteriors(model, { link: 'no' })).toEqual(['21/23', '2/23']);
    expect(codes(model.explain({ link: 'no' }).notes)).toEqual(['implied-complement']);
    expect(failure(() => model.update([{ link: 'yes' }])).code).toBe('given-model');
  });

  test('as bare numbers are denied by a word, and never guess at 0', () => {
    const model = bayes.fromProbabilities({ priors: { spam: 0.5 }, likelihoods: { link: { spam: 0.8, ham: 0.1 } } });
    expect([1, false, 'absent'].map((link) => posteriors(model, { link })[1])).toEqual(['8/9', '2/11', '2/11']);
    expect(failure(() => model.predict({ link: 0 })).code).toBe('ambiguous-value');
  });

  test('take a family for each class', () => {
    const x = { a: { family: 'gaussian', mean: 0, standardDeviation: 2 }, b: { family: 'uniform', min: 0, max: 4 } };
    const model = bayes.fromProbabilities({ priors: { a: 0.5, b: 0.5 }, likelihoods: { x } });
    expect(model.predictProba({ x: 2 }).b).toBeCloseTo(0.25 / (0.25 + 0.24197072451914337 / 2), 12);
    expect(model.predictAll({ x: [-1, 1, 5] }).labels).toEqual(['a', 'b', 'a']);
  });

  test('must be able to sum to 1', () => {
    expect(failure(() => bayes.fromProbabilities({ ...spam, priors: { spam: 0.3, ham: 0.6 } })).code).toBe(
      'invalid-probabilities',
    );
    const link = { spam: { yes: 0.8, no: 0.3 }, ham: { yes: 0.1 } };
    expect(failure(() => bayes.fromProbabilities({ ...spam, likelihoods: { link } })).message).toContain(
      'likelihoods.link.spam',
    );
  });
});

test('under a loss, predict picks the least risk', () => {
  const loss = { ill: { well: 1 }, well: { ill: 6 } };
  const model = fitted({ ill: ['a'], well: ['a', 'a', 'a', 'a'] }, undefined, { loss });
  expect(model.predict({ x: 'a' })).toBe('ill');
  expect(model.explain({ x: 'a' })).toMatchObject({
    best: ['well'],
    decisions: ['ill'],
    risks: [{ risk: { exact: '4/5' } }, { risk: { exact: '6/5' } }],
  });
  expect(model.configure({ loss: { ...loss, refer: { ill: 0.5, well: 0.5 } } }).predict({ x: 'a' })).toBe('refer');
  expect(model.configure({ loss: null }).predict({ x: 'a' })).toBe('well');
});
