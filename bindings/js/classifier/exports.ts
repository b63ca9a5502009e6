// What both `bayeskit` and `bayeskit/classifier` export.
export type * from '../common.js';
export { BayesError } from '../error.js';
export type { LoadOptions } from '../loader.js';
export type { ClassifierApi } from './api.js';
export type { MatrixModel, Model } from './model.js';
export type * from './options.js';
export type * from './results.js';
