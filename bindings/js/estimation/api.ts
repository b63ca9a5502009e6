import type { Label, LanguageOption } from '../common.js';
import type { Core } from '../core.js';
import { splitLanguage } from '../language.js';
import { checkColumn, isRow, tableSource } from '../source.js';
import { isTypedArray } from '../tape.js';
import type {
  CurveOptions,
  EstimateData,
  EstimateOptions,
  PlotOptions,
  RawData,
  SampleOptions,
  SimulateOptions,
} from './options.js';
import type { Contours, Curve, Estimate, Families, Grid, Path, SamplingDistribution } from './results.js';

export interface EstimationApi {
  /** Each built-in family's parameters, support and names, in both languages. */
  readonly families: Families;
  /** The MLE, and with a prior the MAP and the posterior, each with its derivation. */
  estimate(data: EstimateData, options: EstimateOptions): Estimate;
  /** The likelihood, prior and posterior of each parameter, to plot. */
  estimateCurves(data: EstimateData, options: CurveOptions): Curve[];
  /** The same over both parameters of a Gaussian, log-normal or uniform. */
  estimateGrid(data: EstimateData, options: CurveOptions): Grid;
  /** Rings about the peak of each of those surfaces. */
  estimateContours(data: EstimateData, options: EstimateOptions): Contours;
  /** The estimates after the first 0, 1, 2, … values. */
  estimatePath(data: RawData, options: PlotOptions): Path;
  /** Seeded random values of a family. Where its values are labels, so are these. */
  sample(options: SampleOptions & ({ family: 'categorical' } | { probabilities: object })): string[];
  sample(options: SampleOptions): Float64Array;
  /** Estimates from many seeded samples, which show each estimator's bias and spread. */
  simulate(options: SimulateOptions): SamplingDistribution[];
}

/** @internal */
export function estimationApi(core: Core): EstimationApi {
  function call<Result>(operation: string, given: LanguageOption, data?: EstimateData): Result {
    const [options, chinese] = splitLanguage(given);
    if (!Array.isArray(data) && !isTypedArray(data)) return core.call(operation, { data, options }, { chinese });
    // Raw values cross a block at a time, so that memory does not follow their number.
    const { weights, ...rest } = isRow(options) ? options : { weights: undefined };
    const columns: Record<string, ArrayLike<Label>> = { data };
    if (weights != null) columns.weights = checkColumn('options.weights', weights, data.length) as number[];
    const request = { options: isRow(options) ? rest : options };
    return core.call(operation, request, { chinese, tables: { table: tableSource(columns) } });
  }

  return {
    families: core.call('families', {}),
    estimate: (data, options) => call('estimate', options, data),
    estimateCurves: (data, options) => call('estimateCurves', options, data),
    estimateGrid: (data, options) => call('estimateGrid', options, data),
    estimateContours: (data, options) => call('estimateContours', options, data),
    estimatePath: (data, options) => call('estimatePath', options, data),
    sample: (options: SampleOptions) => call<never>('sample', options),
    simulate: (options) => call('simulate', options),
  };
}
