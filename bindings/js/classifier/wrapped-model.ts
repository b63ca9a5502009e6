// The one class behind Model and MatrixModel, which document it.
import type { Label, Note } from '../common.js';
import type { CallOptions, Core } from '../core.js';
import { BayesError, outOfMemory, wrongType } from '../error.js';
import { SPEAKS_CHINESE, inCallersLanguage } from '../language.js';
import { Buffer } from '../memory.js';
import type { Source } from '../source.js';
import { setField } from '../tape.js';
import { Handle, type Residence } from './handle.js';
import type { Column, Settings, WeightsOption } from './options.js';
import { type InputLayout, dataSource, labelledSource, querySource, writeQuery } from './query.js';
import type { Evidence, Explanation, FittedTables, ParameterCount, Predictions, SavedModel } from './results.js';

type PredictRow = (
  model: number,
  layout: number,
  width: number,
  wantsProbabilities: boolean,
  chinese: boolean,
) => number;

// As in Outcomes. Anything below these is minus the address of an error.
const IMPOSSIBLE = -1;
const NO_MATCH = -2;

const DISPOSE: typeof Symbol.dispose = Symbol.dispose ?? (Symbol.for('Symbol.dispose') as typeof Symbol.dispose);

export class WrappedModel {
  readonly #core: Core;
  readonly #handle: Handle;
  readonly #predictRow: PredictRow;
  #layout?: InputLayout;
  #labels?: { classes: Label[]; answers: Label[] };

  constructor(residence: Residence, address: number, chinese: boolean) {
    this.#core = residence.core;
    this.#predictRow = this.#core.exports.predictRow as PredictRow;
    this.#handle = new Handle(residence, chinese);
    this.#handle.take(address, this);
  }

  get [SPEAKS_CHINESE](): boolean {
    return this.#handle.chinese;
  }

