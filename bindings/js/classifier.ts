import embedded from '#core/classifier';
import { type ClassifierApi, classifierApi } from './classifier/api.js';
import { type LoadOptions, loader } from './loader.js';

export * from './classifier/exports.js';

/** Starts the classifier alone, for small bundles. Everything after it is synchronous. */
export const load: (options?: LoadOptions) => Promise<ClassifierApi> = loader(embedded, classifierApi);
