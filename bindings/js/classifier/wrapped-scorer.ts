// The part of a model that every entry has. model.ts documents it.
import type { Label, Note } from '../common.js';
import type { Receiver } from '../core.js';
import { outOfMemory } from '../error.js';
import { SPEAKS_CHINESE, inCallersLanguage } from '../language.js';
import { Buffer } from '../memory.js';
import { setField } from '../tape.js';
import type { Link } from './link.js';
import type { PredictOptions } from './options.js';
import { dataSource, querySource, writeQuery } from './query.js';
import type { Predictions } from './results.js';

// As in Outcomes. Anything below these is minus the address of an error.
const IMPOSSIBLE = -1;
const NO_MATCH = -2;

const DISPOSE: typeof Symbol.dispose = Symbol.dispose ?? (Symbol.for('Symbol.dispose') as typeof Symbol.dispose);

export class WrappedScorer {
  readonly #link: Link;

  constructor(link: Link) {
    this.#link = link;
  }

  get [SPEAKS_CHINESE](): boolean {
    return this.#link.handle.chinese;
  }

  get classes(): Label[] {
    return [...this.#link.labels.classes];
  }

  /** Gives Outcomes::best, and leaves the probabilities in the message buffer. */
  #predictOne(query: unknown, wantsProbabilities: boolean): number {
    const core = this.#link.core;
    const { memory, block } = core;
    core.checkIdle();
    const layout = this.#link.layout;
    const classes = this.#link.labels.classes.length;
    const model = this.#link.model;
    if (wantsProbabilities) memory.reserve(Buffer.Message, 8 * classes);
    let width: number;
    core.busy = true;
    try {
      width = writeQuery(block, layout, query);
    } finally {
      core.busy = false;
    }
    if (width === 0) {
      let best = IMPOSSIBLE;
      const receive = (_first: number, _rows: number, bests: number, probabilities: number): void => {
        best = memory.integers[bests >>> 2];
        if (wantsProbabilities)
          memory.bytes.copyWithin(memory.addresses[Buffer.Message], probabilities, probabilities + 8 * classes);
      };
      this.#link.call('predictAll', {}, { tables: { table: querySource(layout, query) }, receive });
      return best;
    }
    const best = model.predictRow(block.layout, width, wantsProbabilities, this.#link.handle.chinese);
    if (best < NO_MATCH) core.unpack(-best);
    return best;
  }

  predict(query: unknown): Label | null {
    const best = this.#predictOne(query, false);
    return best < 0 ? null : this.#link.labels.answers[best];
  }

  predictProba(query: unknown): Record<string, number> | null {
    if (this.#predictOne(query, true) === IMPOSSIBLE) return null;
    const { doubles, addresses } = this.#link.core.memory.refresh();
    const { classes } = this.#link.labels;
    const result: Record<string, number> = {};
    for (let c = 0, at = addresses[Buffer.Message] >>> 3; c < classes.length; c++)
      setField(result, classes[c] as string, doubles[at + c]);
    return result;
  }

  predictAll(data: unknown, options?: PredictOptions): Predictions {
    const table = dataSource(this.#link.layout, data);
    const { classes, answers } = this.#link.labels;
    const { memory } = this.#link.core;
    const { rows } = table.description;
    if (rows * classes.length >= 2 ** 29) throw outOfMemory();
    const labels = new Array<Label | null>(rows);
    const probabilities = new Float64Array(rows * classes.length);
    const logScores = options?.logScores ? new Float64Array(probabilities.length) : undefined;
    const receive: Receiver = (first, count, bests, from, width, logs) => {
      const { integers, doubles } = memory;
      for (let i = 0, at = bests >>> 2; i < count; i++, at++)
        labels[first + i] = integers[at] < 0 ? null : answers[integers[at]];
      const numbersAt = (address: number) => doubles.subarray(address >>> 3, (address >>> 3) + count * width);
      probabilities.set(numbersAt(from), first * width);
      logScores?.set(numbersAt(logs), first * width);
    };
    const notes = this.#link.call<Note[]>('predictAll', { options }, { tables: { table }, receive });
    return { labels, probabilities, notes, ...(logScores && { logScores }) };
  }

  dispose(): void {
    this.#link.dispose();
  }

  [DISPOSE](): void {
    this.dispose();
  }
}

inCallersLanguage(WrappedScorer.prototype);

/** A model of any entry as plain data. Anything else goes on as it is, for the core to judge. */
export function savedForm(model: unknown): unknown {
  const saver = model as { toJSON?: () => unknown } | undefined;
  return typeof saver?.toJSON === 'function' ? saver.toJSON() : model;
}
