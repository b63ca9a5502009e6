import type { Remote } from 'comlink';
import { Background } from '../../shared/background';
import type { HeavyQuestions } from '../../heavy.worker';
import type { LiveQuestions } from './live.worker';
import type { EngineApi, Questions } from './serve';
import type { Setup } from './setup';

/** A worker with bayeskit in it. A column is sent once, and again only when it has been edited. */
class Engine<Known extends Questions> {
  readonly #background: Background<EngineApi>;
  /** The cells that each worker holds, by column id. */
  readonly #held = new WeakMap<Remote<EngineApi>, Map<number, readonly string[]>>();
  #queue: Promise<unknown> = Promise.resolve();
  #cancellations = 0;

  constructor(create: () => Worker) {
    this.#background = new Background(create);
  }

  /** Asks about the model that `setup` makes. Questions are answered one at a time, in order. */
  askOf<Name extends keyof Known & string>(setup: Setup | null, name: Name, ...args: Parameters<Known[Name]>) {
    const cancellations = this.#cancellations;
    const answer = this.#queue.then(() => {
      if (cancellations !== this.#cancellations) throw new DOMException('', 'AbortError');
      return this.#background.run(async (api) => {
        if (setup) await this.#send(api, setup);
        return api.answer(name, ...args);
      });
    });
    this.#queue = answer.catch(() => undefined);
    return answer as Promise<Awaited<ReturnType<Known[Name]>>>;
  }

  /** For a question that needs no model. */
  ask<Name extends keyof Known & string>(name: Name, ...args: Parameters<Known[Name]>) {
    return this.askOf(null, name, ...args);
  }

  cancel(): void {
    this.#cancellations++;
    this.#background.cancel();
  }

  async #send(api: Remote<EngineApi>, { sheet, ...rest }: Setup): Promise<void> {
    const held = this.#held.get(api);
    for (const { id, cells } of sheet) {
      if (held?.get(id) === cells) continue;
      const sent = api.setCells(id, cells);
      // Waiting gives the page a turn between long columns.
      if (cells.length > 1000) await sent;
    }
    this.#held.set(api, new Map(sheet.map(({ id, cells }) => [id, cells])));
    void api.setSetup({ ...rest, columns: sheet.map(({ id, name }) => ({ id, name })) });
  }
}

/** Follows the keyboard. */
export const liveEngine = new Engine<LiveQuestions>(
  () => new Worker(new URL('./live.worker.ts', import.meta.url), { type: 'module' }),
);
const heavyWorker = () => new Worker(new URL('../../heavy.worker.ts', import.meta.url), { type: 'module' });
/** Takes whatever may be slow, so that the working stays live meanwhile. */
export const heavyEngine = new Engine<HeavyQuestions>(heavyWorker);
/** Tuning may take longer still, and must not hold up the tabs. */
export const tuningEngine = new Engine<HeavyQuestions>(heavyWorker);
