import { type Remote, wrap } from 'comlink';
import { keepErrorDetails } from './failure';
import { strings } from './language';

keepErrorDetails();

const t = strings({
  cancelled: ['Cancelled.', '已取消。'],
  failed: ['The calculation could not start. Reload the page.', '计算未能启动，请刷新页面。'],
});

export const wasCancelled = (error: unknown): boolean => error instanceof DOMException && error.name === 'AbortError';

/** A worker that starts when it is first needed. WebAssembly cannot be interrupted, so cancelling ends the worker. */
export class Background<Api> {
  readonly #create: () => Worker;
  #running?: { worker: Worker; api: Remote<Api>; waiting: Set<(reason: Error) => void> };

  constructor(create: () => Worker) {
    this.#create = create;
  }

  /** `api` is a new object after each cancellation, since the new worker remembers nothing. */
  run<T>(job: (api: Remote<Api>) => Promise<T>): Promise<T> {
    if (!this.#running) {
      const worker = this.#create();
      worker.onerror = () => this.#stop(new Error(t.failed));
      this.#running = { worker, api: wrap<Api>(worker), waiting: new Set() };
    }
    const { api, waiting } = this.#running;
    return new Promise<T>((resolve, reject) => {
      waiting.add(reject);
      void job(api)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
  }

  cancel(): void {
    this.#stop(new DOMException(t.cancelled, 'AbortError'));
  }

  #stop(reason: Error): void {
    this.#running?.worker.terminate();
    this.#running?.waiting.forEach((reject) => reject(reason));
    this.#running = undefined;
  }
}
