import { readSheet } from '../../grid/read';
import { type Sheet, rowCount } from '../../grid/sheet';
import { mayBeTable } from './lists';

let last: { text: string; columns: Promise<Sheet | null> } | undefined;

async function read(text: string): Promise<Sheet | null> {
  const found = await readSheet(text, { skipLines: 0, keepAllRows: true }).catch(() => null);
  if (!found || found.sheet.length < 2) return null;
  // A book prints one sample in a few long lines, and a label may have spaces in it.
  const isTall = rowCount(found.sheet) >= found.sheet.length && /\d/.test(text);
  return text.includes('\t') || isTall ? found.sheet : null;
}

/** The columns that `readTable` finds in a box of values, or `null` for one list. */
export function columnsIn(text: string): Promise<Sheet | null> {
  if (last?.text !== text) last = { text, columns: mayBeTable(text) ? read(text) : Promise.resolve(null) };
  return last.columns;
}
