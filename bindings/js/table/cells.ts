import { wrongType } from '../error.js';
import { inLanguageOf } from '../language.js';
import { cellAt, locate, spell } from './chunk.js';
import { isParsedTable } from './parsed.js';
import type { ParsedTable } from './types.js';

function checkRange(table: ParsedTable, range: { start: number; end: number }): void {
  if (!isParsedTable(table))
    throw wrongType('table', ['the awaited result of readTable', ' await readTable() 的结果'], table);
  for (const [name, bound] of Object.entries(range)) {
    if (!(typeof bound === 'number' && bound >= 0 && Math.floor(bound) === bound))
      throw wrongType(name, ['a whole number from 0', '非负整数'], bound);
  }
}

/**
 * The rows from `start` up to but not including `end`, as trimmed strings in the order of `table.names`.
 * The range is cut to the table's size, and is the whole table by default.
 */
export function tableCells(table: ParsedTable, start = 0, end = Infinity): string[][] {
  inLanguageOf(table, () => checkRange(table, { start, end }));
  return Array.from({ length: Math.min(end, table.rowCount) - start }, (_, offset) => {
    const [chunk, row] = locate(table.chunks, start + offset);
    return table.positions.map((position) => spell(cellAt(chunk, row, position)));
  });
}
