// The core's splitter of regular delimited text. It is a small module of its own, so that reading needs no `load`.
import code from '#wasm/splitter';
import { compile } from '../wasm.js';
import { LONGEST_PACKED, type Packed } from './chunk.js';
import type { Dialect } from './delimited.js';

/** As in bindings/splitter/exports.cpp. */
interface Exports {
  memory: WebAssembly.Memory;
  split(...numbers: number[]): number;
}

/** As in src/table/splitter.hpp. */
export interface Split {
  chunk: Packed;
  nextLine: number;
  spansLines: boolean;
  isAscii: boolean;
}

const PADDING = 64;
const PAGE = 1 << 16;

const padded = (size: number) => PADDING * (Math.ceil(size / PADDING) + 1);

export class Splitter {
  /** The module allocates nothing, so all that its memory grows by is ours. */
  private readonly text: number;

  constructor(private readonly exports: Exports) {
    this.text = exports.memory.buffer.byteLength;
  }

  /** The rows of whole lines of UTF-8, unless they are irregular. */
  split(bytes: Uint8Array, firstLine: number, { delimiter, quotes }: Dialect, width: number): Split | undefined {
    if (delimiter.length > 1 || delimiter > '\x7F' || bytes.length > LONGEST_PACKED) return undefined;
    const { exports, text } = this;
    const { memory } = exports;
    const stride = width + 1;
    const mostRows = Math.floor(bytes.length / width) + 1;
    const cells = text + padded(bytes.length);
    const lines = cells + padded(bytes.length);
    const starts = lines + 4 * mostRows;
    const lacking = starts + 4 * mostRows * stride - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE));

    const { buffer } = memory;
    const wordsAt = (address: number, count: number) => new Uint32Array(buffer, address, count).slice();
    new Uint8Array(buffer).set(bytes, text);
    const dialect = [delimiter.charCodeAt(0), Number(quotes), width];
    const answer = exports.split(text, bytes.length, firstLine, ...dialect, cells, starts, lines);
    if (answer === 0) return undefined;
    const [rows, size, nextLine, spansLines, isAscii] = wordsAt(answer, 5);
    const chunk = {
      bytes: new Uint8Array(buffer, cells, size).slice(),
      starts: wordsAt(starts, rows * stride),
      stride,
      lines: wordsAt(lines, rows),
    };
    return { chunk, nextLine, spansLines: spansLines === 1, isAscii: isAscii === 1 };
  }
}

let loading: Promise<Splitter | undefined> | undefined;

/** Absent on a host that may not compile bytes, where papaparse reads every row. */
export function loadSplitter(): Promise<Splitter | undefined> {
  return (loading ??= compile(code).then(
    async (module) => new Splitter((await WebAssembly.instantiate(module)).exports as unknown as Exports),
    () => undefined,
  ));
}
