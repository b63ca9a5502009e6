export { BayesError } from './error.js';
export { tableCells } from './table/cells.js';
export { predictionsToCsv, toCsv } from './table/export.js';
export { readChunks, readTable } from './table/read.js';
export { type FitFileOptions, fitFile } from './table/train.js';
export type * from './table/types.js';
