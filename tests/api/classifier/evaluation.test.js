import { describe, expect, test } from 'vitest';
import { EVERY_FAMILY, bayes, codes, expectClose, failure, mixedRows, reloaded, seeded } from './helpers.js';

/** What validation must equal: each fold predicted by a model fitted on the others. */
function byRefitting(rows, options, foldOf) {
  const classes = [...new Set(rows.map(({ y }) => y))].sort();
  const models = new Map();
  return rows.flatMap((row, i) => {
    const fold = foldOf(i);
    if (!models.has(fold))
      models.set(
        fold,
        bayes.fit(
          rows.filter((_, other) => foldOf(other) !== fold),
          options,
        ),
      );
    return classes.map((label) => models.get(fold).predictProba(row)?.[label] ?? 0);
  });
}

const FAMILIES = { ...EVERY_FAMILY, binary: { family: 'text', model: 'binary', clipQuery: false } };
const only = (name) =>
  Object.fromEntries(Object.keys(FAMILIES).map((other) => [other, other === name ? FAMILIES[name] : 'ignore']));

describe.each(Object.keys(FAMILIES))('validating a %s column equals refitting', (name) => {
  test.each([
    [9, {}],
    [45, {}],
    [45, { m: 2, unseen: 'smooth', variance: 'unbiased', classAlpha: 1 }],
    [45, { unseen: 'smooth' }],
    [45, { alpha: name === 'complement' ? 0.5 : 0 }],
    [45, { alpha: name === 'complement' ? 0.5 : 0, weight: 'w' }],
  ])('on %i rows with %j', (count, settings) => {
    const rows = mixedRows(count, count).map((row, i) => (settings.weight ? { ...row, w: 0.5 + (i % 3) } : row));
    rows.push({ ...rows[0], y: 'alone' });
    const options = { target: 'y', columns: only(name), ...settings };
    const model = bayes.fit(rows, options);
    const before = JSON.stringify(model);
    expectClose(
      bayes.crossValidate(model, rows, { folds: 'loo' }).probabilities,
      byRefitting(rows, options, (i) => i),
    );
    expectClose(
      bayes.crossValidate(model, rows, { folds: rows.map((_, i) => i % 3) }).probabilities,
      byRefitting(rows, options, (i) => i % 3),
    );
    expect(JSON.stringify(model)).toBe(before);
  });
});

describe.each(['gaussian', 'multinomial', 'complement', 'bernoulli'])(
  'validating a %s matrix equals refitting',
  (family) => {
    test.each([
      ['whole counts and weights', 1, (i) => 1 + (i % 3), 0],
      ['fractional counts', 0.37, () => 1, 0],
      ['missing cells', 1, () => 1, 0.02],
      ['a weight that dwarfs the rest', 1, (i) => (i === 0 && family !== 'gaussian' ? 1e17 : 1), 0],
    ])('with %s', (_, unit, weightOf, missing) => {
      const { below, uniform } = seeded(12);
      const cell = () => (uniform() < missing ? NaN : unit * below(4));
      const X = Array.from({ length: 60 }, () => Array.from({ length: 37 }, cell));
      const [y, weights] = [X.map((_, i) => i % 3), X.map((_, i) => weightOf(i))];
      const fit = (keeps) =>
        bayes.fitMatrix(X.filter(keeps), y.filter(keeps), { family, weights: weights.filter(keeps) });
      for (const count of [4, 60]) {
        const folds = count === 60 ? 'loo' : X.map((_, i) => i % count);
        expectClose(
          bayes.crossValidate(
            fit(() => true),
            { X, y, weights },
            { folds },
          ).probabilities,
          X.flatMap((row, i) => Object.values(fit((_, other) => other % count !== i % count).predictProba(row))),
        );
      }
    });
  },
);

test('folds of many blocks equal refitting', () => {
  const rows = mixedRows(6000, 7);
  const options = { target: 'y', columns: FAMILIES };
  const result = bayes.crossValidate(bayes.fit(rows, options), rows, { folds: rows.map((_, i) => i % 5) });
  expectClose(
    result.probabilities,
    byRefitting(rows, options, (i) => i % 5),
  );
});

test('leaving out an outlier, or all of the spread, loses no variance', () => {
  const values = { A: [1, 2, 3, 1e9], B: [2, 3, 5, 6], C: [4, 4, 4, 7], D: [3, 3, 3] };
  const rows = Object.entries(values).flatMap(([y, xs]) => xs.map((x, i) => ({ x, z: x % 3 === 0 ? i : 0.5, y })));
  const options = { target: 'y', columns: { x: 'gaussian', z: 'gaussian' } };
  expectClose(
    bayes.crossValidate(bayes.fit(rows, options), rows, { folds: 'loo' }).probabilities,
    byRefitting(rows, options, (i) => i),
  );
});

