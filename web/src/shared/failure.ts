import { transferHandlers } from 'comlink';

/** An error that has come from a worker. A BayesError keeps its `code` and `details`. */
export interface Failure extends Error {
  code?: string;
  details?: { row?: number; column?: string; option?: string; family?: string };
}

/** Comlink drops an error's own fields. Call this on both sides of a worker to keep them. */
export function keepErrorDetails(): void {
  transferHandlers.set('throw', {
    ...transferHandlers.get('throw')!,
    serialize(thrown) {
      const { name, message, code, details } = (thrown as { value: Failure }).value;
      return [{ name, message, code, details }, []];
    },
    deserialize(fields) {
      throw Object.assign(new Error(), fields);
    },
  });
}
