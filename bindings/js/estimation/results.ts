import type { Label, Note, Quantity } from '../common.js';
import type { EstimateFamily } from './options.js';

/** By parameter name. A parameter for which the figure does not exist is left out, and a note says why. */
export type Estimates = Record<string, Quantity>;

export type Intervals = Record<string, { lower: number; upper: number }>;

/** A probability or density of the whole sample. */
export interface SampleProbability extends Quantity {
  /** Finite even where `value` underflows. */
  log: number;
}

export interface Rendered {
  /** For math mode. */
  latex: string;
  text: string;
}

/** One equation, in symbols and with the sample's numbers. */
export interface Equation {
  symbols: Rendered;
  numbers: Rendered;
}

export interface DerivationStep {
  step: 'likelihood' | 'logLikelihood' | 'prior' | 'posterior' | 'logPosterior' | 'derivative' | 'solution' | 'maximum';
  title: string;
  /** Plain text, never markup. */
  explanation: string;
  equations: Equation[];
}

export interface NamedDistribution {
  family: string;
  parameters: Estimates;
}

export interface Hypothesis {
  parameters: Estimates;
  prior: Quantity;
  /** `null` when a summary leaves a constant factor unknown. */
  likelihood: SampleProbability | null;
  posterior: Quantity;
}

export interface Posterior extends NamedDistribution {
  /** Under a list of hypotheses: each, in the order given. */
  hypotheses?: Hypothesis[];
  /** The positions of the hypotheses of greatest likelihood. */
  mostLikely?: number[];
  /** The positions of the hypotheses of greatest posterior probability. */
  mostProbable?: number[];
}

/** The distribution of the next observation. */
export interface Predictive extends NamedDistribution {
  /** Its probability or density at each value of `predictAt`. */
  at: { value: Label; probability: Quantity }[];
}

/** What the prior amounts to. */
export interface Penalty {
  kind: 'pseudo-counts' | 'l2' | 'none' | 'other';
  explanation: string;
  /** The regulariser as a function of the parameters. */
  equation: Equation;
  /** The pseudo-counts by name, or the `strength` and `center` of an L2 penalty. */
  values: Estimates;
}

/** −ln posterior at the MAP, up to a constant. */
export interface Objective {
  /** −ln likelihood. */
  loss: number;
  /** −ln prior, without its normalising constant. */
  regularizer: number;
  total: number;
  penalty: Penalty;
}

/** Whatever does not exist is `null`, and `notes` says why. What needs a prior is `null` without one. */
export interface Estimate {
  family: EstimateFamily;
  /** The names of the parameters that were estimated. */
  parameters: string[];
  /** A custom family's density as it was read, with a line for each piece. Empty for a table and a built-in family. */
  formulas: Rendered[];
  /** The number of observations, or their total weight. */
  n: Quantity;

  /** An exponential's also has `mean`, and a Gaussian's `standardDeviation`. */
  mle: Estimates | null;
  /** The posterior's mode. */
  map: Estimates | null;
  posteriorMean: Estimates | null;
  /** By the method of moments. */
  moments: Estimates | null;
  /** Gaussian and log-normal: S/(n − 1), where `mle` has S/n. With a known mean, S/n is already unbiased. */
  unbiasedVariance: Quantity | null;

  posterior: Posterior | null;
  posteriorVariance: Estimates | null;
  /** Equal-tailed. */
  credibleInterval: Intervals | null;
  /** P(data), for the observations in one given order. */
  evidence: SampleProbability | null;
  predictive: Predictive | null;
  objective: Objective | null;

  /** Of the whole sample, at the MLE. */
  fisherInformation: Estimates | null;
  standardError: Estimates | null;
  level: number;
  /** The family's exact interval: Clopper–Pearson, t, chi-squared and so on. */
  confidenceInterval: Intervals | null;
  /** The MLE ± z standard errors. */
  waldInterval: Intervals | null;
  /** At the MLE. */
  logLikelihood: number | null;
  aic: number | null;
  bic: number | null;

  /** Of the MLE. */
  derivation: DerivationStep[];
  mapDerivation: DerivationStep[] | null;
  notes: Note[];
}

/** One parameter's curves. With several parameters the likelihood is a profile, and the densities are marginals. */
export interface Curve {
  parameter: string;
  /** Rising, and closer together around a narrow peak. */
  x: Float64Array;
  /** Scaled to an area of 1, so that it shares an axis with the densities. */
  likelihood: Float64Array;
  /** `-Infinity` where the likelihood is zero. */
  logLikelihood: Float64Array;
  /** `null` without a prior that has a density. */
  prior: Float64Array | null;
  posterior: Float64Array | null;
}

/** Surfaces over two parameters, each scaled to a peak of 1. The cell for `x[i]` and `y[j]` is `j * x.length + i`. */
export interface Grid {
  parameters: [x: string, y: string];
  /** Evenly spaced, except that the point nearest to each peak is moved onto it. */
  x: Float64Array;
  y: Float64Array;
  likelihood: Float64Array;
  prior: Float64Array | null;
  posterior: Float64Array | null;
}

/** A closed line about a surface's peak. */
export interface Ring {
  surface: 'likelihood' | 'prior' | 'posterior';
  /** Its height over the peak's: 0.9, 0.6, 0.3 or 0.1. */
  share: number;
  x: Float64Array;
  y: Float64Array;
}

export interface Contours {
  parameters: [x: string, y: string];
  /** A view of the likelihood and the posterior, and of the prior unless it is far wider. `null` without rings. */
  x: [from: number, to: number] | null;
  y: [from: number, to: number] | null;
  /** A surface without a peak of finite height has none. */
  rings: Ring[];
}

/** By parameter name, one entry a step. `null` where there is no estimate yet. */
export type Series = Record<string, (number | null)[]>;

/** The estimates as the data accumulate. */
export interface Path {
  /** How many values each step has seen, from 0 to all. */
  n: number[];
  mle: Series;
  map: Series | null;
  posteriorMean: Series | null;
}

/** How one estimator of one parameter behaves over repeated samples. */
export interface SamplingDistribution {
  estimator: 'mle' | 'moments' | 'unbiasedVariance' | 'map' | 'posteriorMean';
  parameter: string;
  truth: number;
  /** One for each sample in which the estimate exists. */
  values: Float64Array;
  mean: number;
  bias: number;
  meanSquaredError: number;
}

/** Words in English and in Simplified Chinese. */
export type Bilingual = Readonly<Record<'en' | 'zh', string>>;

export interface FamilyDescription {
  title: Bilingual;
  /** Each lies from `lower` to `upper`, which may be infinite. A categorical lists none: it has one for each value. */
  parameters: { name: string; symbol: string; title: Bilingual; lower: number; upper: number }[];
  /** What an observation must be, under the default settings. */
  support: Bilingual;
  outcomes: 'labels' | 'whole' | 'real';
  /** The `family` of each conjugate prior, where no parameter is known. */
  priors: string[];
  /** What a textbook writes before the parameters, as the `N` of N(0, 1). */
  notation: string | null;
  /** The options that have no default, such as a binomial's `trials`. */
  needs: string[];
  /** The ends of the support. One that moves with a parameter or an option is infinite. */
  lower: number;
  upper: number;
}

export type Families = Readonly<Record<Exclude<EstimateFamily, 'custom'>, FamilyDescription>>;