test('folds are stratified, and follow the seed', () => {
  // With no features, a row's held-out prediction is the other folds' class shares.
  const rows = Array.from({ length: 100 }, (_, i) => ({ y: i < 20 ? 'rare' : 'usual' }));
  const priors = bayes.crossValidate(bayes.fit(rows, { target: 'y' }), rows, { folds: 10 });
  expectClose(
    priors.probabilities,
    rows.flatMap(() => [0.2, 0.8]),
  );
  const mixed = mixedRows(50, 1);
  const model = bayes.fit(mixed, { target: 'y', columns: only('gaussian') });
  const loss = (seed) => bayes.crossValidate(model, mixed, { seed }).logLoss;
  expect(loss(1)).toBe(loss(1));
  expect(loss(1)).not.toBe(loss(2));
});

test('α is chosen by the same validation', () => {
  const rows = mixedRows(80, 3);
  const model = bayes.fit(rows, { target: 'y', columns: only('multinomial') });
  const { alpha, tried } = bayes.chooseAlpha(model, rows, { alphas: [1e-6, 1, 1e4] });
  expect(alpha).toBe(1);
  for (const each of tried)
    expect(each.logLoss).toBe(bayes.crossValidate(model.configure({ alpha: each.alpha }), rows).logLoss);
});

describe.each(['gaussian', 'categorical'])('a %s column copied five times', (family) => {
  const { normal, uniform } = seeded(11);
  const cell = (y) =>
    family === 'gaussian' ? 1.2 * y + normal() : 'abc'[uniform() < 0.55 ? 2 * y : Math.floor(3 * uniform())];
  const draw = (count) => Array.from({ length: count }, (_, i) => ({ a: cell(i % 2), b: cell(i % 2), y: i % 2 }));
  const copy = (rows) => rows.map((row) => ({ ...row, a1: row.a, a2: row.a, a3: row.a, a4: row.a, a5: row.a }));
  const [training, heldOut] = [draw(1000), draw(4000)];
  const loss = (model, rows) =>
    -model.predictAll(rows).probabilities.reduce((sum, p, i) => sum + (i % 2 === rows[i >> 1].y ? Math.log(p) : 0), 0) /
    rows.length;

  test('is reported, while columns that are dependent only overall are not', () => {
    const { pairs, notes } = bayes.dependence(bayes.fit(copy(training), { target: 'y' }), copy(training), {
      count: 100,
    });
    expect(pairs.filter(({ dependent }) => dependent)).toHaveLength(15);
    expect(pairs[0]).toMatchObject({ columns: ['a', 'a1'], within: 1, dependent: true });
    expect(codes(notes)).toContain('dependent-columns');
    const honest = pairs.find(({ columns }) => columns.join() === 'a,b');
    expect(honest.dependent).toBe(false);
    expect(honest.overall).toBeGreaterThan(honest.within + 0.05);
  });

  test('adds log loss that calibration removes, and still after an update', () => {
    const honest = loss(bayes.fit(training, { target: 'y' }), heldOut);
    const model = bayes.fit(copy(training), { target: 'y' });
    const added = loss(model, copy(heldOut)) - honest;
    const { weights, logLoss } = bayes.calibrate(model, copy(training));
    expect(added).toBeGreaterThan(0.2);
    expect(loss(model, copy(heldOut)) - honest).toBeLessThan(0.05 * added);
    expect(weights.a).toBeCloseTo(1 / 6, 1);
    expect(logLoss.after).toBeCloseTo(bayes.crossValidate(model, copy(training)).logLoss, 9);
    const [query] = copy(heldOut);
    expect(reloaded(model).predictProba(query)).toEqual(model.predictProba(query));
    expect(model.explain(query).classes[0].posterior.value).toBeCloseTo(model.predictProba(query)[0], 12);
    expect(codes(model.update([query]).notes)).toContain('calibrated');
    expect(loss(model, copy(heldOut)) - honest).toBeLessThan(0.2 * added);
  });
});

test("dependence uses Pearson's test", () => {
  // One class with the table [[30, 10], [10, 30]]: χ² = 20 on one degree of freedom.
  const rows = Object.entries({ pp: 30, pq: 10, qp: 10, qq: 30 }).flatMap(([[a, b], count]) =>
    Array(count).fill({ a, b, y: 'A' }),
  );
  const [pair] = bayes.dependence(bayes.fit(rows, { target: 'y' }), rows).pairs;
  expect(pair.pValue).toBeCloseTo(7.744216431e-6, 14);
  expect(pair.within).toBeCloseTo(Math.sqrt(19 / 79), 12);
});

