import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { wasCancelled } from './background';
import type { Failure } from './failure';

/** Work that ends sooner than this shows no progress bar. */
const PATIENCE_MS = 300;

export interface Job<Result> {
  /** The latest result. It stays while the next is worked out, and after a failure. */
  result?: Result;
  error?: Failure;
  slow?: boolean;
  cancelled?: boolean;
  cancel: () => void;
  restart: () => void;
}

/** Runs `task` whenever `inputs` change. Changes that arrive during a run are taken together by the next one. */
export function useJob<Result>(
  engine: { cancel(): void },
  task: () => Promise<Result>,
  inputs: unknown[],
): Job<Result> {
  const status = useSignal<Omit<Job<Result>, 'cancel' | 'restart'>>({});
  const queue = useRef<{ next?: typeof task; running?: boolean; wanted?: boolean }>({}).current;

  async function restart() {
    queue.next = task;
    queue.wanted = true;
    if (queue.running) return;
    queue.running = true;
    const timer = setTimeout(() => (status.value = { result: status.peek().result, slow: true }), PATIENCE_MS);
    while (queue.next) {
      const run: typeof task = queue.next;
      queue.next = undefined;
      const outcome = await run().then(
        (result) => ({ result }),
        (error: Failure) => (wasCancelled(error) ? { cancelled: true } : { error }),
      );
      // Cancelling one job ends the worker for all, and the others start again.
      if ('cancelled' in outcome && queue.wanted) {
        queue.next ??= run;
        continue;
      }
      const { result, slow } = status.peek();
      status.value = { result, slow: slow && !!queue.next, ...outcome };
    }
    clearTimeout(timer);
    queue.running = false;
  }

  function abandon() {
    queue.next = undefined;
    queue.wanted = false;
    // Slow work that nobody is waiting for would hold up whatever is asked next.
    if (status.peek().slow) engine.cancel();
  }

  useLayoutEffect(() => void restart(), inputs);
  useLayoutEffect(() => abandon, []);
  return { ...status.value, cancel: abandon, restart: () => void restart() };
}
