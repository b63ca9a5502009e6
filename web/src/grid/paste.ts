// What text pasted into a cell is: a spreadsheet's cells, rows of this table, a column, or another table.
import { readSheet } from './read';
import { type Place, type Sheet, rowCount } from './sheet';

/** In prose a space follows every comma, or the comma is a Chinese one. */
const isProse = (text: string) => !/[,;|]\S/.test(text);

async function delimitedRows(text: string): Promise<string[][] | undefined> {
  const read = await readSheet(text, { header: false, skipLines: 0, keepAllRows: true }).catch(() => undefined);
  return read?.sheet[0].cells.map((_, row) => read.sheet.map(({ cells }) => cells[row]));
}

const repeatsNames = (sheet: Sheet, row: string[]) =>
  row.length === sheet.length && sheet.every(({ name }, at) => name.toLowerCase() === row[at].trim().toLowerCase());

/**
 * The cells to write at `corner`, and whether they look like a table with its own header. `isBlank` says that nobody
 * has yet named a column or typed a row.
 */
export async function pasted(text: string, sheet: Sheet, corner: Place, isBlank: boolean) {
  const { default: Papa } = await import('papaparse');
  let block = Papa.parse<string[]>(text, { delimiter: '\t' }).data;
  let isTable = corner.column === 0 && (corner.row < 0 || isBlank) && block.length > 1;
  if (corner.column === 0 && !text.includes('\t') && /[,;|，]/.test(text)) {
    const rows = (await delimitedRows(text)) ?? [[]];
    const width = rows[0].length;
    // Messages may happen to have one comma each.
    const fits = width === sheet.length && (width > 2 || !isProse(text));
    const isFile = width > 1 && !isProse(text) && /\p{L}/u.test(rows[0].join(''));
    if (fits || isFile) block = rows;
    isTable ||= isFile && !fits && rowCount(sheet) > 0;
  }
  isTable &&= block[0].length > 1 || corner.row < 0;
  return { isTable, block: corner.row >= 0 && repeatsNames(sheet, block[0]) ? block.slice(1) : block };
}
