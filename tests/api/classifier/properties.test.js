// What must hold for every family, on small tables (with exact sums) and on ones of several blocks (without).
import { describe, expect, test } from 'vitest';
import { EVERY_FAMILY, bayes, expectClose, mixedRows, reloaded, seeded } from './helpers.js';

const options = { target: 'y', columns: EVERY_FAMILY };
const queries = mixedRows(40, 99);
const probabilities = (model, rows = queries) => model.predictAll(rows).probabilities;
const expectSame = (model, other) => {
  expect(model.classes).toEqual(other.classes);
  expectClose(probabilities(model), probabilities(other));
};

function shuffled(items, seed) {
  const { uniform } = seeded(seed);
  return items
    .map((item) => [uniform(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

describe.each([
  [12, 1, 2],
  [60, 2, 3],
  [60, 3, 5],
  [5000, 4, 11],
])('%i rows, seed %i, %i classes', (count, seed, classes) => {
  const rows = mixedRows(count, seed, classes);
  const whole = bayes.fit(rows, options);
  const sorted = rows.toSorted((a, b) => a.y.localeCompare(b.y));
  const [head, tail] = [sorted.slice(0, count / 3), sorted.slice(count / 3)];

  test('row order, column order and the form of the table change nothing', () => {
    const reordered = shuffled(rows, seed).map((row, i) => Object.fromEntries(shuffled(Object.entries(row), i)));
    expectSame(bayes.fit(reordered, options), whole);
    const columns = Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));
    expectSame(
      bayes.fit({ ...columns, gaussian: Float64Array.from(columns.gaussian, (x) => x ?? NaN) }, options),
      whole,
    );
  });

  test('update, merge and forget give the model of one fit, new classes and values included', () => {
    expectSame(bayes.fit(head, options).update(tail), whole);
    expectSame(bayes.fit([], { target: 'y', columns: whole.columns }).update(tail).update(head), whole);
    expectSame(bayes.fit(head, options).merge(bayes.fit(tail, options)), whole);
    expectSame(bayes.fit(rows, options).forget(head), bayes.fit(tail, options));
    expectSame(bayes.fit(rows, options).forget(head).update(head), whole);
    expect(bayes.fit(rows, options).forget(rows).classes).toEqual([]);
  });

  test('a weight is a number of copies', () => {
    const weighted = bayes.fit(
      rows.map((row, i) => ({ ...row, w: i % 3 })),
      { ...options, weight: 'w' },
    );
    expectSame(
      weighted,
      bayes.fit(
        rows.flatMap((row, i) => Array(i % 3).fill(row)),
        options,
      ),
    );
  });

  test("a column's units change nothing", () => {
    const convert = (row) => {
      const scaled = (name, times, plus = 0) => ({ [name]: row[name] === null ? null : row[name] * times + plus });
      return {
        ...row,
        ...scaled('gaussian', 1e-6, 0.001),
        ...scaled('kernel', 1024, 5),
        ...scaled('uniform', 1e12),
        ...scaled('exponential', 1e-30),
        ...scaled('lognormal', 7),
      };
    };
    expectClose(probabilities(bayes.fit(rows.map(convert), options), queries.map(convert)), probabilities(whole));
  });

  test('a saved model predicts and explains identically, and saves as itself', () => {
    const model = bayes.fit(
      rows.map((row, i) => ({ ...row, w: 0.1 * (1 + (i % 7)) })),
      { ...options, weight: 'w', m: '7/3' },
    );
    expect(reloaded(model).predictAll(queries)).toEqual(model.predictAll(queries));
    expect(reloaded(model).explain(queries[0])).toEqual(model.explain(queries[0]));
    expect(JSON.stringify(reloaded(model))).toBe(JSON.stringify(model));
  });

  test.each([
    {},
    { m: 2, unseen: 'smooth', variance: 'unbiased', classAlpha: 1 },
    { alpha: 0.01, classPrior: 'uniform' },
  ])('the working, one row and many rows agree under %j, set at the fit or afterwards', (settings) => {
    const model = bayes.fit(rows, options).configure(settings);
    expectSame(model, bayes.fit(rows, { ...options, ...settings }));
    const all = model.predictAll(queries);
    queries.slice(0, 12).forEach((query, i) => {
      const row = all.probabilities.subarray(i * model.classes.length, (i + 1) * model.classes.length);
      const { classes: working, best } = model.explain(query);
      expectClose(
        working.map(({ posterior }) => posterior?.value ?? 0),
        row,
        1e-12,
      );
      expectClose(
        model.classes.map((label) => model.predictProba(query)?.[label] ?? 0),
        row,
        1e-14,
      );
      expect([model.predict(query), best[0] ?? null]).toEqual([all.labels[i], all.labels[i]]);
    });
  });
});

test.each([[0], [1], ['1/3']])('exact posteriors equal the floating-point ones, with α = %s', (alpha) => {
  const { categorical, bernoulli, geometric, binomial, presence, binary } = EVERY_FAMILY;
  const columns = {
    ...Object.fromEntries(Object.keys(EVERY_FAMILY).map((name) => [name, 'ignore'])),
    categorical,
    bernoulli,
    geometric,
    binomial,
    presence,
    binary,
  };
  const model = bayes.fit(mixedRows(40, 5), { target: 'y', columns, alpha });
  for (const query of [...queries, ...mixedRows(40, 5)]) {
    const fast = model.predictProba(query);
    for (const { label, posterior } of model.explain(query).classes) {
      if (fast === null) {
        expect(posterior).toBeNull();
        continue;
      }
      const [above, below = 1n] = posterior.exact.split('/').map(BigInt);
      expect(Number((above * 10n ** 15n) / below) / 1e15).toBeCloseTo(fast[label], 12);
    }
  }
});

test.each([1, 2, 3, 7, 9, 17])(
  'the Gaussian kernels equal the plain formula for %i classes, at every width',
  (classes) => {
    const { normal, below } = seeded(classes);
    for (const width of [1, 2, 3, 8, 11, 19]) {
      const y = Array.from({ length: 40 * classes + 3 }, (_, i) => i % classes);
      const X = y.map((c, i) =>
        Array.from({ length: width }, () => (i > 20 * classes && below(9) === 0 ? NaN : c / 3 + normal())),
      );
      const logScore = (row, c) =>
        row.reduce(
          (sum, x, j) => {
            if (Number.isNaN(x)) return sum;
            const values = X.filter((other, i) => y[i] === c && !Number.isNaN(other[j])).map((other) => other[j]);
            const mean = values.reduce((a, b) => a + b) / values.length;
            const variance = values.reduce((a, b) => a + (b - mean) ** 2, 0) / values.length;
            return sum - 0.5 * Math.log(2 * Math.PI * variance) - (x - mean) ** 2 / (2 * variance);
          },
          Math.log(y.filter((label) => label === c).length),
        );
      const asked = [...X.slice(0, 5), ...X.slice(-6)];
      const expected = asked.flatMap((row) => {
        const scores = Array.from({ length: classes }, (_, c) => Math.exp(logScore(row, c)));
        return scores.map((score) => score / scores.reduce((a, b) => a + b));
      });
      expectClose(bayes.fitMatrix(X, y, { family: 'gaussian' }).predictAll(asked).probabilities, expected, 1e-12);
    }
  },
);

test('word scores follow the formula for any number of classes', () => {
  const { below } = seeded(8);
  for (let classes = 2; classes <= 51; classes++) {
    const X = Array.from({ length: classes }, () => Array.from({ length: 5 }, () => below(9)));
    const product = (query, counts) =>
      query.reduce(
        (all, uses, j) => all * ((counts[j] + 1) / counts.reduce((sum, count) => sum + count, 5)) ** uses,
        1,
      );
    const expected = X.flatMap((query) => {
      const scores = X.map((counts) => product(query, counts));
      return scores.map((score) => score / scores.reduce((sum, each) => sum + each));
    });
    expectClose(probabilities(bayes.fitMatrix(X, [...X.keys()], { family: 'multinomial' }), X), expected, 1e-13);
  }
});

test.each([0.5, 64, 2 ** 32, 2 ** 52, 2 ** 110])('a count of %d is not taken for a small whole one', (count) => {
  const model = bayes.fitMatrix(
    [
      [0, count],
      [0, 0],
    ],
    ['a', 'b'],
    { family: 'multinomial' },
  );
  const share = (count + 1) / (count + 2);
  expectClose(probabilities(model, [[0, 1]]).subarray(0, 1), [share / (share + 0.5)], 1e-13);
});

test('strings that look alike stay apart in a table of several blocks', () => {
  const { below } = seeded(9);
  const rows = Array.from({ length: 9000 }, () => ({ x: `a${'bcdé瓜'[below(5)]}${below(10)}z`, y: below(2) }));
  const model = bayes.fit(rows, { target: 'y', columns: { x: 'categorical' }, alpha: 0 });
  const byValue = {};
  for (const { x, y } of rows) (byValue[x] ??= [0, 0])[y]++;
  const expected = rows.flatMap(({ x }) => byValue[x].map((count) => count / (byValue[x][0] + byValue[x][1])));
  expectClose(probabilities(model, rows), expected);
});

test('a categorical matrix equals a table of words, whatever its codes', () => {
  const { below } = seeded(3);
  const pools = [
    [0, 1, 2],
    [7, 3, 200],
    [1, 300, 5000],
    [-1, 0, 1],
    [0, 0.5, 2],
    [2, NaN, 2 ** 32 + 1],
  ];
  const draw = (count) => Array.from({ length: count }, () => pools.map((pool) => pool[below(3)]));
  const asWords = (X, y) => X.map((row, i) => ({ ...row.map((x) => (Number.isNaN(x) ? null : `v${x}`)), y: y?.[i] }));
  const X = draw(5001);
  const y = X.map((row) => (below(3) === 0 ? 0 : row[0] % 2));
  const asked = [...draw(6), [3, 4, 2, 2 ** 32, 1, 1]];
  const expected = bayes.fit(asWords(X, y), { target: 'y' }).predictAll(asWords(asked)).probabilities;
  const model = bayes.fitMatrix(X, y, { family: 'categorical' });
  expectClose(model.predictAll(asked).probabilities, expected, 1e-12);
  expect(reloaded(model).predictAll(asked)).toEqual(model.predictAll(asked));
});

test.each([Infinity, -Infinity, 1.0000001e100, -1e300])('%s is found wherever it lies in a matrix', (large) => {
  for (let at = 0; at < 21; at++) {
    const data = Float64Array.from({ length: 21 }, (_, i) => (i === at ? large : [NaN, 1e100, i][i % 3]));
    expect(() => bayes.fitMatrix({ data, cols: 7 }, [0, 1, 0], { family: 'gaussian' })).toThrow(
      `Row ${1 + Math.floor(at / 7)}, column "${at % 7}"`,
    );
  }
});
