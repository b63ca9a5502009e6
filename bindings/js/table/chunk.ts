// How a parsed table holds its rows. The main entries import this, so it imports no library.
import { typeName } from '../error.js';
import { readUtf8 } from '../utf8.js';
import type { ParsedTable } from './types.js';

/** Rows as a library parsed them. */
export interface Records {
  rows: unknown[][];
  /** The line on which each row starts, or 0 where it has none. */
  lines: number[];
}

/** Rows of text cells as UTF-8. */
export interface Packed {
  bytes: Uint8Array;
  /** `stride` numbers a row: where each cell starts, then where the next row does. One byte ends each cell. */
  starts: Uint32Array;
  stride: number;
  lines: Uint32Array;
}

export type Chunk = Records | Packed;

export function isParsedTable(value: unknown): value is ParsedTable {
  const table = value as Partial<ParsedTable> | null | undefined;
  return table?.kind === 'bayeskit-table' && Array.isArray(table.chunks);
}

export function cellAt(chunk: Chunk, row: number, position: number): unknown {
  if ('rows' in chunk) return chunk.rows[row][position];
  const at = row * chunk.stride + position;
  return readUtf8(chunk.bytes, chunk.starts[at], chunk.starts[at + 1] - 1);
}

export function rowsOf(chunk: Chunk): unknown[][] {
  if ('rows' in chunk) return chunk.rows;
  return Array.from(chunk.lines, (_, row) =>
    Array.from({ length: chunk.stride - 1 }, (_, at) => cellAt(chunk, row, at)),
  );
}

/** The rows from `start` up to `end`, which share the chunk's memory. */
export function slice(chunk: Chunk, start: number, end: number): Chunk {
  if ('rows' in chunk) return { rows: chunk.rows.slice(start, end), lines: chunk.lines.slice(start, end) };
  const { starts, stride, lines } = chunk;
  return { ...chunk, starts: starts.subarray(start * stride, end * stride), lines: lines.subarray(start, end) };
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

/** The same columns with other rows. */
export function withChunks(table: Omit<ParsedTable, 'chunks' | 'rowCount'>, chunks: readonly Chunk[]): ParsedTable {
  return { ...table, chunks, rowCount: chunks.reduce((sum, chunk) => sum + chunk.lines.length, 0) };
}
