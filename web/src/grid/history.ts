import type { Sheet } from './sheet';

const DEPTH = 100;

/** Undo and redo. It watches the sheets that it is shown, so a change made outside the grid can be undone too. */
export class History {
  readonly past: Sheet[] = [];
  readonly future: Sheet[] = [];
  #present: Sheet;
  #typingAt: string | undefined;

  constructor(sheet: Sheet) {
    this.#present = sheet;
  }

  /** Changes in a row with the same `typingAt` are one step. */
  record(sheet: Sheet, typingAt?: string): void {
    if (sheet === this.#present) return;
    if (typingAt === undefined || typingAt !== this.#typingAt) this.past.push(this.#present);
    if (this.past.length > DEPTH) this.past.shift();
    this.future.length = 0;
    this.#present = sheet;
    this.#typingAt = typingAt;
  }

  /** Ends the step being typed. */
  settle(): void {
    this.#typingAt = undefined;
  }

  /** Takes back the step being typed, if there is one, so that it cannot be redone. */
  cancel(): Sheet | undefined {
    const sheet = this.#typingAt === undefined ? undefined : this.travel('undo');
    if (sheet) this.future.pop();
    return sheet;
  }

  travel(direction: 'undo' | 'redo'): Sheet | undefined {
    const [from, to] = direction === 'undo' ? [this.past, this.future] : [this.future, this.past];
    const sheet = from.pop();
    if (!sheet) return undefined;
    to.push(this.#present);
    this.#typingAt = undefined;
    return (this.#present = sheet);
  }
}
