import type { ColumnFamily, TextModel } from 'bayeskit';
import type { ReadOptions } from 'bayeskit/table';
import { type Sheet, sheetShape } from '../grid/sheet';
import * as shape from '../shared/shape';

export const FAMILIES = [
  'categorical',
  'bernoulli',
  'gaussian',
  'text',
  'lognormal',
  'exponential',
  'poisson',
  'geometric',
  'binomial',
  'uniform',
  'binned',
  'kernel',
  'ignore',
] as const satisfies ColumnFamily[];

const TEXT_MODELS = ['multinomial', 'bernoulli', 'binary', 'complement'] as const satisfies TextModel[];

/** The choices on which courses differ. Numbers are kept as typed, so that 1/3 stays exact. */
export interface Conventions {
  smoothing: 'alpha' | 'm';
  /** α or m. */
  strength: string;
  prior: 'counted' | 'smoothed' | 'uniform';
  variance: 'mle' | 'unbiased';
  unseen: 'skip' | 'smooth';
}

/** What is set inside the tabs under "Look deeper", and how much of the working is unfolded. */
export const DEFAULT_TABS = {
  open: 'evidence',
  showsAllFactors: false,
  distributionsShown: 8,
  across: '',
  up: '',
  folds: 'five',
  findsAlpha: false,
  copied: '',
  copies: false,
  calibrates: false,
  hidesClasses: false,
  classCount: '',
  runsEm: false,
  bookStep: 'posterior',
  bookClass: '',
  bookFigure: '',
  wordsKept: '',
  rowsToPredict: '',
};

export type Tabs = typeof DEFAULT_TABS;

/** A file under Predict. One too large to save has only its name here. */
export interface KeptFile {
  name: string;
  base64: string | null;
}

/** Columns are named by their ids, so renaming one loses nothing. */
export interface ClassifyState {
  sheet: Sheet;
  target: number;
  /** The families that were chosen. The rest are inferred. */
  families: Readonly<Record<string, ColumnFamily>>;
  textModels: Readonly<Record<string, TextModel>>;
  /** For binomial columns. */
  trials: Readonly<Record<string, string>>;
  decimal: '.' | ',' | null;
  /** The marks of a missing cell, as typed, or `null` for bayeskit's own. */
  missing: string | null;
  ignoresCase: boolean;
  conventions: Conventions;
  /** What `tune` is asked to improve, or `null` for plain Naive Bayes. */
  improvedBy: 'accuracy' | 'logLoss' | null;
  tabs: Tabs;
  /** It stands in for the rows typed under Predict. */
  predictFile: KeptFile | null;
  /** How the rows under Predict are read. bayeskit checks each option. */
  predictReading: ReadOptions;
  query: Readonly<Record<string, string>>;
  /** The id of the gallery's example that this began as. */
  example: string | null;
  /** A saved model's JSON. It stands in for the table. */
  model: string | null;
}

export const stateShape = shape.object<ClassifyState>({
  sheet: sheetShape,
  target: shape.number,
  families: shape.record(shape.oneOf(...FAMILIES)),
  textModels: shape.record(shape.oneOf(...TEXT_MODELS)),
  trials: shape.record(shape.text),
  decimal: shape.nullable(shape.oneOf('.', ',')),
  missing: shape.nullable(shape.text),
  ignoresCase: shape.fallback(shape.boolean, true),
  improvedBy: shape.nullable(shape.oneOf('accuracy', 'logLoss')),
  tabs: shape.like(DEFAULT_TABS),
  predictFile: shape.nullable(
    shape.object<KeptFile>({
      name: shape.text,
      base64: shape.nullable(
        shape.when((text) => typeof text === 'string' && !/[^\w-]/.test(text) && text.length % 4 !== 1),
      ),
    }),
  ),
  predictReading: shape.fallback(shape.record(shape.when((value) => typeof value !== 'object')), {}),
  conventions: shape.object<Conventions>({
    smoothing: shape.oneOf('alpha', 'm'),
    strength: shape.text,
    prior: shape.oneOf('counted', 'smoothed', 'uniform'),
    variance: shape.oneOf('mle', 'unbiased'),
    unseen: shape.oneOf('skip', 'smooth'),
  }),
  query: shape.record(shape.text),
  example: shape.nullable(shape.text),
  model: shape.nullable(shape.text),
});

export const DEFAULT_CONVENTIONS: Conventions = {
  smoothing: 'alpha',
  strength: '1',
  prior: 'counted',
  variance: 'mle',
  unseen: 'skip',
};

export function newState(sheet: Sheet, rest: Partial<ClassifyState> = {}): ClassifyState {
  const unset = { families: {}, textModels: {}, trials: {}, decimal: null, query: {}, example: null, model: null };
  // As for any table that people typed: Yes and yes are one value.
  const usual = { missing: null, ignoresCase: true, conventions: DEFAULT_CONVENTIONS, tabs: DEFAULT_TABS };
  const untried = { improvedBy: null, predictFile: null, predictReading: {} };
  return { sheet, target: sheet.at(-1)!.id, ...unset, ...usual, ...untried, ...rest };
}