describe('EM', () => {
  const { normal } = seeded(5);
  const blobs = Array.from({ length: 600 }, (_, i) => ({
    u: 5 * (i % 3) + normal(),
    v: (i % 3 === 1 ? 3 : 0) + normal(),
    y: 'abc'[i % 3],
  }));
  const means = (model) => model.tables().columns[0].classes.map(({ parameters }) => parameters.mean.value);

  test('finds a mixture with no labels at all', () => {
    const rows = blobs.map(({ u, v }) => ({ u, v }));
    const { model, trace, converged } = bayes.fitEM(rows, { classes: 3 });
    expect([model.classes, converged]).toEqual([['cluster 1', 'cluster 2', 'cluster 3'], true]);
    expectClose(
      means(model).sort((a, b) => a - b),
      [0, 5, 10],
      0.25,
    );
    expect(trace.at(-1)).toBeCloseTo(
      rows.reduce((sum, row) => sum + model.explain(row).evidence.log, 0),
      7,
    );
    const matrix = bayes.fitEM({ X: rows.map(({ u, v }) => [u, v]) }, { family: 'gaussian', classes: 3 });
    expect(matrix.trace).toEqual(trace);
  });

  test('improves on a few labelled rows', () => {
    const { model } = bayes.fitEM(
      blobs.map((row, i) => (i < 6 ? row : { ...row, y: null })),
      { target: 'y' },
    );
    expectClose(means(model), [0, 5, 10], 0.25);
    expect(reloaded(model).predictAll(blobs)).toEqual(model.predictAll(blobs));
  });

  const likelihoodFamilies = Object.keys(FAMILIES).filter(
    (name) => !['kernel', 'complement', 'binary', 'uniform'].includes(name),
  );
  test.each(likelihoodFamilies)('climbs without having to be stopped for a %s column', (name) => {
    const rows = mixedRows(300, 8).map((row, i) => (i < 30 ? row : { ...row, y: null }));
    const { trace, notes } = bayes.fitEM(rows, {
      target: 'y',
      columns: only(name),
      classAlpha: 2,
      alpha: 0.5,
      tolerance: 1e-9,
      maxIterations: 40,
    });
    expect(codes(notes)).not.toContain('em-stopped');
    expect(trace.length).toBeGreaterThan(3);
    expect(trace).toEqual(trace.toSorted((a, b) => a - b));
  });

  test('asks how many classes there are when nothing says', () => {
    expect(failure(() => bayes.fitEM([{ u: 1.5 }, { u: 2.5 }], {})).message).toContain('classes');
  });
});

test('plot data are densities and predictions', () => {
  const rows = [1, 3, 5, 9].map((u, i) => ({ u: u + 0.5, v: u * u + 0.5, y: i < 2 ? 'A' : 'B' }));
  const model = bayes.fit(rows, { target: 'y' });
  const { x, classes } = bayes.classDensities(model, 'u', { range: [1.5, 3.5], points: 3 });
  expect(x).toEqual([1.5, 2.5, 3.5]);
  expectClose(classes[0].density, [0.24197072451914337, 0.3989422804014327, 0.24197072451914337]);
  const map = bayes.decisionMap(model, { x: 'u', y: 'v', points: 5 });
  expect(map.labels).toEqual(map.y.flatMap((v) => map.x.map((u) => model.predict({ u, v }))));
});

test.each(['bernoulli', 'multinomial', 'complement'])(
  'a %s matrix with a missing cell in one block validates as refitting does',
  (family) => {
    const { below } = seeded(9);
    const X = Array.from({ length: 4500 }, (_, i) => [below(2), below(2 + (i % 2)), i === 2500 ? NaN : below(3)]);
    const y = X.map((_, i) => i % 2);
    const folds = X.map((_, i) => i % 15);
    const fit = (keeps) => bayes.fitMatrix(X.filter(keeps), y.filter(keeps), { family });
    const models = Array.from({ length: 15 }, (_, fold) => fit((_, i) => folds[i] !== fold));
    const { probabilities } = bayes.crossValidate(
      fit(() => true),
      { X, y },
      { folds },
    );
    expectClose(
      probabilities,
      X.flatMap((row, i) => Object.values(models[folds[i]].predictProba(row))),
    );
    const few = { X: X.slice(0, 30), y: y.slice(0, 30) };
    const leftOut = few.X.flatMap((row, i) =>
      Object.values(fit((_, other) => other < 30 && other !== i).predictProba(row)),
    );
    expectClose(bayes.crossValidate(models[0], few, { folds: 'loo' }).probabilities, leftOut);
  },
);
