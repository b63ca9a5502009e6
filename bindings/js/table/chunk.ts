// How a parsed table holds its rows. The main entries import this, so it imports no library.
import { typeName } from '../error.js';
import { readUtf8, writeUtf8 } from '../utf8.js';

/** Rows as a library parsed them. */
export interface Records {
  rows: unknown[][];
  /** The line on which each row starts, or 0 where it has none. */
  lines: number[];
}

/** Rows of text cells as UTF-8, which take a fraction of the memory of strings and reach the core in one copy. */
export interface Packed {
  bytes: Uint8Array;
  /** `stride` numbers a row: where each cell starts, then one past the last one's end. One byte ends each cell. */
  starts: Uint32Array;
  stride: number;
  lines: Uint32Array;
}

export type Chunk = Records | Packed;

/** Longer text may hold a cell past the limit, which is checked only as strings are written. */
export const LONGEST_PACKED = 10_000_000;

/** Packs rows of `width` strings, and leaves any others as they are. */
export function compact(records: Records, width: number): Chunk {
  const { rows } = records;
  let length = 0;
  for (const row of rows) {
    if (row.length !== width) return records;
    for (const cell of row) length += typeof cell === 'string' ? cell.length + 1 : Infinity;
  }
  if (length > LONGEST_PACKED) return records;
  const bytes = new Uint8Array(3 * length);
  const starts = new Uint32Array(rows.length * (width + 1));
  let [size, at] = [0, 0];
  for (const row of rows as string[][]) {
    starts[at++] = size;
    for (const cell of row) starts[at++] = size = writeUtf8(cell, bytes, size) + 1;
  }
  return { bytes: bytes.slice(0, size), starts, stride: width + 1, lines: Uint32Array.from(records.lines) };
}

export function cellAt(chunk: Chunk, row: number, position: number): unknown {
  if ('rows' in chunk) return chunk.rows[row][position];
  const at = row * chunk.stride + position;
  return readUtf8(chunk.bytes, chunk.starts[at], chunk.starts[at + 1] - 1);
}

export function rowAt(chunk: Chunk, row: number): unknown[] {
  if ('rows' in chunk) return chunk.rows[row];
  const cells = [];
  for (let position = 0; position < chunk.stride - 1; position++) cells.push(cellAt(chunk, row, position));
  return cells;
}

export const rowsOf = (chunk: Chunk): unknown[][] => Array.from(chunk.lines, (_, row) => rowAt(chunk, row));

export const countRows = (chunks: readonly Chunk[]): number => chunks.reduce((sum, { lines }) => sum + lines.length, 0);

/** The rows from `start` up to `end`, which share the chunk's memory. */
export function slice(chunk: Chunk, start: number, end: number): Chunk {
  if ('rows' in chunk) return { rows: chunk.rows.slice(start, end), lines: chunk.lines.slice(start, end) };
  const { starts, stride, lines } = chunk;
  return { ...chunk, starts: starts.subarray(start * stride, end * stride), lines: lines.subarray(start, end) };
}

/** The rows that are wanted, which share the chunk's cells. */
export function filter<Rows extends Chunk>(chunk: Rows, isWanted: (row: number) => boolean): Rows {
  const kept = [];
  for (let row = 0; row < chunk.lines.length; row++) if (isWanted(row)) kept.push(row);
  if (kept.length === chunk.lines.length) return chunk;
  const lines = kept.map((row) => chunk.lines[row]);
  if ('rows' in chunk) return { ...chunk, rows: kept.map((row) => chunk.rows[row]), lines };
  const { stride } = chunk;
  const starts = new Uint32Array(kept.length * stride);
  kept.forEach((row, place) => {
    for (let at = 0; at < stride; at++) starts[place * stride + at] = chunk.starts[row * stride + at];
  });
  return { ...chunk, starts, lines: Uint32Array.from(lines) };
}

/** A cell as a person would type it. */
export function spell(cell: unknown): string {
  if (typeof cell === 'string') return cell.trim();
  if (typeof cell === 'number' || typeof cell === 'boolean') return String(cell);
  if (Array.isArray(cell) && cell.every((token) => typeof token === 'string')) return cell.join(' ');
  return cell == null ? '' : `[${typeName(cell)}]`;
}

export const isFilled = (cell: unknown): boolean => spell(cell) !== '';

/** The chunk that holds a row of the table, and the row's place in it. */
export function locate(chunks: readonly Chunk[], row: number): [chunk: Chunk, row: number] {
  let index = 0;
  while (row >= chunks[index].lines.length) row -= chunks[index++].lines.length;
  return [chunks[index], row];
}
