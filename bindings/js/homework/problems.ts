import type { FitOptions, GivenDistribution, GivenProbabilities } from '../classifier/options.js';
import type { Label, LanguageOption, Row, Table } from '../common.js';
import type {
  BetaPrior,
  EstimateData,
  EstimateOptions,
  ParameterValues,
  PiecewiseFormula,
  Prior,
  Range,
} from '../estimation/options.js';

/** What every kind of problem may say. */
export interface MarkingRules {
  /** `'strict'` accepts no rounding that the student does not show. The default accepts the textbooks' ways, within 5%. */
  rounding?: 'textbook' | 'strict';
}

/** Naive Bayes on a table or on documents. Without a query, the task is to fill in the fitted tables. */
export interface ClassifyProblem extends MarkingRules {
  kind: 'classify';
  table: Table;
  /** Those of `fit`, with `ignoreCase` on. An option given here is stated: an answer under another convention for it earns no mark. */
  options: FitOptions;
  /** A row, or for a table with one text column a bare document. */
  query?: Row | string | null;
}

/** MLE, MAP, posterior mean and moment estimates, as numbers. */
export interface EstimateProblem extends MarkingRules {
  kind: 'estimate';
  data: EstimateData;
  options: EstimateOptions;
  /** A function of the parameters, such as `'2λ'`, whose estimates the solution lists too. */
  of?: string;
}

/** The letters of a question, alone or each with its range, as `{ c: [0, 1] }`. */
export type Letters = readonly string[] | { readonly [letter: string]: Range };

/** A class's own density or CDF, as a custom family without parameters has it. */
export type TypedDensity = ({ density: PiecewiseFormula } | { cdf: PiecewiseFormula }) & {
  support?: Range;
  discrete?: boolean;
  normalise?: string;
  constants?: ParameterValues;
};

/** Naive Bayes from stated probabilities. Without a query, the task is the decision boundary and the error rate. */
export interface GivenProblem extends MarkingRules, Pick<GivenProbabilities, 'loss'> {
  kind: 'given';
  /** Left out with a `loss` between two classes, the task is each one's threshold. */
  priors?: GivenProbabilities['priors'];
  /** Left out with a `loss`, the task is to decide on the priors alone. */
  likelihoods?: { readonly [column: string]: { readonly [label: string]: GivenDistribution | TypedDensity } };
  query?: Row | null;
  /** With these, any figure may be a formula, and so is each answer. */
  letters?: Letters;
}

/** Each parameter is a letter, or a number from 1 up. */
export interface SymmetricDirichlet {
  family: 'dirichlet';
  alpha: number | string;
}

/** Naive Bayes itself, with no data: its log-likelihood and its estimates as formulas in the counts. */
export interface CountsProblem extends MarkingRules {
  kind: 'counts';
  features: 'bernoulli' | 'categorical';
  /** On each feature's probabilities in each class. */
  prior?: BetaPrior | SymmetricDirichlet;
  classPrior?: SymmetricDirichlet;
}

export type FormulaStep = DerivationStepName | EstimateStep | 'posterior';

export interface StepAbout {
  step: FormulaStep;
  /** An estimator, such as `'moments'` or `'4x̄^2'`, or a function of the parameter, such as `'2λ'`. */
  of?: string;
}

/** What the problems whose answers are formulas may say. */
export interface FormulaProblem extends MarkingRules {
  /** What the question calls an observation, in a custom family's formulas and in answers. `'x'` by default. */
  variable?: string;
  /** Letters for the number of observations that meet a condition, such as `{ N: 'x < 1' }`. */
  counts?: { readonly [letter: string]: string };
  /** The steps that the question asks for. The solution then keeps only these and the lines that lead to them. */
  ask?: readonly (FormulaStep | StepAbout)[];
}

/** The log-likelihood, its derivative and the estimator as formulas, and then the estimate. With a prior, the MAP. */
export interface DerivationProblem extends FormulaProblem {
  kind: 'derivation';
  data: EstimateData;
  options: EstimateOptions;
}

/** In a letters problem, a setting or a prior's parameter may be a letter or its square, such as `'a'` or `'σ^2'`. */
export type LetterOptions =
  | Exclude<EstimateOptions, { family: 'binomial' }>
  | { family: 'binomial'; trials: number | string; prior?: Prior | null };

