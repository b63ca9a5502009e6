import type { Label, LanguageOption, NumberArray, NumberLike } from '../common.js';

/** Numbers by parameter name, or for a categorical by value. */
export type ParameterValues = { readonly [name: string]: NumberLike };

/** The observations themselves. A numeric family also takes fractions such as `'1/3'`. */
export type RawData = readonly Label[] | NumberArray;

/** A sample as an exercise summarises it. Give what the question gives: an error names anything that is missing. */
export interface SampleSummary {
  n?: NumberLike;
  /** Bernoulli and binomial. With `n`, one of these two is enough. */
  successes?: NumberLike;
  failures?: NumberLike;
  /** Σx. */
  sum?: NumberLike;
  mean?: NumberLike;
  /** Σx². */
  sumOfSquares?: NumberLike;
  /** S = Σ(x − mean)². */
  sumOfSquaredDeviations?: NumberLike;
  /** S/n. */
  variance?: NumberLike;
  /** S/(n − 1). */
  unbiasedVariance?: NumberLike;
  min?: NumberLike;
  max?: NumberLike;
  /** Log-normal, gamma and beta: Σ ln x. */
  sumOfLogs?: NumberLike;
  /** Log-normal: Σ(ln x)². */
  sumOfSquaredLogs?: NumberLike;
  /** Beta: Σ ln(1 − x). */
  sumOfLogComplements?: NumberLike;
}

/** How often each value occurred, for any family. */
export interface FrequencyTable {
  counts: { readonly [value: string]: NumberLike };
}

export type EstimateData = RawData | SampleSummary | FrequencyTable;

/** Constant over the parameters, so the MAP is the MLE. */
export interface FlatPrior {
  family: 'flat';
}

/** For the `p` of a Bernoulli, binomial or geometric. */
export interface BetaPrior {
  family: 'beta';
  alpha: NumberLike;
  beta: NumberLike;
}

/** For a categorical: one `alpha` for all values, or one each. */
export interface DirichletPrior {
  family: 'dirichlet';
  alpha: NumberLike | readonly NumberLike[] | ParameterValues;
}

/** For the `rate` of a Poisson, an exponential, or a gamma whose shape is known. */
export type GammaPrior = { family: 'gamma'; shape: NumberLike } & ({ rate: NumberLike } | { scale: NumberLike });

/** For a mean whose variance is known. */
export type NormalPrior = { family: 'normal'; mean: NumberLike } & (
  { variance: NumberLike } | { standardDeviation: NumberLike }
);

/** For a variance whose mean is known. */
export interface InverseGammaPrior {
  family: 'inverse-gamma';
  shape: NumberLike;
  scale: NumberLike;
}

/** For both: σ² is inverse-gamma(shape, scale), and μ given σ² is normal(mean, σ²/kappa). */
export interface NormalInverseGammaPrior {
  family: 'normal-inverse-gamma';
  mean: NumberLike;
  kappa: NumberLike;
  shape: NumberLike;
  scale: NumberLike;
}

/** For the width of a uniform with one end known. */
export interface ParetoPrior {
  family: 'pareto';
  shape: NumberLike;
  scale: NumberLike;
}

/** A finite list of candidates, for any family. */
export interface HypothesesPrior {
  family: 'hypotheses';
  /** A number each when there is one parameter, and otherwise numbers by name. */
  values: readonly (NumberLike | ParameterValues)[];
  /** Equal by default. */
  probabilities?: readonly NumberLike[];
}

/** For a custom family: a formula in its parameters, which need not integrate to 1. */
export interface FormulaPrior {
  family: 'custom';
  density: string;
}

export type Prior =
  | FlatPrior
  | BetaPrior
  | DirichletPrior
  | GammaPrior
  | NormalPrior
  | InverseGammaPrior
  | NormalInverseGammaPrior
  | ParetoPrior
  | HypothesesPrior
  | FormulaPrior;

/** An end of a range: a number, a formula, or `null` or an infinity where there is no end. */
export type RangeEnd = number | string | null;

export type Range = readonly [RangeEnd, RangeEnd];

/** A formula in `x` and the parameters, or one for each stretch `on` which it holds. Ends may hold a parameter. */
export type PiecewiseFormula = string | number | readonly { on: Range; is: string | number }[];

