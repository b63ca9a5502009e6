import { expect, test } from 'vitest';
import { bayes, seeded } from './helpers.js';

const options = { target: 'y', columns: { x: 'text' } };

// Each row's log-odds for a class, from the log scores of a model fitted without the row's fold.
function heldOutLogOdds(rows, folds, position) {
  return rows.map((row, i) => {
    const others = rows.filter((_, j) => folds[j] !== folds[i]);
    const logs = bayes
      .fit(others, options)
      .explain(row)
      .classes.map(({ score }) => score.log);
    const [own] = logs.splice(position, 1);
    const top = Math.max(...logs);
    return own - top - Math.log(logs.reduce((sum, log) => sum + Math.exp(log - top), 0));
  });
}

// The share of pairs in which the class's own row ranks higher.
function areaOf(logOdds, isOwn) {
  const [own, rest] = [true, false].map((side) => logOdds.filter((_, i) => isOwn[i] === side));
  const wins = own.flatMap((a) => rest.map((b) => (Math.abs(a - b) < 1e-9 ? 0.5 : Number(a > b))));
  return wins.reduce((sum, win) => sum + win, 0) / wins.length;
}

test.each([
  [2, 3, 'folds'],
  [2, 150, 'folds'],
  [2, 4000, 'folds'],
  [2, 4000, 'loo'],
  [3, 4000, 'folds'],
])('%i classes and documents of up to %i words are ranked by log-odds, in %s', (classes, length, method) => {
  const { below } = seeded(length + classes);
  const rows = Array.from({ length: 24 }, (_, i) => ({
    x: `w${below(4) === 0 ? below(classes) : i % classes} `.repeat(1 + below(length)),
    y: i % classes,
  }));
  const folds = rows.map((_, i) => (method === 'loo' ? i : i % 5));
  const { roc } = bayes.crossValidate(bayes.fit(rows, options), rows, { folds: method === 'loo' ? method : folds });
  for (const [position, curve] of roc.entries()) {
    const logOdds = heldOutLogOdds(rows, folds, position);
    const isOwn = rows.map(({ y }) => y === position);
    expect(curve.auc).toBeCloseTo(areaOf(logOdds, isOwn), 12);
    const shareAbove = (cut) => logOdds.filter((each, i) => isOwn[i] && each >= cut - 1e-6).length / (24 / classes);
    expect(curve.truePositiveRate).toEqual(curve.logOdds.map(shareAbove));
    expect(curve.thresholds).toHaveLength(curve.logOdds.length);
  }
  if (classes === 2) expect(roc[0].auc).toBeCloseTo(roc[1].auc, 12);
});
