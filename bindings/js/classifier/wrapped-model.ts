// The one class behind Model and MatrixModel, which document it.
import type { Note } from '../common.js';
import type { Core } from '../core.js';
import { BayesError, wrongType } from '../error.js';
import { inCallersLanguage } from '../language.js';
import type { Source } from '../source.js';
import type { Link } from './link.js';
import type { Column, PruneOptions, Settings, WeightsOption } from './options.js';
import { querySource, rowsSource } from './query.js';
import type { Evidence, Explanation, FittedTables, ParameterCount, SavedModel } from './results.js';
import { WrappedScorer, savedForm } from './wrapped-scorer.js';

export class WrappedModel extends WrappedScorer {
  readonly #link: Link;

  constructor(link: Link) {
    super(link);
    this.#link = link;
  }

  /** For calls that take a model as an argument. */
  static unwrap(model: unknown, core: Core) {
    if (typeof model !== 'object' || model === null || !(#link in model))
      throw wrongType(
        'model',
        ['a model from fit, fitMatrix or restore', '由 fit、fitMatrix 或 restore 得到的模型'],
        model,
      );
    if (model.#link.core !== core)
      throw new BayesError('invalid-type', [
        'This model is from another entry of bayeskit. Pass it through restore first.',
        '该模型来自 bayeskit 的另一个入口。请先用 restore 恢复它。',
      ]);
    const { layout, call, change } = model.#link;
    return { layout, call, change };
  }

  get columns(): Column[] {
    return this.#link.call('columns');
  }

  get priorWeight(): number {
    return this.#link.call('priorWeight');
  }

  get notes(): Note[] {
    return [...(this.#link.handle.notes ?? this.#link.call<Note[]>('notes'))];
  }

  get settings(): Settings {
    return this.#link.call('settings');
  }

  explain(query: unknown): Explanation {
    return this.#link.call('explain', {}, { tables: { table: querySource(this.#link.layout, query) } });
  }

  evidence(query: unknown): Evidence[] {
    return this.#link.call('evidence', {}, { tables: { table: querySource(this.#link.layout, query) } });
  }

  #labelled(data: unknown, y?: unknown, options?: WeightsOption): { tables: { table: Source } } {
    return { tables: { table: rowsSource(this.#link.layout, data, y, options) } };
  }

  update(data: unknown, y?: unknown, options?: WeightsOption): this {
    this.#link.change('update', {}, this.#labelled(data, y, options));
    return this;
  }

  forget(data: unknown, y?: unknown, options?: WeightsOption): this {
    this.#link.change('forget', {}, this.#labelled(data, y, options));
    return this;
  }

  logLikelihood(data: unknown, y?: unknown, options?: WeightsOption): number {
    return this.#link.call('logLikelihood', {}, this.#labelled(data, y, options));
  }

  merge(other: unknown): this {
    // A model of this module need not make the trip through JavaScript.
    const isNeighbour =
      other instanceof WrappedModel && other.#link.core === this.#link.core && this.#link.handle.resident;
    const resident = isNeighbour && other.#link.handle.resident;
    if (resident) this.#link.change('merge', {}, { models: [resident] });
    else this.#link.change('mergeSaved', { saved: savedForm(other) });
    return this;
  }

  configure(settings: Settings): this {
    this.#link.change('configure', { settings });
    return this;
  }

  prune(options: PruneOptions): this {
    this.#link.change('prune', { options });
    return this;
  }

  tables(options?: object): FittedTables {
    return this.#link.call('tables', { options });
  }

  mostTelling(options?: object): Evidence[] {
    return this.#link.call('mostTelling', { options });
  }

  parameterCount(): ParameterCount {
    return this.#link.call('parameterCount');
  }

  toJSON(): SavedModel {
    return this.#link.call('save');
  }
}

inCallersLanguage(WrappedModel.prototype);
