export type { HomeworkApi, SolveOptions } from './api.js';
export type * from './assignments.js';
export type * from './problems.js';
export type * from './results.js';
