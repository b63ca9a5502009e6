// A quote that only happens to start a cell, as in a message, and would swallow the rows up to the next one.
import { Column } from './columns.js';
import { escaped } from './delimited.js';
import { commonest } from './header.js';

const TELLING_LINES = 200;

const firstLines = (text: string) => text.split('\n', TELLING_LINES).filter((line) => line.trim() !== '');

const opensLastCell = (row: string[], width: number) => row.findIndex((cell) => cell.startsWith('"')) === width - 1;

/** Whether each of the lines is a row of the table when its quotes are ordinary characters. */
function areRows(lines: string[], text: string, delimiter: string, width: number): boolean {
  const rows = lines.filter((line) => line.trim() !== '').map((line) => line.split(delimiter));
  // A last cell that its writer thought quoted may hold delimiters.
  if (opensLastCell(rows[0], width)) rows[0].length = width;
  if (width < 2 || rows.some((row) => row.length !== width)) return false;
  if (delimiter === '\t') return true;
  // A cell of several lines may well have a comma on each, so what is inside the quotes must also suit its columns.
  if (lines.join('').split('"').length !== 3) return false;
  const plain = firstLines(text).filter((line) => !line.includes('"') && !lines.includes(line));
  const quoted = rows[0].findIndex((cell) => cell.trimStart().startsWith('"'));
  const known = plain.map((line) => line.split(delimiter)).filter((row) => row.length === width);
  const last = rows.length - 1;
  if (!rows[last][quoted].includes('"')) return false;
  if (rows.some((row) => row[quoted].startsWith(' ') !== rows[0][quoted].startsWith(' '))) return false;
  known.push([...rows[0].slice(0, quoted), '', ...rows[last].slice(quoted + 1)]);
  const suits = rows[0].flatMap((_, at) => {
    if (at === quoted) return [];
    const column = new Column(known, at);
    const isSpaced = known[known.length - 1][at].startsWith(' ');
    const inside = at < quoted ? rows.slice(1) : rows.slice(0, -1);
    return inside.map((row) => row[at].startsWith(' ') === isSpaced && column.admits(row[at].trim()));
  });
  return 2 * suits.filter(Boolean).length >= suits.length;
}

/**
 * The text with each cell that starts with a stray quote put in proper quotes, and where the first of them is.
 * `knownWidth` is 0 before the header has been read.
 */
export function mendStrayQuotes(
  text: string,
  delimiter: string,
  knownWidth: number,
  isLast: boolean,
): [mended: string, first: number] | undefined {
  if (!text.includes('"')) return undefined;
  const width = knownWidth || commonest(firstLines(text).map((line) => line.split(delimiter).length));
  const mark = escaped(delimiter);
  const quotedCell = new RegExp(`"(?<=(?:^|\\n|${mark}) *")([^"]*(?:""[^"]*)*)("(?= *(?:${mark}|\\n))|)`, 'g');
  let [mended, copied, first] = ['', 0, -1];
  for (let found; (found = quotedCell.exec(text));) {
    const { 1: content, 2: closing, index } = found;
    // Only tab-separated files are commonly written with no quoting at all. Elsewhere an open quote is an error.
    const mayCloseLater = quotedCell.lastIndex === text.length && !isLast;
    if (closing ? !content.includes('\n') : delimiter !== '\t' || mayCloseLater) continue;
    if (closing && !content.includes(delimiter)) continue;
    const end = text.indexOf('\n', closing ? quotedCell.lastIndex : index);
    const lines = text.slice(text.lastIndexOf('\n', index) + 1, end).split('\n');
    if (!areRows(lines, text, delimiter, width)) continue;
    const rest = text.slice(index, text.indexOf('\n', index));
    const cell = opensLastCell(lines[0].split(delimiter), width) ? rest : rest.split(delimiter, 1)[0];
    mended += `${text.slice(copied, index)}"${cell.replaceAll('"', '""')}"`;
    quotedCell.lastIndex = copied = index + cell.length;
    if (first < 0) first = index;
  }
  return first < 0 ? undefined : [mended + text.slice(copied), first];
}