  /** For calls that take a model as an argument. */
  static unwrap(model: unknown, core: Core) {
    if (typeof model !== 'object' || model === null || !(#core in model))
      throw wrongType(
        'model',
        ['a model from fit, fitMatrix or restore', '由 fit、fitMatrix 或 restore 得到的模型'],
        model,
      );
    if (model.#core !== core)
      throw new BayesError('invalid-type', [
        'This model is from another entry of bayeskit. Pass it through restore first.',
        '该模型来自 bayeskit 的另一个入口。请先用 restore 恢复它。',
      ]);
    return {
      layout: model.#inputLayout(),
      call: <Result>(operation: string, request: object, options?: CallOptions) =>
        model.#call<Result>(operation, request, options),
      change: <Result>(operation: string, request: object, options?: CallOptions) =>
        model.#change<Result>(operation, request, options),
    };
  }

  #call<Result>(operation: string, request?: object, options?: CallOptions): Result {
    return this.#handle.call(this.#handle.resolve(this), operation, request, options);
  }

  #change<Result>(operation: string, request: object, options?: CallOptions): Result {
    const result = this.#call<Result>(operation, request, options);
    // A column that changes its family changes its place among the inputs.
    if (this.#layout?.follows) this.#layout = undefined;
    this.#labels = this.#handle.notes = undefined;
    return result;
  }

  #inputLayout(): InputLayout {
    if (this.#layout) return this.#layout;
    const layout = this.#call<Omit<InputLayout, 'names'> & { names: string[] }>('layout');
    return (this.#layout = { ...layout, names: new Set(layout.names) });
  }

  #currentLabels() {
    return (this.#labels ??= this.#call<{ classes: Label[]; answers: Label[] }>('labels'));
  }

  get classes(): Label[] {
    return [...this.#currentLabels().classes];
  }

  get columns(): Column[] {
    return this.#call('columns');
  }

  get notes(): Note[] {
    return [...(this.#handle.notes ?? this.#call<Note[]>('notes'))];
  }

  get settings(): Settings {
    return this.#call('settings');
  }

  /** Gives Outcomes::best, and leaves the probabilities in the message buffer. */
  #predictOne(query: unknown, wantsProbabilities: boolean): number {
    const core = this.#core;
    const { memory, block } = core;
    core.checkIdle();
    const layout = this.#inputLayout();
    const classes = this.#currentLabels().classes.length;
    const address = this.#handle.resolve(this);
    if (wantsProbabilities) memory.reserve(Buffer.Message, 8 * classes);
    let width: number;
    core.busy = true;
    try {
      width = writeQuery(block, layout, query);
    } finally {
      core.busy = false;
    }
    if (width === 0) {
      let best = IMPOSSIBLE;
      const receive = (_first: number, _rows: number, bests: number, probabilities: number): void => {
        best = memory.integers[bests >>> 2];
        if (wantsProbabilities)
          memory.bytes.copyWithin(memory.addresses[Buffer.Message], probabilities, probabilities + 8 * classes);
      };
      this.#call('predictAll', {}, { tables: { table: querySource(layout, query) }, receive });
      return best;
    }
    const best = this.#predictRow(address, block.layout, width, wantsProbabilities, this.#handle.chinese);
    if (best < NO_MATCH) core.unpack(-best);
    return best;
  }

  predict(query: unknown): Label | null {
    const best = this.#predictOne(query, false);
    return best < 0 ? null : this.#currentLabels().answers[best];
  }

  predictProba(query: unknown): Record<string, number> | null {
    if (this.#predictOne(query, true) === IMPOSSIBLE) return null;
    const { doubles, addresses } = this.#core.memory.refresh();
    const { classes } = this.#currentLabels();
    const result: Record<string, number> = {};
    for (let c = 0, at = addresses[Buffer.Message] >>> 3; c < classes.length; c++)
      setField(result, classes[c] as string, doubles[at + c]);
    return result;
  }

  predictAll(data: unknown): Predictions {
    const table = dataSource(this.#inputLayout(), data);
    const { classes, answers } = this.#currentLabels();
    const { memory } = this.#core;
    const { rows } = table.description;
    if (rows * classes.length >= 2 ** 29) throw outOfMemory();
    const labels = new Array<Label | null>(rows);
    const probabilities = new Float64Array(rows * classes.length);
    const receive = (first: number, count: number, bests: number, from: number): void => {
      const { integers, doubles } = memory;
      for (let i = 0, at = bests >>> 2; i < count; i++, at++)
        labels[first + i] = integers[at] < 0 ? null : answers[integers[at]];
      probabilities.set(doubles.subarray(from >>> 3, (from >>> 3) + count * classes.length), first * classes.length);
    };
    const notes = this.#call<Note[]>('predictAll', {}, { tables: { table }, receive });
    return { labels, probabilities, notes };
  }

  explain(query: unknown): Explanation {
    return this.#call('explain', {}, { tables: { table: querySource(this.#inputLayout(), query) } });
  }

  evidence(query: unknown): Evidence[] {
    return this.#call('evidence', {}, { tables: { table: querySource(this.#inputLayout(), query) } });
  }

  #labelled(data: unknown, y?: unknown, options?: WeightsOption): { tables: { table: Source } } {
    return { tables: { table: labelledSource(this.#inputLayout(), data, y, options) } };
  }

  update(data: unknown, y?: unknown, options?: WeightsOption): this {
    this.#change('update', {}, this.#labelled(data, y, options));
    return this;
  }

  forget(data: unknown, y?: unknown, options?: WeightsOption): this {
    this.#change('forget', {}, this.#labelled(data, y, options));
    return this;
  }

  logLikelihood(data: unknown, y?: unknown, options?: WeightsOption): number {
    return this.#call('logLikelihood', {}, this.#labelled(data, y, options));
  }

  merge(other: unknown): this {
    const isNeighbour =
      other instanceof WrappedModel &&
      other.#core === this.#core &&
      this.#handle.isResident &&
      other.#handle.isResident;
    this.#change('merge', isNeighbour ? { other: other.#handle.resolve(other) } : { saved: savedForm(other) });
    return this;
  }

  configure(settings: Settings): this {
    this.#change('configure', { settings });
    return this;
  }

  tables(options?: object): FittedTables {
    return this.#call('tables', { options });
  }

  mostTelling(options?: object): Evidence[] {
    return this.#call('mostTelling', { options });
  }

  parameterCount(): ParameterCount {
    return this.#call('parameterCount');
  }

  toJSON(): SavedModel {
    return this.#call('save');
  }

  dispose(): void {
    this.#handle.dispose();
    this.#labels = this.#handle.notes = undefined;
  }

  [DISPOSE](): void {
    this.dispose();
  }
}

inCallersLanguage(WrappedModel.prototype);

/** A model of any entry as plain data. Anything else goes on as it is, for the core to judge. */
export function savedForm(model: unknown): unknown {
  return typeof (model as WrappedModel | undefined)?.toJSON === 'function' ? (model as WrappedModel).toJSON() : model;
}
