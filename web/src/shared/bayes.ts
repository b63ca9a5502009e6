import type { Bayes } from 'bayeskit';
import type { EngineApi } from '../classify/engine/serve';
import { Background } from './background';

/** Calls a function of bayeskit by name, such as `ask('solve', problem)`. Its result must be plain data. */
export type Ask = <Name extends Exclude<keyof Bayes, 'families'>>(
  name: Name,
  ...args: Parameters<Bayes[Name]>
) => Promise<ReturnType<Bayes[Name]>>;

function inWorker() {
  const engine = new Background<EngineApi>(
    () => new Worker(new URL('../heavy.worker.ts', import.meta.url), { type: 'module' }),
  );
  const ask: Ask = (name, ...args) => engine.run((api) => api.answer('call', name, args)) as never;
  return { engine, ask };
}

/** Follows the keyboard. */
export const { engine, ask } = inWorker();

/** Takes simulations and whole classes, so that the rest stays live meanwhile. */
export const { engine: heavyEngine, ask: askHeavy } = inWorker();
