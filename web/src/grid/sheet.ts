// A table being edited. Nothing is mutated: an edit shares every column that it does not touch.
import * as shape from '../shared/shape';

export interface SheetColumn {
  /** Stays the same when the column is renamed or moved, so settings can refer to it. */
  readonly id: number;
  readonly name: string;
  readonly cells: readonly string[];
}

/** At least one column, all of one length. */
export type Sheet = readonly SheetColumn[];

/** Row −1 is the header. */
export interface Place {
  row: number;
  column: number;
}

/** Rows are bounded by the height that browsers allow an element. */
export const LIMITS = { rows: 300_000, columns: 1000, cells: 10_000_000 };

export const withinLimits = (rows: number, columns: number): boolean =>
  rows <= LIMITS.rows && columns <= LIMITS.columns && rows * columns <= LIMITS.cells;

export const rowCount = (sheet: Sheet): number => sheet[0].cells.length;

/** The class column. When it has been deleted, the last column takes over. */
export const targetOf = ({ sheet, target }: { sheet: Sheet; target: number }): SheetColumn =>
  sheet.find(({ id }) => id === target) ?? sheet.at(-1)!;

const columnsShape = shape.list(shape.object({ id: shape.number, name: shape.text, cells: shape.list(shape.text) }));

export const sheetShape: shape.Shape<Sheet> = (value) => {
  const sheet = columnsShape(value);
  const rows = rowCount(sheet);
  const isSound =
    sheet.every(({ cells }) => cells.length === rows) &&
    new Set(sheet.map(({ id }) => id)).size === sheet.length &&
    withinLimits(rows, sheet.length);
  return shape.when<Sheet>(() => isSound)(sheet);
};

/** The ids are the columns' positions. */
export function sheetOf(names: readonly string[], rows: readonly (readonly string[])[]): Sheet {
  return names.map((name, id) => ({ id, name, cells: rows.map((row) => row[id] ?? '') }));
}

const asText = (cell: unknown): string =>
  Array.isArray(cell) ? cell.join(' ') : String((cell as string | number | null | undefined) ?? '');

/** From row objects, as in a problem's `table`. A list of tokens becomes a sentence. */
export function sheetOfRecords(records: readonly object[]): Sheet {
  const rows = records.map((record) => new Map<string, unknown>(Object.entries(record)));
  const names = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  return sheetOf(
    names,
    rows.map((row) => names.map((name) => asText(row.get(name)))),
  );
}

/** The position of the first column whose name is empty or already taken, or −1. */
export function badName(sheet: Sheet): number {
  const seen = new Set(['']);
  return sheet.findIndex(({ name }) => seen.size === seen.add(name.trim()).size);
}

/** Adds a column at the end, under `name` or, where that is taken, `name 2` and so on. */
export function addColumn(sheet: Sheet, name: string, cells: readonly string[] = sheet[0].cells.map(() => '')): Sheet {
  const names = new Set(sheet.map((column) => column.name));
  let free = name;
  for (let n = 2; names.has(free); n++) free = `${name} ${n}`;
  // The clock keeps a deleted column's id, which settings may still name, from being used again.
  const id = Math.max(Date.now(), ...sheet.map((column) => column.id + 1));
  return [...sheet, { id, name: free, cells }];
}

export const moveColumn = (sheet: Sheet, from: number, to: number): Sheet =>
  sheet.toSpliced(from, 1).toSpliced(to, 0, sheet[from]);

export function removeRow(sheet: Sheet, row: number): Sheet {
  return sheet.map((column) => ({ ...column, cells: column.cells.toSpliced(row, 1) }));
}

/** Writes a block of cells with its corner at `corner`. The sheet grows to hold it, and loses empty rows at its end. */
export function writeBlock(sheet: Sheet, corner: Place, block: readonly (readonly string[])[], newName: string): Sheet {
  const width = block.reduce((widest, row) => Math.max(widest, row.length), 0);
  while (sheet.length < corner.column + width) sheet = addColumn(sheet, newName);
  const written = sheet.map((column, at) => {
    const offset = at - corner.column;
    if (offset < 0 || offset >= width) return column;
    const name = corner.row < 0 ? (block[0][offset] ?? column.name) : column.name;
    if (corner.row + block.length === 0) return { ...column, name };
    const cells = column.cells.slice();
    block.forEach((row, i) => {
      if (corner.row + i >= 0) cells[corner.row + i] = row[offset] ?? cells[corner.row + i] ?? '';
    });
    return { ...column, name, cells };
  });
  let rows = Math.max(rowCount(sheet), corner.row + block.length);
  while (rows > 0 && written.every(({ cells }) => !cells[rows - 1])) rows--;
  return written.map((column) =>
    column.cells.length === rows
      ? column
      : { ...column, cells: Array.from({ length: rows }, (_, row) => column.cells[row] ?? '') },
  );
}
