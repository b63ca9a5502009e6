import embedded from '#core/bayeskit';
import { type ClassifierApi, classifierApi, modelMaker } from './classifier/api.js';
import { type DecisionsApi, decisionsApi } from './decisions/api.js';
import { type EstimationApi, estimationApi } from './estimation/api.js';
import { type EvaluationApi, evaluationApi } from './evaluation/api.js';
import { type HomeworkApi, homeworkApi } from './homework/api.js';
import { type LoadOptions, loader } from './loader.js';

export * from './classifier/exports.js';
export type { Boundary, DecisionOptions, DecisionsApi, ErrorRate } from './decisions/api.js';
export type * from './estimation/exports.js';
export type * from './evaluation/types.js';
export type * from './homework/exports.js';

export type Bayes = ClassifierApi & DecisionsApi & EstimationApi & EvaluationApi & HomeworkApi;

/** Starts bayeskit, once however often it is called. Everything after it is synchronous. */
export const load: (options?: LoadOptions) => Promise<Bayes> = loader(embedded, (core) => {
  const wrap = modelMaker(core);
  return {
    ...classifierApi(core, wrap),
    ...evaluationApi(core, wrap),
    ...decisionsApi(core),
    ...estimationApi(core),
    ...homeworkApi(core),
  };
});
