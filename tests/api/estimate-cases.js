// Every family and every choice of known parameters, for the tests that hold them all to one contract.
const beta = { family: 'beta', alpha: 3, beta: 4 };
const gamma = { family: 'gamma', shape: 3, rate: 2 };
const normal = { family: 'normal', mean: 2, variance: 0.5 };
const inverseGamma = { family: 'inverse-gamma', shape: 3, scale: 2 };
const joint = { family: 'normal-inverse-gamma', mean: 2, kappa: 3, shape: 3, scale: 2 };
const pareto = { family: 'pareto', shape: 3, scale: 2.9 };

const logFactorial = (x) => (x < 2 ? 0 : Math.log(x) + logFactorial(x - 1));
const logNormal = (x, mean, variance) => -((x - mean) ** 2) / (2 * variance) - Math.log(2 * Math.PI * variance) / 2;
const logUniform = (x, min, max) => (x < min || x > max ? -Infinity : -Math.log(max - min));
const logTrials = (successes, failures, p) => successes * Math.log(p) + failures * Math.log(1 - p);
const logInverseGamma = (variance) => -4 * Math.log(variance) - 2 / variance;
const logPareto = (width) => (width < 2.9 ? -Infinity : -4 * Math.log(width));

const onP = { truth: { p: 0.3 }, prior: beta, logPrior: (p) => logTrials(2, 3, p) };
const onRate = { truth: { rate: 2.5 }, prior: gamma, logPrior: (rate) => 2 * Math.log(rate) - 2 * rate };
const onMean = { prior: normal, logPrior: (mean) => logNormal(mean, 2, 0.5) };
const onVariance = { prior: inverseGamma, logPrior: logInverseGamma };
const onBoth = {
  prior: joint,
  logPrior: (mean, variance) => logNormal(mean, 2, variance / 3) + logInverseGamma(variance),
};
const ofLogarithm = (x, mean, variance) => logNormal(Math.log(x), mean, variance) - Math.log(x);

/** `logDensity` and `logPrior` are written from the definitions, and take the free parameters in order. */
export const families = [
  { options: { family: 'bernoulli' }, ...onP, logDensity: (x, p) => logTrials(x, 1 - x, p) },
  {
    options: { family: 'binomial', trials: 6 },
    ...onP,
    logDensity: (x, p) => logTrials(x, 6 - x, p) + logFactorial(6) - logFactorial(x) - logFactorial(6 - x),
  },
  { options: { family: 'geometric' }, ...onP, logDensity: (x, p) => logTrials(1, x - 1, p) },
  { options: { family: 'geometric', from: 0 }, ...onP, logDensity: (x, p) => logTrials(1, x, p) },
  { options: { family: 'poisson' }, ...onRate, logDensity: (x, rate) => x * Math.log(rate) - rate - logFactorial(x) },
  { options: { family: 'exponential' }, ...onRate, logDensity: (x, rate) => Math.log(rate) - rate * x },
  { options: { family: 'gaussian' }, truth: { mean: 1, variance: 2 }, ...onBoth, logDensity: logNormal },
  {
    options: { family: 'gaussian', knownVariance: 2 },
    truth: { mean: 1 },
    ...onMean,
    logDensity: (x, mean) => logNormal(x, mean, 2),
  },
  {
    options: { family: 'gaussian', knownMean: 1 },
    truth: { variance: 2 },
    ...onVariance,
    logDensity: (x, variance) => logNormal(x, 1, variance),
  },
  { options: { family: 'lognormal' }, truth: { logMean: 1, logVariance: 0.3 }, ...onBoth, logDensity: ofLogarithm },
  {
    options: { family: 'lognormal', knownLogVariance: 0.3 },
    truth: { logMean: 1 },
    ...onMean,
    logDensity: (x, mean) => ofLogarithm(x, mean, 0.3),
  },
  {
    options: { family: 'lognormal', knownLogMean: 1 },
    truth: { logVariance: 0.6 },
    ...onVariance,
    logDensity: (x, variance) => ofLogarithm(x, 1, variance),
  },
  {
    options: { family: 'uniform' },
    truth: { min: 1, max: 4 },
    prior: { family: 'flat' },
    logPrior: () => 0,
    logDensity: logUniform,
  },
  {
    options: { family: 'uniform', knownMin: 1 },
    truth: { max: 4 },
    prior: pareto,
    logPrior: (max) => logPareto(max - 1),
    logDensity: (x, max) => logUniform(x, 1, max),
  },
  {
    options: { family: 'uniform', knownMax: 4 },
    truth: { min: 1 },
    prior: pareto,
    logPrior: (min) => logPareto(4 - min),
    logDensity: (x, min) => logUniform(x, min, 4),
  },
  {
    options: { family: 'categorical', levels: ['a', 'b', 'c'] },
    truth: { a: 0.5, b: 0.3, c: 0.2 },
    free: ['a', 'b'],
    prior: { family: 'dirichlet', alpha: [2, 3, 4] },
    logPrior: (a, b) => Math.log(a) + 2 * Math.log(b) + 3 * Math.log(1 - a - b),
    logDensity: (x, a, b) => Math.log({ a, b, c: 1 - a - b }[x]),
  },
].map((each) => ({ name: Object.entries(each.options).flat().join(' '), free: Object.keys(each.truth), ...each }));

/** Compass search, which needs no derivative and so also finds a maximum on an edge. */
export function maximize(objective, start) {
  let best = start;
  for (let step = 0.1; step > 1e-9;) {
    const neighbours = best.flatMap((_, i) => [step, -step].map((move) => best.with(i, best[i] + move)));
    const better = neighbours.find((point) => objective(...point) > objective(...best));
    if (better) best = better;
    else step /= 2;
  }
  return best;
}

export const exactly = (estimates) =>
  estimates && Object.fromEntries(Object.entries(estimates).map(([name, { exact }]) => [name, exact]));

export const codes = ({ notes }) => notes.map(({ code }) => code);

/** The error that a call throws. */
export function failure(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error('The call did not fail.');
}
