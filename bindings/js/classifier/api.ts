import type { Label, LanguageOption, Table } from '../common.js';
import type { Core } from '../core.js';
import { splitLanguage } from '../language.js';
import { tableSource } from '../source.js';
import { Residence } from './handle.js';
import { Link } from './link.js';
import { matrixSource } from './matrix.js';
import type { MatrixModel, Model } from './model.js';
import type { FitOptions, GivenProbabilities, Labels, Matrix, MatrixOptions } from './options.js';
import type { SavedModel } from './results.js';
import { WrappedModel } from './wrapped-model.js';
import { savedForm } from './wrapped-scorer.js';

export interface ClassifierApi {
  /**
   * Fits Naive Bayes to a table. Only `target` is required: each column's family is inferred from its cells.
   * @example bayes.fit(rows, { target: 'Poisonous' }).predict({ Color: 'Black' })
   */
  fit<Class extends Label = Label>(table: Table, options: FitOptions): Model<Class>;
  /**
   * Fits Naive Bayes to a matrix whose columns share one family, as scikit-learn does.
   * @example bayes.fitMatrix([[1.5, 2], [6, 7.5]], ['a', 'b'], { family: 'gaussian' })
   */
  fitMatrix<Class extends Label = Label>(X: Matrix, y: Labels, options: MatrixOptions): MatrixModel<Class>;
  /** A model from stated priors and likelihoods, with no table. */
  fromProbabilities(description: GivenProbabilities): Model<string>;
  /** The model that `toJSON` saved, with identical predictions. Write `restore<MatrixModel>` for one of a matrix. */
  restore<Restored extends Model | MatrixModel = Model>(saved: SavedModel, options?: LanguageOption): Restored;
}

/** @internal Takes over the model that a call has just made, given its reply. */
export type ModelMaker = <Made>(reply: unknown, chinese: boolean) => Made;

/** @internal */
export function modelMaker(core: Core): ModelMaker {
  const residence = new Residence(core);
  return <Made>(_reply: unknown, chinese: boolean) => new WrappedModel(new Link(residence, chinese)) as Made;
}

/** @internal */
export function classifierApi(core: Core, wrap: ModelMaker = modelMaker(core)): ClassifierApi {
  return {
    fit(table, given) {
      const [options, chinese] = splitLanguage(given);
      return wrap(core.call('fit', { options }, { chinese, tables: { table: tableSource(table) } }), chinese);
    },
    fitMatrix(X, y, given) {
      const [all, chinese] = splitLanguage(given);
      const { weights, ...options } = all ?? {};
      const table = matrixSource(X, 0, { y, weights });
      return wrap(core.call('fitMatrix', { options }, { chinese, tables: { table } }), chinese);
    },
    fromProbabilities(given) {
      const [description, chinese] = splitLanguage(given);
      return wrap(core.call('fromProbabilities', { description }, { chinese }), chinese);
    },
    restore(saved, given) {
      const [options, chinese] = splitLanguage(given);
      return wrap(core.call('restore', { saved: savedForm(saved), options }, { chinese }), chinese);
    },
  };
}
