import type { Label, LanguageOption, NumberArray, NumberLike, ReadingOptions } from '../common.js';

export type NumericFamily =
  'gaussian' | 'lognormal' | 'exponential' | 'poisson' | 'geometric' | 'binomial' | 'uniform' | 'gamma' | 'beta';
export type ColumnFamily =
  NumericFamily | 'categorical' | 'bernoulli' | 'binned' | 'kernel' | 'student' | 'text' | 'joint' | 'ignore';
export type TextModel = 'multinomial' | 'bernoulli' | 'binary' | 'complement';
export type MatrixFamily = 'gaussian' | 'categorical' | 'bernoulli' | 'multinomial' | 'complement';

export interface ColumnOptions {
  family: ColumnFamily;
  /** Categorical and Bernoulli: values that count even when no row has them. */
  levels?: readonly Label[];
  /** Binomial: the number of trials. */
  trials?: number;
  /** Geometric: the least value, 1 by default. */
  from?: 0 | 1;
  /** Binned: how many bins of about equal count to cut at `fit`, 10 by default. */
  bins?: number;
  /** Binned: the cuts themselves. A value on a cut belongs to the bin above. */
  edges?: readonly number[];
  /** Kernel: the kernel's standard deviation. By default Silverman's rule for each class. */
  bandwidth?: number;
  /** Numeric columns: the decimal mark that its text cells used. */
  decimal?: '.' | ',';
  /** With a decimal comma: false refuses 1.234 as ambiguous, where it would be 1234. */
  thousands?: boolean;
  /** Numeric columns: the currency, unit or `'%'` that its text cells have. */
  unit?: string;
  /** Categorical: false keeps AA and Aa apart, even in a table that ignores case. */
  ignoreCase?: false;
  /** Text: word counts (the default), presence with absent words counted, counts clipped to 1, or complement counts. */
  model?: TextModel;
  /** Text: whether the binary model clips a query's counts too. True by default. */
  clipQuery?: boolean;
  /** Text: the K of smoothing, in place of the number of words seen. */
  vocabularySize?: number;
  /** Text: true by default. */
  lowercase?: boolean;
  /** Text: runs of up to this many words are features too. 1 by default. */
  ngrams?: number;
  /** Text: words to leave out. */
  stopWords?: readonly string[];
  /** Text: whether a currency or percent sign is a word. True by default. */
  signs?: boolean;
  /** Text: count runs of this many characters within words, such as `[2, 5]`, in place of the words. */
  characters?: readonly [least: number, most: number];
  /** Joint: up to four earlier columns, whose values or bins it counts together, or one text column, whose whole cells it counts. */
  parts?: readonly { column: string; cuts?: readonly number[] }[];
  /** Joint: the rows added to each combination, which the classes share as they share the rows. 1 by default. */
  smoothing?: number;
  /** The power to which a score raises the column's factors: 1 by default, and 0 to leave them out. */
  weight?: number;
}

export interface Column extends Omit<ColumnOptions, 'family'> {
  name: string;
  /** A matrix of counts is one column, `X`, of its own family. */
  family: ColumnFamily | MatrixFamily | 'given';
}

/** A course's or a tool's choices of smoothing and variance. docs/conventions.md lists them. */
export type Preset =
  'mle' | 'laplace' | 'scikit-learn' | 'e1071' | 'textbook' | 'lihang' | 'zhou' | 'weka' | 'mitchell';

/** The options that need no data, so `model.configure` can change them. */
export interface Settings {
  /** Sets `alpha`, `m`, `classAlpha` and `variance`, unless you give them too. */
  preset?: Preset;
  /** Add-α smoothing. 1 by default. */
  alpha?: NumberLike;
  /** The m-estimate with a uniform prior, in place of `alpha`. */
  m?: NumberLike;
  /** Smoothing of the class prior. 0 by default. */
  classAlpha?: NumberLike;
  /** The class prior, in place of the classes' shares of the rows. */
  classPrior?: 'uniform' | { readonly [label: string]: NumberLike } | null;
  /** Divide by n (the default) or by n − 1. */
  variance?: 'mle' | 'unbiased';
  /** For a query value or word that no training row had. `'skip'` by default. */
  unseen?: 'skip' | 'smooth' | 'error';
  /** `predict` gives `null` when its class is less probable than this. */
  minProbability?: number;
  /** `predict` gives `null` when the model knows nothing in the query. */
  requireEvidence?: boolean;
  /** The cost of each decision, as `loss[decision][truth]`. `predict` then picks the least risk. */
  loss?: { readonly [decision: string]: { readonly [truth: string]: NumberLike } } | null;
}

export interface FitOptions extends Settings, ReadingOptions, LanguageOption {
  /** The class column. Several columns are 1-of-K or soft labels, and their names are the classes. */
  target: string | readonly string[];
  /** The only columns to use. By default, all but the target and the weight. */
  features?: readonly string[];
  /** Families by column name, or another model's `columns`. The rest are inferred. */
  columns?: { readonly [name: string]: ColumnFamily | ColumnOptions } | readonly Column[];
  /** The column of row weights. */
  weight?: string;
  /** The power to which a score raises the prior. 1 by default. */
  priorWeight?: number;
}

export interface PredictOptions {
  /** Whether to add `logScores`. */
  logScores?: boolean;
}

/** Give either, or both. */
export interface PruneOptions {
  /** How many words each text column keeps. */
  keep?: number;
  /** Words counted fewer times than this are dropped. */
  minCount?: number;
}

export interface DenseMatrix {
  /** Row by row. */
  data: NumberArray | readonly number[];
  cols: number;
}

/** Compressed sparse rows, as in SciPy. */
export interface SparseMatrix extends DenseMatrix {
  indices: NumberArray | readonly number[];
  indptr: NumberArray | readonly number[];
}

export type Vector = readonly number[] | NumberArray;
export type Matrix = readonly Vector[] | DenseMatrix | SparseMatrix;

/** A label a row, or a row of 1-of-K or soft labels a row. */
export type Labels = readonly (Label | null | undefined)[] | NumberArray | readonly Vector[];

export interface WeightsOption {
  weights?: Vector;
}

export interface MatrixOptions extends Settings, WeightsOption, LanguageOption {
  family: MatrixFamily;
  /** What the columns of 1-of-K or soft labels stand for. By default 0, 1, 2, … */
  classes?: readonly Label[];
}

/** One class's distribution of one column: probabilities by value, a density's value, or a family with parameters. */
export type GivenDistribution =
  | NumberLike
  | { readonly [value: string]: NumberLike }
  | { readonly family: NumericFamily; readonly [parameter: string]: NumberLike };

/** A model as an exam question states it. */
export interface GivenProbabilities
  extends Pick<Settings, 'loss' | 'minProbability' | 'requireEvidence'>, LanguageOption {
  /** One class may be left out, and gets what remains. */
  priors: { readonly [label: string]: NumberLike };
  /** By column, then by class. */
  likelihoods: { readonly [column: string]: { readonly [label: string]: GivenDistribution } };
}
