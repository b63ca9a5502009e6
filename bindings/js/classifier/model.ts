import type { Label, Note, Row, Table } from '../common.js';
import type {
  Column,
  Labels,
  Matrix,
  PredictOptions,
  PruneOptions,
  Settings,
  Vector,
  WeightsOption,
} from './options.js';
import type { Evidence, Explanation, FittedTables, ParameterCount, Predictions, SavedModel } from './results.js';

// Lets these types compile where `using` is not in the project's `lib`.
declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/** What a model of any entry can do, whatever the form of its data. */
interface ScorerOf<Class extends Label, Query, Data> {
  /** Sorted, and with the type they came in. */
  readonly classes: Class[];

  /**
   * The most probable class, the first on a tie, or under a `loss` the decision of least risk.
   * `null` when every score is zero, and where `minProbability` or `requireEvidence` say so.
   */
  predict(query: Query): Class | null;
  /** The posterior probability of each class. `null` when every score is zero. */
  predictProba(query: Query): Record<`${Class}`, number> | null;
  /** `predict` and `predictProba` for many rows, far faster than one by one. */
  predictAll(data: Data, options: { logScores: true }): Required<Predictions<Class>>;
  predictAll(data: Data, options?: PredictOptions): Predictions<Class>;

  /** Frees the model's memory now. Nobody has to call it, but it saves time in a loop that makes many models. */
  dispose(): void;
  [Symbol.dispose](): void;
}

type TableQuery = Row | string | readonly string[];

/** A model of a table as `bayeskit/score` restores it. */
export type Scorer<Class extends Label = Label> = ScorerOf<Class, TableQuery, Table | readonly string[]>;
/** A model of a matrix as `bayeskit/score` restores it. */
export type MatrixScorer<Class extends Label = Label> = ScorerOf<Class, Vector | Matrix, Matrix>;

interface ModelOf<Class extends Label, Query, Data> extends ScorerOf<Class, Query, Data> {
  /** Every column with its family, inferred ones included. It can be passed back as the option `columns`. */
  readonly columns: Column[];
  /** The power of the prior, which `tune` and `calibrate` may set. It can be passed back as the option `priorWeight`. */
  readonly priorWeight: number;
  /** Everything that was decided for you. */
  readonly notes: Note[];
  /** The settings in force. */
  readonly settings: Settings;

  /** The working: every prior, factor, score and posterior, as exact fractions where they are rational. */
  explain(query: Query): Explanation<Class>;
  /** What each feature or word says for the best class against the runner-up, strongest first. */
  evidence(query: Query): Evidence<Class>[];

  /** Adds another model's statistics. It must have the same columns, and may be in its saved form. */
  merge(other: this | SavedModel): this;
  /** Changes smoothing and the other settings, without the data. */
  configure(settings: Settings): this;

  /** The fitted tables. A column lists at most `rows` values (1,000 by default), and of words the commonest. */
  tables(options?: { rows?: number }): FittedTables;
  /** The values and words that tell classes apart best: 20 by default. */
  mostTelling(options?: { count?: number }): Evidence<Class>[];
  /** The number of parameters, against that of a full joint table. */
  parameterCount(): ParameterCount;

  /** The model as versioned plain data, for `restore`. `JSON.stringify` calls it. */
  toJSON(): SavedModel;
}

/** A promise is an object too, and would otherwise pass for a row. */
type Ready<Given> = Given extends PromiseLike<unknown> ? never : Given;

/** A model of a table. With one text column, a string or an array of tokens is a query too. */
export interface Model<Class extends Label = Label> extends ModelOf<Class, TableQuery, Table | readonly string[]> {
  /** Learns more rows, or one, giving the model that one fit on all of them would. */
  update<Given extends Table | Row>(table: Ready<Given>): this;
  /** Unlearns rows. It refuses those that the counts cannot have held. */
  forget<Given extends Table | Row>(table: Ready<Given>): this;
  /** Drops the words of each text column that say least about the class, to make the saved model smaller. */
  prune(options: PruneOptions): this;
  /** Σ [log prior + Σ log factors] over the rows, each under its own class. */
  logLikelihood(table: Table): number;
}

/** A model of a matrix. */
export interface MatrixModel<Class extends Label = Label> extends ModelOf<Class, Vector | Matrix, Matrix> {
  /** Learns more rows, giving the model that one fit on all of them would. */
  update(X: Matrix, y: Labels, options?: WeightsOption): this;
  update(row: Vector, label: Label, options?: WeightsOption): this;
  /** Unlearns rows. It refuses those that the counts cannot have held. */
  forget(X: Matrix, y: Labels, options?: WeightsOption): this;
  forget(row: Vector, label: Label, options?: WeightsOption): this;
  /** Σ [log prior + Σ log factors] over the rows, each under its own class. */
  logLikelihood(X: Matrix, y: Labels, options?: WeightsOption): number;
}
