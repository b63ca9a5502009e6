import type { Model } from '../classifier/model.js';
import type { FitOptions, Labels, Matrix, MatrixOptions, WeightsOption } from '../classifier/options.js';
import type { Predictions } from '../classifier/results.js';
import type { Label, Note } from '../common.js';

/** The data of a matrix model, where a table model takes a table. */
export interface MatrixData extends WeightsOption {
  X: Matrix;
  y: Labels;
}

export interface FoldOptions {
  /**
   * How many stratified folds (5 by default), `'loo'` for leave-one-out, or each row's own fold number.
   * With fewer labelled rows than folds, each row is a fold.
   */
  folds?: number | 'loo' | ArrayLike<number>;
  /** Which shuffle deals the rows into folds. 0 by default. */
  seed?: number;
}

export interface ClassMetrics {
  label: Label;
  /** The weight of the rows that are of this class. */
  support: number;
  /** 0 when the class is never predicted. */
  precision: number;
  recall: number;
  f1: number;
}

/** One class against the rest. Point i counts the rows whose log-odds are at least `logOdds[i]`. */
export interface RocCurve {
  label: Label;
  /** `null` when there is only one class. */
  auc: number | null;
  falsePositiveRate: number[];
  truePositiveRate: number[];
  logOdds: number[];
  /** The same cuts as probabilities, of which several may have rounded to 1 or to 0. */
  thresholds: number[];
}

/** Rows whose top probability falls in one tenth of the range. A calibrated model has `accuracy` near `confidence`. */
export interface ReliabilityBin {
  confidence: number;
  accuracy: number;
  count: number;
}

/** `labels` and `probabilities` are each row's held-out prediction. A row without a label has `null` and zeros. */
export interface Validation extends Omit<Predictions, 'notes'> {
  /** The classes in the data, sorted. Everything by class is in this order. */
  classes: Label[];
  folds: number;
  /** The weight of the labelled rows. */
  total: number;
  correct: number;
  /** Rows for which `predict` gave no class. They count as wrong. */
  unanswered: number;
  accuracy: number;
  /** The mean of −ln P(true class), with probabilities clipped at 2.2e-16. */
  logLoss: number;
  /** `confusion[truth][predicted]` */
  confusion: number[][];
  perClass: ClassMetrics[];
  /** The plain means over the classes. */
  macro: { precision: number; recall: number; f1: number };
  reliability: ReliabilityBin[];
  /** Worked out on first use, since it needs a sort for each class. */
  readonly roc: RocCurve[];
}

export interface AlphaOptions extends FoldOptions {
  /** By default 0.01, 0.03, 0.1, 0.3, 1, 3 and 10. */
  alphas?: readonly number[];
  /** `'accuracy'` by default, with ties going to the lower log loss. */
  by?: 'logLoss' | 'accuracy';
}

export interface AlphaChoice {
  /** The best, and of equals the nearest to 1. Apply it with `model.configure({ alpha })`. */
  alpha: number;
  tried: { alpha: number; accuracy: number; logLoss: number }[];
}

export interface DependenceOptions {
  /** The columns to compare. By default all but text. */
  columns?: readonly string[];
  /** How many pairs to list. 20 by default. */
  count?: number;
}

export interface DependentPair {
  columns: [string, string];
  /** Cramér's V within the classes, from 0 (independent) to 1 (a copy). Naive Bayes assumes 0. */
  within: number;
  /** The same with the classes mixed. It can be high with no harm to the model. */
  overall: number;
  /** Of the chi-squared test of independence within the classes. */
  pValue: number;
  /** Whether `within` is both large and beyond chance, or the columns are copies. */
  dependent: boolean;
}

export interface Dependence {
  /** Dependent pairs first, then by `within`. */
  pairs: DependentPair[];
  notes: Note[];
}

export interface Calibration {
  /** The power to which each column's factors are raised. Five copies of a column get about 1/5 each. */
  weights: Record<string, number>;
  /** The power of the class prior. It is 1 unless a full prior would outvote the weakened columns. */
  priorWeight: number;
  /** On the held-out folds. */
  logLoss: { before: number; after: number };
  accuracy: { before: number; after: number };
}

export interface TuneSettings {
  /** What decides between models. `'accuracy'` by default. Weights always minimise the log loss. */
  by?: 'logLoss' | 'accuracy';
  /** Whether a factor may count several columns together. `true` by default. */
  pairs?: boolean;
  /** The same seed, data and options give the same model. 0 by default. */
  seed?: number;
  /** Takes the share of the work that is done, which rises from 0 to 1. If it throws, `tune` stops with that error. */
  onProgress?: (share: number) => void;
}

export type TuneOptions = FitOptions & TuneSettings;
export type MatrixTuneOptions = Omit<MatrixOptions, 'weights'> & TuneSettings;

/** On rows that took no part in any choice. */
export interface HeldOutScore {
  accuracy: number;
  logLoss: number;
  /** The weight of those rows. */
  total: number;
}

export interface Choice {
  kind: 'text' | 'family' | 'smoothing' | 'weights' | 'dropped' | 'bins' | 'pair' | 'unchanged';
  columns: string[];
  /** What changed and what it gained, in plain words. */
  message: string;
  /** Over the choices before it. Positive is better in both. */
  gain: { accuracy: number; logLoss: number };
}

export interface Tuned<Fitted = Model> {
  model: Fitted;
  /** The model of `fit` with the same options. */
  before: HeldOutScore;
  after: HeldOutScore;
  /** In the order in which they were made. Their gains add up to the difference. */
  choices: Choice[];
}

export interface EmSettings {
  /** The classes, or how many there are. By default those that the labels have. Extra ones are named "cluster 1", … */
  classes?: number | readonly Label[];
  /** 200 by default. */
  maxIterations?: number;
  /** It stops when a step gains less than this much log-likelihood a row. 1e-7 by default. */
  tolerance?: number;
  /** How many starts to try when some class has no labelled row. 5 by default. */
  restarts?: number;
  seed?: number;
}

/** `target` may be left out, or name a column that the table lacks. */
export type EmOptions = Omit<FitOptions, 'target'> & { target?: string } & EmSettings;
export type MatrixEmOptions = Omit<MatrixOptions, 'classes' | 'weights'> & EmSettings;

export interface EmResult<Fitted> {
  model: Fitted;
  /** After each step: the log-likelihood of all rows, plus the logarithm of the smoothing prior. It never falls. */
  trace: number[];
  converged: boolean;
  notes: Note[];
}

export interface RangeOptions {
  /** By default wide enough for every class. */
  range?: readonly [from: number, to: number];
  /** 200 by default. A discrete family has a point for each whole number instead, up to that many. */
  points?: number;
}

export interface ClassDensities {
  x: number[];
  /** Whether the values are masses at whole numbers. */
  discrete: boolean;
  classes: { label: Label; density: number[] }[];
}

export interface DecisionMapOptions {
  /** Two numeric columns. The other columns are left out of the product. */
  x: string;
  y: string;
  xRange?: readonly [from: number, to: number];
  yRange?: readonly [from: number, to: number];
  /** Along each side. 80 by default. */
  points?: number;
}

/** The predictions for a grid, with x changing fastest. */
export interface DecisionMap extends Predictions {
  x: number[];
  y: number[];
}
