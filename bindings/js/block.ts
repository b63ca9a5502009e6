// Writes cells into the module's memory in the form of src/table/block.hpp.
import { BayesError, typeName } from './error.js';
import { Buffer, type Memory } from './memory.js';
import type { ReadingOptions } from './table/types.js';
import { SHORT, writeUtf8 } from './utf8.js';

/** As in bindings/host_table.hpp. */
export const enum Layout {
  Numbers,
  Cells,
  Sparse,
  Integers,
}

export const enum Kind {
  Number,
  Boolean,
  Text,
  Tokens,
  Invalid,
}

/** A table in any form, as the core pulls it. */
export interface Source {
  /** What the core's HostTable needs to know. */
  readonly description: {
    rows: number;
    names: readonly string[];
    matrixWidth?: number;
    sparse?: boolean;
    reading?: ReadingOptions;
    hasLines?: boolean;
  };
  /** With `hasLines`: the line of its file on which a row starts. */
  line?(row: number): number;
  /** Writes up to `count` rows of these columns, where −1 is a column of missing cells, and says how many. */
  write(block: BlockWriter, first: number, count: number, columns: Int32Array): number;
}

const TOKEN_END = 0xff;
const LONGEST_CELL = 10_000_000;
// A block that holds this much text ends early, so that it stays in the processor's cache.
const TEXT_BUDGET = 1 << 18;
const RECENT_BITS = 10;
const RECENT = 1 << RECENT_BITS;

export class BlockWriter {
  layout = Layout.Numbers;
  /** The index in `memory.doubles` of the block's first cell. A number may be stored straight there. */
  base = 0;
  private cells = 0;
  private textSize = 0;
  // What `putShort` needs, as of the last text written the long way. There is no room until then.
  private textRoom = 0;
  private textAddress = 0;
  private kindsAddress = 0;
  // Sharing starts with a block's first text, and stops for the rest of a block whose strings seldom repeat.
  private missesLeft = 0;
  // By a hash: a string that this block holds, and the slot that points to it.
  private readonly recent = new Array<string>(RECENT).fill('');
  private readonly recentSlots = new Float64Array(RECENT);

  constructor(readonly memory: Memory) {}

  start(cells: number): void {
    this.base = this.memory.reserve(Buffer.Slots, 8 * cells) >>> 3;
    this.cells = cells;
    this.textSize = this.textRoom = 0;
    this.missesLeft = 0;
    this.layout = Layout.Numbers;
  }

  get isFull(): boolean {
    return this.textSize > TEXT_BUDGET;
  }

  /** Writes any cell. Views of the memory may detach. */
  put(index: number, value: unknown): void {
    if (typeof value === 'string') this.putString(index, value);
    else if (typeof value === 'number') this.memory.doubles[this.base + index] = value;
    else if (value == null) this.memory.doubles[this.base + index] = NaN;
    else this.putUnusual(index, value);
  }

  // A column of categories repeats a few strings, so a cell first tries to share the text of an earlier one.
  private putString(index: number, text: string): void {
    const { length } = text;
    if (length === 0 || length > SHORT) return this.putText(index, Kind.Text, text);
    if (this.missesLeft <= 0) return this.putShort(index, text);
    const ends = (text.charCodeAt(0) << 16) + (text.charCodeAt(length - 1) << 5) + length;
    const key = Math.imul(ends, 0x9e3779b1) >>> (32 - RECENT_BITS);
    if (this.recent[key] === text) {
      const { bytes, doubles } = this.memory;
      bytes[this.kindsAddress + index] = Kind.Text;
      doubles[this.base + index] = this.recentSlots[key];
      return;
    }
    this.missesLeft--;
    this.putShort(index, text);
    this.recent[key] = text;
    this.recentSlots[key] = this.memory.doubles[this.base + index];
  }

  // Most cells are short ASCII in a block that already holds text. This is all of `putText` that those need.
  private putShort(index: number, text: string): void {
    const { bytes, words } = this.memory;
    const { length } = text;
    const start = this.textSize;
    if (start + length >= this.textRoom) return this.putText(index, Kind.Text, text);
    let bits = 0;
    for (let i = 0, at = this.textAddress + start; i < length; i++) bits |= bytes[at++] = text.charCodeAt(i);
    if (bits >= 0x80) return this.putText(index, Kind.Text, text);
    this.textSize = start + length;
    bytes[this.kindsAddress + index] = Kind.Text;
    const slot = 2 * (this.base + index);
    words[slot] = start;
    words[slot + 1] = length;
  }

  private putUnusual(index: number, value: NonNullable<unknown>): void {
    if (typeof value === 'boolean') {
      this.mark(index, Kind.Boolean);
      this.memory.doubles[this.base + index] = Number(value);
    } else if (typeof value === 'bigint') {
      this.put(index, Number.isSafeInteger(Number(value)) ? Number(value) : String(value));
    } else if (typeName(value) === 'Date') {
      this.put(index, (value as Date).toJSON());
    } else if (Array.isArray(value) && value.every((token) => typeof token === 'string')) {
      const start = this.textSize;
      for (const token of value) {
        this.appendText(token);
        this.memory.bytes[this.memory.addresses[Buffer.Text] + this.textSize++] = TOKEN_END;
      }
      this.putSpan(index, Kind.Tokens, start);
    } else {
      this.putText(index, Kind.Invalid, typeName(value));
    }
  }

  private putText(index: number, kind: Kind, text: string): void {
    const start = this.textSize;
    this.appendText(text);
    this.putSpan(index, kind, start);
  }

  private appendText(text: string): void {
    const { memory } = this;
    const needed = this.textSize + 3 * text.length + 1;
    if (text.length > LONGEST_CELL) {
      const message = [
        `The cell that starts "${text.slice(0, 30)}" is longer than the limit of ${LONGEST_CELL} characters.`,
        `以“${text.slice(0, 30)}”开头的单元格超过了 ${LONGEST_CELL} 个字符的上限。`,
      ] as const;
      throw new BayesError('limit-exceeded', message, { size: text.length, limit: LONGEST_CELL });
    }
    if (needed > memory.sizes[Buffer.Text]) memory.reserve(Buffer.Text, needed);
    const address = memory.addresses[Buffer.Text];
    this.textSize = writeUtf8(text, memory.bytes, address + this.textSize) - address;
  }

  private putSpan(index: number, kind: Kind, start: number): void {
    this.mark(index, kind);
    const { words, addresses, sizes } = this.memory;
    this.textRoom = sizes[Buffer.Text];
    this.textAddress = addresses[Buffer.Text];
    this.kindsAddress = addresses[Buffer.Kinds];
    const at = 2 * (this.base + index);
    words[at] = start;
    words[at + 1] = this.textSize - start;
  }

  // Kinds are written only once a block turns out to hold more than numbers.
  private mark(index: number, kind: Kind): void {
    const { memory } = this;
    if (this.layout === Layout.Numbers) {
      const address = memory.reserve(Buffer.Kinds, this.cells);
      memory.bytes.fill(Kind.Number, address, address + this.cells);
      this.layout = Layout.Cells;
      this.missesLeft = this.cells < RECENT ? 0 : this.cells >>> 3;
      if (this.missesLeft > 0) this.recent.fill('');
    }
    memory.bytes[memory.addresses[Buffer.Kinds] + index] = kind;
  }
}
