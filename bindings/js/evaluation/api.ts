import type { ModelMaker } from '../classifier/api.js';
import { matrixSource } from '../classifier/matrix.js';
import type { MatrixModel, Model } from '../classifier/model.js';
import type { Matrix } from '../classifier/options.js';
import { labelledSource } from '../classifier/query.js';
import type { Predictions } from '../classifier/results.js';
import { WrappedModel } from '../classifier/wrapped-model.js';
import type { Label, Table } from '../common.js';
import type { Core } from '../core.js';
import { BayesError, wrongType } from '../error.js';
import { splitLanguage } from '../language.js';
import { type Source, isRow, tableSource } from '../source.js';
import type * as Types from './types.js';

/** A model, and data of the form that it was fitted on. */
type ModelAndData<Options> =
  [model: Model, table: Table, options?: Options] | [model: MatrixModel, data: Types.MatrixData, options?: Options];

export interface EvaluationApi {
  /**
   * Fits the most accurate model that it can find, which is still a prior times factors that `explain` shows.
   * @example const { model, before, after, choices } = bayes.tune(rows, { target: 'label' })
   */
  tune<Class extends Label = Label>(table: Table, options: Types.TuneOptions): Types.Tuned<Model<Class>>;
  tune<Class extends Label = Label>(
    data: Types.MatrixData,
    options: Types.MatrixTuneOptions,
  ): Types.Tuned<MatrixModel<Class>>;
  /** Predicts each row from the other folds, with the model's columns and settings. The model itself is unchanged. */
  crossValidate(...args: ModelAndData<Types.FoldOptions>): Types.Validation;
  /** Validates several values of α on the same folds. The model is unchanged. */
  chooseAlpha(...args: ModelAndData<Types.AlphaOptions>): Types.AlphaChoice;
  /** Finds pairs of columns that are dependent within a class, and so are counted twice. */
  dependence(...args: ModelAndData<Types.DependenceOptions>): Types.Dependence;
  /** Repairs overconfidence by giving each column a weight, fitted on held-out folds. It changes the model. */
  calibrate(...args: ModelAndData<Types.FoldOptions>): Types.Calibration;
  /** Fits a table in which some rows, or all, have no label, by expectation–maximisation. */
  fitEM(table: Table, options: Types.EmOptions): Types.EmResult<Model>;
  fitEM(data: { X: Matrix } & Partial<Types.MatrixData>, options: Types.MatrixEmOptions): Types.EmResult<MatrixModel>;
  /** Each class's fitted density of a numeric column, for a plot. */
  classDensities(model: Model, column: string, options?: Types.RangeOptions): Types.ClassDensities;
  /** Predictions over two numeric columns, for a plot. */
  decisionMap(model: Model, options: Types.DecisionMapOptions): Types.DecisionMap;
}

interface RawValidation extends Omit<Types.Validation, keyof Predictions | 'roc'> {
  answers: Label[];
  truth: Float64Array;
  weights: Float64Array;
  underflows: Float64Array;
}

function matrixData(data: unknown): Partial<Types.MatrixData> {
  if (!isRow(data) || !('X' in data))
    throw wrongType('data', ['{ X, y } for a matrix model', '矩阵模型所需的 { X, y }'], data);
  return data;
}

