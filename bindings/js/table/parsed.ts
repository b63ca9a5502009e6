import { type Chunk, countRows } from './chunk.js';
import type { ParsedTable } from './types.js';

export function isParsedTable(value: unknown): value is ParsedTable {
  const table = value as Partial<ParsedTable> | null | undefined;
  return table?.kind === 'bayeskit-table' && Array.isArray(table.chunks);
}

/** The same columns with other rows. */
export function withChunks(table: Omit<ParsedTable, 'chunks' | 'rowCount'>, chunks: readonly Chunk[]): ParsedTable {
  return { ...table, chunks, rowCount: countRows(chunks) };
}
