import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bayes, expectClose, reloaded } from './helpers.js';

const reference = JSON.parse(readFileSync(new URL('../../fixtures/sklearn.json', import.meta.url)));

function compressed(rows) {
  const entries = rows.map((row) => row.flatMap((value, j) => (value === 0 ? [] : [[j, value]])));
  return {
    data: Float64Array.from(entries.flat(), ([, value]) => value),
    indices: Int32Array.from(entries.flat(), ([j]) => j),
    indptr: entries.reduce((starts, row) => [...starts, starts.at(-1) + row.length], [0]),
    cols: rows[0].length,
  };
}

const FORMS = {
  nested: (rows) => rows,
  'typed rows': (rows) => rows.map((row) => Float64Array.from(row)),
  typed: (rows) => ({ data: Float64Array.from(rows.flat()), cols: rows[0].length }),
  flat: (rows) => ({ data: rows.flat(), cols: rows[0].length }),
  sparse: compressed,
};

describe.each(reference.classifiers)("scikit-learn's $family classifier", ({ family, X, queries, runs }) => {
  test.each(Object.keys(FORMS))('agrees on a %s matrix', (form) => {
    for (const { alpha, weighted, probabilities } of runs) {
      const model = bayes.fitMatrix(FORMS[form](X), reference.y, {
        family,
        alpha,
        weights: weighted ? reference.weights : undefined,
      });
      for (const asked of Object.values(FORMS))
        expectClose(model.predictAll(asked(queries)).probabilities, probabilities, 1e-12);
      expectClose(
        queries.flatMap((query) => Object.values(model.predictProba(query))),
        probabilities,
        1e-12,
      );
      expectClose(Object.values(model.predictProba(FORMS[form]([queries[0]]))), probabilities.slice(0, 3), 1e-12);
      expectClose(
        model.explain(queries[0]).classes.map(({ posterior }) => posterior.value),
        probabilities.slice(0, 3),
        1e-12,
      );
      expect(reloaded(model).predictAll(queries)).toEqual(model.predictAll(queries));
    }
  });

  test('1-of-K labels are labels, and soft ones are weighted rows', () => {
    const oneOfK = reference.y.map((label) => [0, 1, 2].map((c) => Number(c === label)));
    expectClose(bayes.fitMatrix(X, oneOfK, { family }).predictAll(queries).probabilities, runs[0].probabilities);
    const soft = bayes.fitMatrix(
      X,
      reference.y.map((label) => (label === 0 ? [0.75, 0.25] : [0, 1])),
      { family, classes: ['a', 'b'] },
    );
    const weights = [
      ...reference.y.map((label) => (label === 0 ? 0.75 : 0)),
      ...reference.y.map((label) => (label === 0 ? 0.25 : 1)),
    ];
    const doubled = bayes.fitMatrix([...X, ...X], [...X.map(() => 'a'), ...X.map(() => 'b')], { family, weights });
    expectClose(soft.predictAll(queries).probabilities, doubled.predictAll(queries).probabilities);
  });
});

test.each(reference.densities)("SciPy's $column", ({ column, values, queries, logs, probabilities }) => {
  const model = bayes.fit(
    { x: values, y: values.map((_, i) => 2 * i >= values.length) },
    { target: 'y', columns: { x: column } },
  );
  expectClose(model.predictAll({ x: queries }).probabilities, probabilities);
  queries.forEach((x, i) =>
    expectClose(
      model.explain({ x }).classes.map(({ factors }) => factors[0].log),
      logs[i],
      1e-8,
    ),
  );
});

test("scikit-learn's validation and metrics", () => {
  const { X } = reference.classifiers.find(({ family }) => family === 'multinomial');
  const { y, validation: expected } = reference;
  const result = bayes.crossValidate(
    bayes.fitMatrix(X, y, { family: 'multinomial' }),
    { X, y },
    { folds: y.map((_, i) => i % 5) },
  );
  expectClose(result.probabilities, expected.probabilities);
  expect(result.confusion).toEqual(expected.confusion);
  expectClose([result.accuracy, result.logLoss], [expected.accuracy, expected.logLoss]);
  for (const figure of ['precision', 'recall', 'f1'])
    expectClose(
      result.perClass.map((each) => each[figure]),
      expected[figure],
    );
  expectClose(
    result.roc.map(({ auc }) => auc),
    expected.auc,
  );
  for (const { falsePositiveRate, truePositiveRate } of result.roc) {
    expect([falsePositiveRate[0], truePositiveRate[0], falsePositiveRate.at(-1), truePositiveRate.at(-1)]).toEqual([
      0, 0, 1, 1,
    ]);
  }
  const tops = y.map((_, i) => Math.max(...expected.probabilities.slice(3 * i, 3 * i + 3)));
  const sixties = tops.filter((top) => top >= 0.6 && top < 0.7);
  expect(result.reliability).toContainEqual(
    expect.objectContaining({
      count: sixties.length,
      confidence: expect.closeTo(sixties.reduce((a, b) => a + b) / sixties.length, 9),
    }),
  );
});
