import type { Label, Note, Quantity } from '../common.js';

/** A probability from counts: (count + pseudoCount) / (total + pseudoCount × levels). */
export interface Counted extends Quantity {
  count?: number;
  total?: number;
  pseudoCount?: Quantity;
  /** K, the number of values that share the total. */
  levels?: number;
  /** After `tune` or `calibrate`: the power to which the score raises it. */
  weight?: number;
}

export interface Factor extends Counted {
  column: string;
  family: string;
  /** The query's value, word or bin. `null` for the factor of all the words that a document lacks. */
  level: Label | null;
  /** For a word: the factor is `base` to this power, which is negative in the complement model. */
  power?: number;
  base?: Quantity;
  /** True for the Bernoulli model's factor for lacking the word. Its `count` is of the documents that lack it. */
  absent?: true;
  /** For a joint factor: the columns that it counts together. */
  columns?: string[];
  /** For a density: its parameters by name, estimated from `total` rows. */
  parameters?: Record<string, Quantity>;
  /** Finite even where `value` underflows. */
  log: number;
}

export interface Score extends Quantity {
  /** Finite even where `value` underflows. */
  log: number;
}

export interface ClassWorking<Class extends Label = Label> {
  label: Class;
  prior: Counted;
  factors: Factor[];
  /** The prior times the factors. */
  score: Score;
  /** `null` when every score is zero. */
  posterior: Quantity | null;
}

export interface Explanation<Class extends Label = Label> {
  classes: ClassWorking<Class>[];
  /** The top classes: several on a tie, and none when every score is zero. */
  best: Class[];
  /** The sum of the scores. */
  evidence: Score;
  /** Under a loss: each decision's expected loss. */
  risks?: { decision: Label; risk: Quantity }[];
  /** Under a loss: the decisions of least risk. */
  decisions?: Label[];
  notes: Note[];
}

export interface Predictions<Class extends Label = Label> {
  labels: (Class | null)[];
  /** Row by row, in the order of `classes`. A row whose every score is zero holds zeros. */
  probabilities: Float64Array;
  /** If asked for: log prior plus log factors, laid out as `probabilities`. They keep their order where those round to 0 or 1. */
  logScores?: Float64Array;
  /** The columns and values that the model could not use, with counts. */
  notes: Note[];
}

export interface FittedColumn {
  column: string;
  family: string;
  /** For counts: each value or word, with its probability in each class. */
  rows?: { level: Label; probabilities: Counted[] }[];
  /** For counts: how many values there are, listed or not. */
  levels?: number;
  /** For a density: its parameters in each class. */
  classes?: { family: string; total?: number; parameters: Record<string, Quantity> }[];
}

/** Everything by class is in the order of `classes`. */
export interface FittedTables {
  priors: Counted[];
  columns: FittedColumn[];
}

export interface ParameterCount {
  /** Free parameters, the class prior's included. */
  naive: number;
  /** The same for a full joint table over the discrete columns. `Infinity` past the range of a double. */
  joint: number;
  log10Joint: number;
}

/** How far one value or word speaks for `label` against `against`, in log-odds. */
export interface Evidence<Class extends Label = Label> {
  /** `null` for the prior. */
  column: string | null;
  level: Label | null;
  label: Class;
  against: Class;
  logOdds: number;
  /** True where the evidence is that the document lacks the word. */
  absent?: true;
}

/** A model as plain JSON. docs/formats.md describes it. */
export interface SavedModel {
  format: 'bayeskit-model';
  version: number;
  [field: string]: unknown;
}
