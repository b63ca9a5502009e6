// The forms of a table, each as a source of blocks for the core.
import type { BlockWriter, Source } from './block.js';
import { BayesError, typeName, wrongType } from './error.js';
import { isParsedTable } from './table/parsed.js';
import { parsedSource } from './table/source.js';
import { isTypedArray } from './tape.js';

export type { Source };

export type Cells = Record<string, unknown>;

export function isRow(value: unknown): value is Cells {
  if (typeof value !== 'object' || value === null) return false;
  return value.constructor === Object || typeName(value) === 'Object';
}

/** Writes the named cells of one row. An undefined name is a missing cell. */
export function writeRow(block: BlockWriter, at: number, row: Cells, names: readonly (string | undefined)[]): void {
  for (let j = 0; j < names.length; j++) {
    const name = names[j];
    const cell = name === undefined ? undefined : row[name];
    // A row without a column called "constructor" or "__proto__" still inherits one.
    const inherited = (typeof cell === 'function' || typeof cell === 'object') && !Object.hasOwn(row, name ?? '');
    block.put(at + j, inherited ? undefined : cell);
  }
}

type Positions = ReadonlyMap<string, number>;

/** Every name that some row has, and whether each row has just those, in that order. */
function namesIn(rows: readonly unknown[]): { names: string[]; columnOf: Positions; areAlike: boolean } {
  let areAlike = true;
  const names: string[] = [];
  const columnOf = new Map<string, number>();
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!isRow(row))
      throw wrongType(
        `table[${i}]`,
        ['an object of cells (use fitMatrix for arrays of numbers)', '由单元格组成的对象（数字数组请用 fitMatrix）'],
        row,
      );
    let position = 0;
    for (const name in row) {
      if (name === names[position++]) continue;
      areAlike &&= i === 0;
      if (!columnOf.has(name)) columnOf.set(name, names.push(name) - 1);
    }
    areAlike &&= position === names.length;
  }
  return { names, columnOf, areAlike };
}

/** Reading a row's cells in its own order is several times faster than looking each up. −1 skips a cell. */
function writeOrderedRow(block: BlockWriter, at: number, row: Cells, slots: Int32Array): void {
  let position = 0;
  for (const name in row) {
    const slot = slots[position++];
    if (slot >= 0) block.put(at + slot, row[name]);
  }
}

function writeSparseRow(block: BlockWriter, at: number, row: Cells, columnOf: Positions, slots: Int32Array): void {
  for (const name in row) {
    const slot = slots[columnOf.get(name) ?? -1];
    if (slot >= 0) block.put(at + slot, row[name]);
  }
}

function rowSource(rows: readonly unknown[]): Source {
  const { names, columnOf, areAlike } = namesIn(rows);
  const slots = new Int32Array(names.length);

  /** The quickest way to write a row's cells in these columns, once the block has been started. */
  function rowWriter(block: BlockWriter, count: number, columns: Int32Array): (at: number, row: Cells) => void {
    const width = columns.length;
    slots.fill(-1);
    let present = 0;
    let repeats = false;
    for (let slot = 0; slot < width; slot++) {
      if (columns[slot] < 0) continue;
      present++;
      repeats ||= slots[columns[slot]] >= 0;
      slots[columns[slot]] = slot;
    }
    if (areAlike && !repeats && present === width && 3 * width > names.length)
      return (at, row) => writeOrderedRow(block, at, row, slots);
    if (!areAlike && !repeats && width >= 32) {
      // Where a row has few of the columns, blanking them all is far quicker than asking it for each.
      block.memory.doubles.fill(NaN, block.base, block.base + count * width);
      return (at, row) => writeSparseRow(block, at, row, columnOf, slots);
    }
    const chosen = Array.from(columns, (column) => names[column]);
    if (areAlike && width === 1 && present === 1) return (at, row) => block.put(at, row[chosen[0]]);
    return (at, row) => writeRow(block, at, row, chosen);
  }

  return {
    description: { rows: rows.length, names },
    write(block, first, count, columns) {
      block.start(count * columns.length);
      const write = rowWriter(block, count, columns);
      let written = 0;
      for (; written < count && !block.isFull; written++)
        write(written * columns.length, rows[first + written] as Cells);
      return written;
    },
  };
}

export function checkColumn(place: string, column: unknown, rows?: number): ArrayLike<unknown> {
  if (!Array.isArray(column) && !isTypedArray(column)) throw wrongType(place, ['an array', '数组'], column);
  if (rows !== undefined && column.length !== rows) {
    throw new BayesError(
      'length-mismatch',
      [
        `${place} has ${column.length} values, but there are ${rows} rows.`,
        `${place} 有 ${column.length} 个值，而表有 ${rows} 行。`,
      ],
      {
        option: place,
      },
    );
  }
  return column;
}

/** Writes part of each column. An undefined column is missing cells. */
export function writeColumns(
  block: BlockWriter,
  first: number,
  count: number,
  columns: (ArrayLike<unknown> | undefined)[],
): number {
  const width = columns.length;
  block.start(count * width);
  let rows = count;
  let wasFull = false;
  columns.forEach((column, j) => {
    if (!isTypedArray(column) || typeof column[0] === 'bigint') {
      for (let i = 0; i < rows; i++) {
        block.put(i * width + j, column?.[first + i]);
        if (block.isFull && !wasFull) rows = i + 1;
      }
      wasFull = block.isFull;
    } else if (width === 1) {
      block.memory.doubles.set(column.subarray(first, first + rows), block.base);
    } else {
      const { doubles } = block.memory;
      for (let i = 0, at = block.base + j; i < rows; i++, at += width) doubles[at] = column[first + i];
    }
  });
  return rows;
}

function columnSource(table: Cells): Source {
  const names = Object.keys(table);
  const rows = names.length === 0 ? 0 : checkColumn(`Column "${names[0]}"`, table[names[0]]).length;
  const all = names.map((name) => checkColumn(`Column "${name}"`, table[name], rows));
  return {
    description: { rows, names },
    write: (block, first, count, columns) =>
      writeColumns(
        block,
        first,
        count,
        Array.from(columns, (column) => all[column]),
      ),
  };
}

export function tableSource(table: unknown): Source {
  if (Array.isArray(table)) return rowSource(table);
  if (isParsedTable(table)) return parsedSource(table);
  if (isRow(table)) return columnSource(table);
  throw wrongType(
    'table',
    [
      'an array of rows, an object of columns or the awaited result of readTable',
      '行的数组、列的对象或 await readTable() 的结果',
    ],
    table,
  );
}