/** What a question's own distribution is, apart from its parameters. */
export type CustomFormulas = {
  family: 'custom';
  /** Known numbers that the formulas call by a letter. */
  constants?: ParameterValues;
  /** A letter in the formulas whose value makes the total 1. */
  normalise?: string;
  /** Whether the parameters are whole numbers. By default, those are that end the support of a discrete family. */
  whole?: boolean;
} & (
  | {
      /** A formula for each value. */
      probabilities: { readonly [value: string]: NumberLike };
    }
  | (({ density: PiecewiseFormula } | { cdf: PiecewiseFormula }) & {
      /** Where the formula holds, which may depend on the parameters. For a density, the whole line by default. */
      support?: Range;
      /** Whether the family is on the whole numbers of the support. */
      discrete?: boolean;
    })
);

export interface OneParameter {
  /** Its name in the formulas and in the results, such as `'θ'`. It may be a square, such as `'σ^2'`. */
  parameter: string;
  /** The values that the parameter may take. */
  range: Range;
}

/** The range of each of up to three parameters. */
export type Ranges = { readonly [parameter: string]: Range };

/** The question's own distribution. */
export type CustomFamily = CustomFormulas & (OneParameter | { parameters: Ranges });

/** A family, with whatever is known about it. Each comment names the parameters that are estimated. */
export type BuiltInFamily =
  /** `p`. Data are 0 and 1, booleans, or two labels of which `success` names one. */
  | { family: 'bernoulli'; success?: Label }
  /** `p`. */
  | { family: 'binomial'; trials: number }
  /** One probability a value. `levels` lists them all, seen or not. */
  | { family: 'categorical'; levels?: readonly Label[] }
  /** `mean` and `variance`, less the one that is known. */
  | { family: 'gaussian'; knownMean?: NumberLike; knownVariance?: NumberLike; knownStandardDeviation?: NumberLike }
  /** `logMean` and `logVariance`, those of ln x, less the one that is known. */
  | { family: 'lognormal'; knownLogMean?: NumberLike; knownLogVariance?: NumberLike }
  /** `rate`. */
  | { family: 'exponential' | 'poisson' }
  /** `p`. Values count trials (from 1, the default) or failures (from 0). */
  | { family: 'geometric'; from?: 0 | 1 }
  /** `min` and `max`, less the one that is known. */
  | { family: 'uniform'; knownMin?: NumberLike; knownMax?: NumberLike }
  /** `shape`, unless it is known, and `rate` for a gamma or `scale` for a Weibull. */
  | { family: 'gamma' | 'weibull'; knownShape?: NumberLike }
  /** `alpha` and `beta`. */
  | { family: 'beta' };

export type FamilyOptions = BuiltInFamily | CustomFamily;

export type EstimateFamily = FamilyOptions['family'];

export type EstimateOptions = FamilyOptions &
  LanguageOption & {
    prior?: Prior | null;
    /** How many times each raw value counts. */
    weights?: readonly NumberLike[] | NumberArray;
    /** Of confidence and credible intervals. 0.95 by default. */
    level?: NumberLike;
    /** Values whose posterior predictive probability or density is wanted. */
    predictAt?: readonly Label[];
  };

export type PlotOptions = EstimateOptions & {
  /** How many points to take: by default 200 along a curve or a path, and 60 along each side of a grid. */
  points?: number;
};

export type CurveOptions = PlotOptions & {
  /** The stretch to draw, by parameter name. By default wherever the likelihood, prior or posterior has weight. */
  window?: { readonly [parameter: string]: readonly [number, number] };
};

/** Here `parameters` holds the true values, so a custom family gives the ranges of several as `ranges`. */
export type SampleOptions = (BuiltInFamily | (CustomFormulas & (OneParameter | { ranges: Ranges }))) &
  LanguageOption & {
    /** The true values of the parameters that are not known settings. */
    parameters: ParameterValues;
    /** The size of a sample. */
    n: number;
    /** The same seed gives the same values on every platform. 1 by default. */
    seed?: number;
  };

export type SimulateOptions = SampleOptions & {
  /** How many samples to draw. 1,000 by default. */
  repeats?: number;
  prior?: Prior | null;
};
