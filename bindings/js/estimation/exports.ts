export type { EstimationApi } from './api.js';
export type * from './options.js';
export type * from './results.js';
