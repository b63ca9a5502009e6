// Telling a title from the header, and the header from data.
import { isFilled, spell } from './chunk.js';
import { Column, type Row, amount, isAmount, isSentence } from './columns.js';
import { COMMENT, isUnits } from './remarks.js';
import type { Report } from './report.js';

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

const shapeOf = (cell: string) => cell.replace(/\d+/g, '0');

/** Whether numbers count off the columns, as 0, 1, 2 or 2019, 2020 do. */
function numbersColumns(cells: string[], columns: Column[]): boolean {
  const numbered = [...cells.keys()].filter((at) => isAmount(cells[at]));
  const numbers = numbered.map((at) => amount(cells[at], '.'));
  const step = numbers[1] - numbers[0];
  if (numbers.length < 2 || step === 0) return false;
  if (numbered.every((at) => YEAR.test(cells[at])))
    return !numbered.every((at) => columns[at].mostly((cell) => YEAR.test(cell)));
  if (!numbers.every((number, at) => Math.abs(number - numbers[0] - at * step) < 1e-9)) return false;
  return (
    numbers.length > 3 ||
    (step === 1 &&
      numbers.length === cells.filter(Boolean).length &&
      /^[01]$/.test(cells[numbered[0]]) &&
      numbers.length > 2)
  );
}

/** 1 for a cell that is like its column's, −1 for one that is unlike them, and −∞ for a word above numbers. */
function likeness(cell: string, column: Column): number {
  if (column.values.has(cell)) return 1;
  if (column.isNumeric) {
    if (!isAmount(cell)) return /^(\P{L}|NA|NaN)$/u.test(cell) ? 0 : -Infinity;
    const sizes = column.cells.filter(isAmount).map((other) => Math.abs(amount(other, '.')));
    const size = Math.abs(amount(cell, '.'));
    if (YEAR.test(cell) && !column.cells.some((other) => YEAR.test(other))) return -1;
    const isWhole = (number: string) => !/[.,]/.test(number);
    return size > 100 * Math.max(...sizes, 1) ||
      (isWhole(cell) && column.cells.length > 4 && !column.cells.some(isWhole))
      ? 0
      : 1;
  }
  if (column.isProse) return isSentence(cell) ? 1 : -1;
  if (/\d/.test(cell) && column.mostly((other) => shapeOf(other) === shapeOf(cell))) return 1;
  return column.repeats ? -1 : 0;
}

/** Whether text is too long or too punctuated for a column's name. A survey's columns are named by questions. */
const isMessage = (cell: string) =>
  isSentence(cell) && /[,!，！。]|^(\S+\s+){5}/.test(cell) && !/[?？:：)]$/.test(cell);

/** Whether the first row is so like the others, in most of its columns, that the table has no header. */
export function lacksHeader([row, ...others]: Row[]): boolean {
  const cells = row.map(spell);
  // A repeat of a header would vouch for it.
  const below = others.filter((other) => other.length === row.length && !sameCells(row, other));
  if (below.length === 0) return false;
  const columns = cells.map((_, at) => new Column(below, at));
  // Letters in their order name the columns, even where the values are letters too.
  const areLetters = cells.every((cell, at) => /^[a-z]$/i.test(cell) && (at === 0 || cell > cells[at - 1]));
  if (areLetters || numbersColumns(cells, columns)) return false;
  const votes = cells.flatMap((cell, at) => (cell === '' ? [] : [likeness(cell, columns[at])]));
  if (votes.includes(-Infinity)) return false;
  // A label and a message are a row even if the label does not come again.
  const isLabelled = cells.length === 2 && cells.some((cell, at) => columns[at].isProse && isMessage(cell));
  return isLabelled || 2 * votes.filter((vote) => vote > 0).length > votes.length;
}

const hasLeadingSpace = ([, cell]: Row) => typeof cell === 'string' && cell.startsWith(' ');

/** The comments that open a file. The last may be the header instead, as `# of rooms,price` or `#,name` is. */
function countComments(rows: Row[], hasHeader: boolean): number {
  const count = rows.findIndex((row) => !spell(row[0]).startsWith('#') && !COMMENT.test(spell(row[0])));
  if (count <= 0) return 0;
  const [last, table] = [rows[count - 1], rows.slice(count)];
  const width = commonest(table.map((row) => row.length));
  const fits = (row: Row) => row.length === width && (width === 1 || row.slice(1).some(isFilled));
  if (!fits(last) || (hasLeadingSpace(last) && !hasLeadingSpace(table[0]))) return count;
  // Rows of data may start with # too, as colours do.
  const data = rows.findIndex((row) => fits(row) && !COMMENT.test(spell(row[0])));
  if (data < count) return data;
  return hasHeader && !looksLikeHeader(table) ? count - 1 : count;
}

/** How many of these rows, none of them empty, stand above the table. */
export function countTitleRows(rows: Row[], lines: number[], hasHeader: boolean): number {
  const comments = countComments(rows, hasHeader);
  const count = comments + countHeadings(rows.slice(comments), lines.slice(comments), hasHeader);
  return count + Number(hasHeader && hasSecondHeader(rows.slice(count)));
}

/** Whether the second row is unlike the data in every column, so that the first can only name groups of columns. */
function hasSecondHeader([first, second, ...below]: Row[]): boolean {
  if (below.length < 10 || first.length !== second.length || sameCells(first, second) || isUnits(second, below))
    return false;
  const votes = second.map((cell, at) => likeness(spell(cell), new Column(below, at)));
  return second.every(isFilled) && votes.every((vote) => vote < 0) && votes.includes(-Infinity) && votes.includes(-1);
}

function countHeadings(rows: Row[], lines: number[], hasHeader: boolean): number {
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
    return standsApart || filled[index] === 1 || 2 * filled[index] <= usual;
  };
  const count = rows.findIndex((row, index) => !isTitle(row, index));
  if (count <= 0 || count > MOST_TITLE_ROWS) return 0;
  if (!hasHeader) return count;
  // The last of them may be a header that lacks names or does not fit its rows, and must not give way to a row of data.
  const [last, table] = [rows[count - 1], rows.slice(count)];
  const isClearlyTitle = last.length === width || (last.length === 1 && lines[count] > lines[count - 1] + 1);
  if (isClearlyTitle && filled[count - 1] === 1 && isSentence(spell(last[0])) && lacksHeader(table)) return count;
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
