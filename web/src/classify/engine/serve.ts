import type { ClassifierApi } from 'bayeskit';
import { expose } from 'comlink';
import { keepErrorDetails } from '../../shared/failure';
import { type Description, setCells, setSetup, start } from './current';

export type Questions = Record<string, (...args: never[]) => unknown>;

export interface EngineApi {
  setCells: (id: number, cells: readonly string[]) => void;
  setSetup: (description: Description) => void;
  /** The arguments are apart, since comlink passes a callback only at the top level. */
  answer: (name: string, ...args: unknown[]) => unknown;
}

/** Makes this worker answer `questions`, with models from the entry of bayeskit that `load` belongs to. */
export function serve(load: () => Promise<ClassifierApi>, questions: Questions): void {
  const api: EngineApi = {
    setCells,
    setSetup,
    async answer(name, ...args) {
      start(await load());
      return questions[name](...(args as never[]));
    },
  };
  keepErrorDetails();
  expose(api);
}