/** @internal */
export function evaluationApi(core: Core, wrap: ModelMaker): EvaluationApi {
  function open(model: unknown, data: unknown) {
    const opened = WrappedModel.unwrap(model, core);
    const { X, y, weights } =
      opened.layout.matrixWidth > 0 ? matrixData(data) : { X: data, y: undefined, weights: undefined };
    const table: Source = labelledSource(opened.layout, X, y, { weights });
    return { ...opened, tables: { table } };
  }

  function ask<Result>(operation: string): (model: unknown, data: unknown, options?: object) => Result {
    return (model, data, options) => {
      const { call, tables } = open(model, data);
      return call(operation, { options }, { tables });
    };
  }

  function classDensities(model: Model, column: string, options?: Types.RangeOptions): Types.ClassDensities {
    return WrappedModel.unwrap(model, core).call('classDensities', { column, options });
  }

  return {
    tune(data: unknown, given: Types.TuneOptions | Types.MatrixTuneOptions) {
      const [all, chinese] = splitLanguage(given);
      const { onProgress, ...options } = all ?? {};
      if (onProgress != null && typeof onProgress !== 'function')
        throw wrongType('onProgress', ['a function', '函数'], onProgress);
      // Data that are a matrix, with no family named, are for the core to ask about.
      const isMatrix = 'family' in options || (!('target' in options) && isRow(data) && 'X' in data);
      const { X, y, weights } = isMatrix ? matrixData(data) : ({} as Partial<Types.MatrixData>);
      const table = isMatrix ? matrixSource(X, 0, { y, weights }) : tableSource(data);
      const result = core.call<Types.Tuned<unknown>>('tune', { options }, { chinese, tables: { table }, onProgress });
      return { ...result, model: wrap<never>(result.model, chinese) };
    },
    crossValidate(model: unknown, data: unknown, options?: Types.FoldOptions) {
      const { call, tables } = open(model, data);
      const { memory } = core;
      let best = new Int32Array(0);
      let probabilities = new Float64Array(0);
      // The core hands over all rows at once.
      const receive = (_first: number, rows: number, bests: number, from: number, classes: number): void => {
        best = memory.integers.slice(bests >>> 2, (bests >>> 2) + rows);
        probabilities = memory.doubles.slice(from >>> 3, (from >>> 3) + rows * classes);
      };
      const { answers, truth, weights, underflows, ...metrics } = call<RawValidation>(
        'crossValidate',
        { options },
        { tables, receive },
      );
      const labels = new Array<Label | null>(best.length);
      for (let i = 0; i < best.length; i++) labels[i] = best[i] < 0 ? null : answers[best[i]];
      let roc: Types.RocCurve[] | undefined;
      return {
        ...metrics,
        labels,
        probabilities,
        get roc() {
          return (roc ??= core.call<Types.RocCurve[]>('roc', {
            classes: metrics.classes,
            truth,
            weights,
            probabilities,
            underflows,
          }));
        },
      };
    },
    chooseAlpha: ask('chooseAlpha'),
    dependence: ask('dependence'),
    calibrate(model: unknown, data: unknown, options?: Types.FoldOptions) {
      const { change, tables } = open(model, data);
      return change('calibrate', { options }, { tables });
    },
    fitEM(data: unknown, given: Types.EmOptions | Types.MatrixEmOptions) {
      const [options, chinese] = splitLanguage(given);
      const isMatrix = isRow(options) && 'family' in options;
      const { X, y, weights } = isMatrix ? matrixData(data) : ({} as Partial<Types.MatrixData>);
      const table = isMatrix
        ? matrixSource(X, 0, { y: y ?? new Array(matrixSource(X, 0).description.rows), weights })
        : tableSource(data);
      const result = core.call<Types.EmResult<number>>('fitEM', { options }, { chinese, tables: { table } });
      return { ...result, model: wrap<never>(result.model, chinese) };
    },
    classDensities,
    decisionMap(model, options) {
      const { x: across, y: up, xRange, yRange, points = 80, ...others } = options ?? {};
      if (across === up)
        throw new BayesError(
          'invalid-option',
          ['x and y must name two different columns.', 'x 和 y 必须是两个不同的列。'],
          { option: 'y' },
        );
      const { x } = classDensities(model, across, { range: xRange, points, ...others });
      const { x: y } = classDensities(model, up, { range: yRange, points });
      const grid = { [across]: y.flatMap(() => x), [up]: y.flatMap((height) => x.map(() => height)) };
      return { x, y, ...model.predictAll(grid) };
    },
  };
}
