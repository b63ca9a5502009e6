import type { Core } from '../core.js';

export type ClassifierApi = object;

/** @internal */
export function classifierApi(core: Core): ClassifierApi {
  return { core };
}
