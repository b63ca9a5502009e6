import { wrongType } from '../error.js';
import { cellAt, isParsedTable, locate, spell } from './chunk.js';
import type { ParsedTable } from './types.js';

/**
 * The rows from `start` up to but not including `end`, as trimmed strings in the order of `table.names`.
 * The range is cut to the table's size, and is the whole table by default.
 */
export function tableCells(table: ParsedTable, start = 0, end = Infinity): string[][] {
  if (!isParsedTable(table)) throw wrongType('table', 'the awaited result of readTable', table);
  for (const [name, bound] of Object.entries({ start, end })) {
    if (!(bound >= 0 && Math.floor(bound) === bound)) throw wrongType(name, 'a whole number from 0', bound);
  }
  return Array.from({ length: Math.min(end, table.rowCount) - start }, (_, offset) => {
    const [chunk, row] = locate(table.chunks, start + offset);
    return table.positions.map((position) => spell(cellAt(chunk, row, position)));
  });
}
