import { load } from 'bayeskit';
import katex from 'katex';
import { describe, expect, test } from 'vitest';
import { families, maximize } from './estimate-cases.js';

const bayes = await load();
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

describe.each(families)('$name', ({ options, truth, free, prior, logDensity, logPrior }) => {
  const draw = (n, seed = 7) => Array.from(bayes.sample({ ...options, parameters: truth, n, seed }));
  const valuesOf = (estimates) => free.map((name) => estimates[name].value);
  const close = (numbers, digits) => numbers.map((number) => expect.closeTo(number, digits));
  const data = draw(30);
  const logLikelihood = (...point) => sum(data.map((x) => logDensity(x, ...point)));
  const result = bayes.estimate(data, { ...options, prior });

  test('a numerical maximiser agrees with the MLE and the MAP', () => {
    const logPosterior = (...point) => logLikelihood(...point) + logPrior(...point);
    const start = free.map((name) => truth[name]);
    expect(valuesOf(result.mle)).toEqual(close(maximize(logLikelihood, start), 6));
    expect(valuesOf(result.map)).toEqual(close(maximize(logPosterior, start), 6));
  });

  test('the log-likelihood and the loss are sums of log densities', () => {
    expect(result.logLikelihood).toBeCloseTo(logLikelihood(...valuesOf(result.mle)), 9);
    expect(result.aic).toBeCloseTo(2 * free.length - 2 * result.logLikelihood, 9);
    expect(result.objective.loss).toBeCloseTo(-logLikelihood(...valuesOf(result.map)), 9);
  });

  if (free.length === 1 && options.family !== 'uniform') {
    test('Fisher information is the curvature', () => {
      const [peak] = valuesOf(result.mle);
      const step = 1e-4;
      const curvature = (logLikelihood(peak + step) - 2 * logLikelihood(peak) + logLikelihood(peak - step)) / step ** 2;
      expect(valuesOf(result.fisherInformation)[0] / -curvature).toBeCloseTo(1, 4);
    });
  }

  test('a flat prior gives the MLE', () => {
    expect(valuesOf(bayes.estimate(data, { ...options, prior: { family: 'flat' } }).map)).toEqual(valuesOf(result.mle));
  });

  test('the MAP tends to the MLE, and every estimate to the truth', () => {
    const large = bayes.estimate(draw(100_000), { ...options, prior });
    expect(valuesOf(large.map)).toEqual(close(valuesOf(large.mle), 3));
    for (const estimates of [large.mle, large.moments, large.posteriorMean]) {
      free.forEach((name) => expect(estimates[name].value / truth[name]).toBeCloseTo(1, 1));
    }
  });

  test('statistics merged over blocks equal one pass, and weights equal repeats', () => {
    const repeated = Array.from({ length: 1111 }, () => data).flat();
    const merged = bayes.estimate(repeated, { ...options, prior });
    const weighted = bayes.estimate(data, { ...options, prior, weights: data.map(() => 1111) });
    const halved = bayes.estimate(repeated, { ...options, weights: repeated.map(() => 0.5) });
    expect(valuesOf(merged.mle)).toEqual(close(valuesOf(result.mle), 11));
    expect(valuesOf(halved.mle)).toEqual(close(valuesOf(result.mle), 11));
    expect(valuesOf(merged.map)).toEqual(close(valuesOf(weighted.map), 11));
    expect(merged.logLikelihood / result.logLikelihood).toBeCloseTo(1111, 8);
  });

  if (prior.family !== 'flat') {
    test('the evidence is the product of successive predictions', () => {
      const chances = data.map((x, i) => bayes.estimate(data.slice(0, i), { ...options, prior, predictAt: [x] }));
      const logs = chances.map(({ predictive }) => Math.log(predictive.at[0].probability.value));
      expect(result.evidence.log).toBeCloseTo(sum(logs), 9);
    });
  }

  test('confidence intervals cover the truth at least as often as they claim', () => {
    const samples = Array.from({ length: 150 }, (_, seed) => draw(12, seed));
    const intervals = samples.map((sample) => bayes.estimate(sample, { ...options, level: 0.8 }).confidenceInterval);
    for (const name of free) {
      const covering = intervals.filter(({ [name]: { lower, upper } }) => lower <= truth[name] && truth[name] <= upper);
      expect(covering.length / samples.length).toBeGreaterThan(0.7);
    }
  });

  test('the curves peak at the estimates, and the posterior has its stated mean', () => {
    const curves = bayes.estimateCurves(data, { ...options, prior, points: 2000 });
    for (const { parameter, x, likelihood, posterior } of curves) {
      const integral = (height) => sum([...x].slice(1).map((to, i) => ((to - x[i]) * (height(i) + height(i + 1))) / 2));
      expect(x[likelihood.indexOf(Math.max(...likelihood))]).toBeCloseTo(result.mle[parameter].value, 1);
      expect(integral((i) => likelihood[i])).toBeCloseTo(1, 9);
      const area = integral((i) => posterior[i]);
      expect(area).toBeCloseTo(1, 1);
      expect(integral((i) => x[i] * posterior[i]) / area).toBeCloseTo(result.posteriorMean[parameter].value, 1);
    }
  });

  test('the path passes through the estimates of each prefix', () => {
    const path = bayes.estimatePath(data, { ...options, prior });
    const prefix = bayes.estimate(data.slice(0, 10), { ...options, prior });
    expect(path.n).toEqual([...data.keys(), 30]);
    expect(path.mle[free[0]][0]).toBeNull();
    for (const estimator of ['mle', 'map', 'posteriorMean']) {
      expect(free.map((name) => path[estimator][name][10])).toEqual(close(valuesOf(prefix[estimator]), 11));
    }
  });

  test.each([0, 1, 2, 30])('with %i values nothing is NaN, and the working renders in both languages', (n) => {
    const chinese = bayes.estimate(data.slice(0, n), { ...options, prior, language: 'zh' });
    JSON.stringify(chinese, (key, value) => (expect(value, key).not.toBeNaN(), value));
    for (const { title, explanation, equations } of [...chinese.derivation, ...chinese.mapDerivation]) {
      expect(title).toMatch(/\p{Script=Han}/u);
      expect(explanation).toMatch(/\p{Script=Han}/u);
      for (const { latex, text } of equations.flatMap(Object.values)) {
        expect(() => katex.renderToString(latex, { strict: true })).not.toThrow();
        expect(text).not.toMatch(/[\\{}#]|NaN/);
      }
    }
  });
});
