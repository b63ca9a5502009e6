// A box of data that holds a table, as `readTable` finds it. lists.ts takes only what is no table.
import { readSheet } from '../../grid/read';
import { type Sheet, rowCount } from '../../grid/sheet';
import { isFigure, mayBeTable, pairsOf } from './lists';

const tableIn = (text: string, header?: boolean) =>
  readSheet(text, { skipLines: 0, keepAllRows: true, header }).then(
    ({ sheet }) => sheet,
    () => null,
  );

/** A column of numbers under its name. */
function isHeaded(text: string): boolean {
  const [first, ...rest] = text.trim().split(/\n/, 4);
  return rest.length > 0 && !/\p{N}/u.test(first) && rest.every(isFigure);
}

async function readColumns(text: string): Promise<Sheet | null> {
  if (!mayBeTable(text) && !isHeaded(text)) return null;
  const sheet = await tableIn(text, isHeaded(text) || undefined);
  if (!sheet || sheet.length < 2) return isHeaded(text) ? sheet : null;
  // A book prints one sample in a few long lines, and a label may have spaces in it.
  const isTall = rowCount(sheet) >= sheet.length && /\d/.test(text);
  return text.includes('\t') || isTall || isHeaded(text) ? sheet : null;
}

let last: { text: string; columns: Promise<Sheet | null> } | undefined;

/** The columns in a box of values, or `null` for one list. */
export function columnsIn(text: string): Promise<Sheet | null> {
  if (last?.text !== text) last = { text, columns: readColumns(text) };
  return last.columns;
}

function isListOfCounts(text: string): boolean {
  try {
    return Object.values(pairsOf(text, '')).every(isFigure);
  } catch {
    return false;
  }
}

/** For a box of counts that holds a table: its first column's values, with each column that could be their counts. */
export async function countsIn(text: string): Promise<{ values: readonly string[]; columns: Sheet } | null> {
  if (!text.trim().includes('\n') || isListOfCounts(text)) return null;
  const [values, ...rest] = (await tableIn(text, !/\p{N}/u.test(text.trim().split('\n', 1)[0]))) ?? [];
  const columns = rest.filter(({ cells }) => cells.length > 0 && cells.every(isFigure));
  return columns.length > 0 ? { values: values.cells, columns } : null;
}
