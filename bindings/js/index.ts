import embedded from '#core/bayeskit';
import { type ClassifierApi, classifierApi } from './classifier/api.js';
import { type LoadOptions, loader } from './loader.js';

export * from './classifier/exports.js';

export type Bayes = ClassifierApi;

/** Starts bayeskit, once however often it is called. Everything after it is synchronous. */
export const load: (options?: LoadOptions) => Promise<Bayes> = loader(embedded, (core) => ({
  ...classifierApi(core),
}));
