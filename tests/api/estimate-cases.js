// Every family and every choice of known parameters, with a prior that suits it.
const beta = { family: 'beta', alpha: 3, beta: 4 };
const gamma = { family: 'gamma', shape: 3, rate: 2 };
const normal = { family: 'normal', mean: 2, variance: 0.5 };
const inverseGamma = { family: 'inverse-gamma', shape: 3, scale: 2 };
const joint = { family: 'normal-inverse-gamma', mean: 2, kappa: 3, shape: 3, scale: 2 };
const pareto = { family: 'pareto', shape: 3, scale: 2.9 };

export const families = [
  [{ family: 'bernoulli' }, { p: 0.3 }, beta],
  [{ family: 'binomial', trials: 6 }, { p: 0.3 }, beta],
  [{ family: 'geometric' }, { p: 0.3 }, beta],
  [{ family: 'geometric', from: 0 }, { p: 0.3 }, beta],
  [{ family: 'poisson' }, { rate: 2.5 }, gamma],
  [{ family: 'exponential' }, { rate: 2.5 }, gamma],
  [{ family: 'gaussian' }, { mean: 1, variance: 2 }, joint],
  [{ family: 'gaussian', knownVariance: 2 }, { mean: 1 }, normal],
  [{ family: 'gaussian', knownMean: 1 }, { variance: 2 }, inverseGamma],
  [{ family: 'lognormal' }, { logMean: 1, logVariance: 0.3 }, joint],
  [{ family: 'lognormal', knownLogVariance: 0.3 }, { logMean: 1 }, normal],
  [{ family: 'lognormal', knownLogMean: 1 }, { logVariance: 0.6 }, inverseGamma],
  [{ family: 'uniform' }, { min: 1, max: 4 }, { family: 'flat' }],
  [{ family: 'uniform', knownMin: 1 }, { max: 4 }, pareto],
  [{ family: 'uniform', knownMax: 4 }, { min: 1 }, pareto],
  [
    { family: 'categorical', levels: ['a', 'b', 'c'] },
    { a: 0.5, b: 0.3, c: 0.2 },
    { family: 'dirichlet', alpha: [2, 3, 4] },
  ],
].map(([options, truth, prior]) => ({ name: Object.entries(options).flat().join(' '), options, truth, prior }));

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