/** Estimators and their properties as formulas in n and the sample, with no data. */
export interface LettersProblem extends FormulaProblem {
  kind: 'letters';
  options: LetterOptions;
  /** Known constants in a custom family's formulas, or any of the letters with its range, as `{ c: [0, 1] }`. */
  letters?: Letters;
  /** The size of the sample, where the question fixes it. With 1, the variable stands for that observation. */
  n?: number;
  /** Formulas for `solve` to show, by parameter where there are several. Each is checked, and none is needed to mark. */
  answers?: {
    readonly [Step in 'mle' | 'moments' | 'map' | 'posteriorMean']?: string | { readonly [parameter: string]: string };
  };
}

/** Plain JSON. */
export type Problem =
  ClassifyProblem | EstimateProblem | DerivationProblem | GivenProblem | LettersProblem | CountsProblem;

export type ClassifyStep =
  | 'prior'
  /** A density's `parameter`, such as `mean`, `variance` or `standardDeviation`. */
  | 'parameter'
  /** The query's factor for a column. With `value`, any cell of the fitted tables. */
  | 'likelihood'
  /** In the Bernoulli text model, the product of 1 − p over the words that the document lacks. */
  | 'absent'
  /** Of the factors, without the prior. */
  | 'product'
  | 'score'
  | 'logScore'
  | 'evidence'
  | 'posterior'
  | 'label'
  /** Under a loss: the expected loss of deciding on `class`. */
  | 'risk'
  | 'decision';

export type EstimateStep =
  | 'mle'
  | 'map'
  | 'posteriorMean'
  | 'moments'
  | 'unbiasedVariance'
  /** A `parameter` of the posterior distribution, such as `alpha` or `shape`. */
  | 'posteriorParameter'
  | 'posteriorVariance';

export type DerivationStepName =
  /** Under a prior, these three take `of: 'mle'`, or `of: 'map'` for the line with the prior in it. */
  | 'likelihood'
  | 'logLikelihood'
  | 'derivative'
  | 'estimator'
  /** Of the distribution, in its parameters. */
  | 'constant'
  | 'mean'
  | 'variance'
  | 'mode'
  /** Of the whole sample. */
  | 'fisherInformation'
  /** Of the estimator in `of`: `'mle'` by default, `'moments'`, `'map'`, `'posteriorMean'` or a formula. */
  | 'expectedValue'
  | 'samplingVariance'
  | 'bias'
  /** The probability that the next observation has this `value`, or its density. */
  | 'predictive';

export type GivenStep =
  /** Where the decision changes along a lone numeric column. Several are numbered by `value`, from the lowest. Over several columns, its equation. */
  | 'boundary'
  /** Between two classes: the posterior above which `class` is chosen. */
  | 'threshold'
  /** The probability of a wrong decision, given `class`. */
  | 'classErrorRate'
  | 'errorRate'
  /** Under a loss: the expected loss of the best decisions. */
  | 'expectedLoss';

export type StepName = ClassifyStep | GivenStep | EstimateStep | DerivationStepName;

/** Which step is meant. A field may be left out where only one step fits. */
export interface StepAddress {
  step: StepName;
  class?: Label;
  column?: string;
  /** A value of the column, or a word. */
  value?: Label;
  parameter?: string;
  /** The estimator, or the function of the parameter, that the step is about. */
  of?: string;
}

export interface Answer extends StepAddress {
  /** As typed: `'3/7'`, `'42.86%'`, a class's name, a formula. Prefer strings, since the number 0.50 loses a digit. */
  answer: Label;
}

export type Theme =
  /** A small categorical table, without smoothing. */
  | 'categorical'
  /** A zero count wipes out a class. */
  | 'zero-frequency'
  /** The same, put right by Laplace smoothing. */
  | 'smoothing'
  /** Categorical and Gaussian columns. */
  | 'mixed'
  /** Documents, by word counts. */
  | 'text'
  /** Documents, by the presence and absence of words. */
  | 'bernoulli-text'
  /** The fitted tables, with no query. */
  | 'tables'
  | 'mle'
  | 'map'
  | 'derivation'
  /** The MLE and the moment estimator of a question's own density, in letters. */
  | 'density'
  /** The mean, variance and bias of such an MLE. */
  | 'bias'
  /** Its posterior, MAP and posterior mean under a Gamma prior. */
  | 'posterior'
  /** Two typed class densities: their boundary and their error rates. */
  | 'boundary';

export interface GenerateOptions extends LanguageOption {
  /** The same seed gives the same problem on every platform. `language` changes only the names in it. */
  seed: number | string;
  /** `'categorical'` by default. */
  theme?: Theme;
  /** Such as a student's name. Variants of a seed have the same story and steps, and different numbers. */
  variant?: number | string;
}
