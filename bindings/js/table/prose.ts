// A last column of messages whose commas nobody put in quotes, as in: spam,Congratulations, you won
import { Column, isSentence } from './columns.js';
import { commonest } from './header.js';

/** How many cells the row has if a comma before a space is punctuation, from the end backwards. */
const widthAsProse = (row: string[]) => row.findLastIndex((cell, at) => at === 0 || !cell.startsWith(' ')) + 1;

/** The row as one of `width` cells, if only such commas give it more. */
export function joinProse(row: string[], width: number): string[] {
  return row.length > width && widthAsProse(row) === width
    ? [...row.slice(0, width - 1), row.slice(width - 1).join(',')]
    : row;
}

/** The width of a table whose first rows are uneven only through the commas of such a column, or 0. */
export function proseWidth(head: string[][]): number {
  const width = commonest(head.map(widthAsProse));
  const rows = head.filter((row) => widthAsProse(row) === width);
  if (width < 2 || rows.every((row) => row.length === rows[0].length)) return 0;
  // A header with more cells names more columns.
  const [first, ...others] = rows;
  if (
    first.length > width &&
    !others.some((row) => row[0] === first[0]) &&
    !isSentence(joinProse(first, width)[width - 1])
  )
    return 0;
  const joined = rows.map((row) => joinProse(row, width));
  return 3 * new Column(joined, width - 1).cells.filter(isSentence).length > rows.length ? width : 0;
}
