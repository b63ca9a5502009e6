// Telling a title from the header, and the header from data.
import { isFilled, spell } from './chunk.js';
import type { Report } from './report.js';

type Row = readonly unknown[];

const MOST_TITLE_ROWS = 30;
const YEAR = /^(19|20)\d\d$/;

/** The most frequent number, and the greatest of several. */
export function commonest(numbers: number[]): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0]).at(0)?.[0] ?? 0;
}

export function sameCells(row: Row, other: Row): boolean {
  return row.length === other.length && row.every((cell, position) => spell(cell) === spell(other[position]));
}

/** Whether the first row holds a measurement, or mostly numbers and values that come again in their columns. */
export function looksLikeData([row, ...others]: Row[]): boolean {
  const below = others.filter((other) => !sameCells(row, other));
  const cells = row.map(spell);
  const isValue = (cell: string, at: number) =>
    (/^-?\d+$/.test(cell) && !YEAR.test(cell)) || (cell !== '' && below.some((other) => spell(other[at]) === cell));
  return (
    cells.some((cell) => /^-?\d+[.,]\d+$/.test(cell)) || 2 * cells.filter(isValue).length >= row.filter(isFilled).length
  );
}

/** Whether the first row is words that never come again, above numbers or above columns that mostly repeat. */
export function looksLikeHeader([row, ...below]: Row[]): boolean {
  const columns = row.map((_, at) => below.map((other) => spell(other[at])).filter(Boolean));
  const isNumeric = (cell: string) => /^[-+]?[.,]?\d/.test(cell);
  const isNew = (cell: unknown, at: number) => !columns[at].includes(spell(cell));
  const namesNumbers = (cell: string, at: number) =>
    (!isNumeric(cell) || YEAR.test(cell)) && columns[at].some(isNumeric);
  const repeating = columns.filter((cells) => new Set(cells).size < cells.length);
  const differs = row.map(spell).some(namesNumbers) || 2 * repeating.length >= row.length;
  return differs && row.every(isNew) && !looksLikeData([row, ...below]);
}

const hasLeadingSpace = ([, cell]: Row) => typeof cell === 'string' && cell.startsWith(' ');

/** How many of these rows, none of them empty, stand above the table. */
export function countTitleRows(rows: Row[], lines: number[], hasHeader: boolean): number {
  const width = commonest(rows.map((row) => row.length));
  const filled = rows.map((row) => row.filter(isFilled).length);
  const usual = Math.max(commonest(filled), Math.min(width, 2));
  const isTitle = (row: Row, index: number) => {
    if (!hasHeader) return row.length === 1 && width > 1;
    const standsApart = lines[index + 1] > lines[index] + 1;
    // Prose has a space after its comma, which is all that tells "Sales, May" from a header of two columns.
    const isProse = standsApart && hasLeadingSpace(row) && !hasLeadingSpace(rows[index + 1] ?? row);
    if (isProse && looksLikeHeader(rows.slice(index + 1))) return true;
    // A spreadsheet pads a title to the table's width.
    if (row.length === width) return filled[index] < usual && (filled[index] === 1 || 2 * filled[index] <= usual);
    return standsApart || spell(row[0]).startsWith('#') || filled[index] === 1 || 2 * filled[index] <= usual;
  };
  const count = rows.findIndex((row, index) => !isTitle(row, index));
  if (count <= 0 || count > MOST_TITLE_ROWS) return 0;
  if (!hasHeader) return count;
  // The last of them may be a header that lacks names or does not fit its rows, and must not give way to a row of data.
  const [last, table] = [rows[count - 1], rows.slice(count)];
  const isClearlyTitle = last.length === width || (last.length === 1 && lines[count] > lines[count - 1] + 1);
  return (isClearlyTitle ? !looksLikeData(table) : looksLikeHeader(table)) ? count : count - 1;
}

export const positionalName = (position: number): string => `column_${position + 1}`;

/** A different name for every column, and '' where the header has none. */
export function distinctNames(header: Row, report: Report): string[] {
  const written = header.map((cell) => spell(cell).replace(/\s+/g, ' '));
  const taken = new Set(written);
  const uses = new Map<string, number>();
  return written.map((name) => {
    let use = (uses.get(name) ?? 0) + 1;
    while (use > 1 && taken.has(`${name}_${use}`)) use++;
    uses.set(name, use);
    if (use === 1 || name === '') return name;
    const column = `${name}_${use}`;
    taken.add(column);
    report.note(
      'renamed-column',
      [
        `Another column is also called "${name}", so it is now "${column}".`,
        `列名“${name}”重复，后一列已改名为“${column}”。`,
      ],
      { column },
    );
    return column;
  });
}
