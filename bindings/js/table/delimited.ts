// Delimited text, a whole number of lines at a time.
import Papa from 'papaparse';
import type { Records } from './chunk.js';
import type { Report } from './report.js';

export interface Dialect {
  delimiter: string;
  quotes: boolean;
}

export const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|-]/g, '\\$&');

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Where the text goes on after so many lines, or its length. */
export function afterLines(text: string, lines: number): number {
  let at = 0;
  for (let line = 0; line < lines && at < text.length; line++) at = text.indexOf('\n', at) + 1 || text.length;
  return at;
}

export function quoteError(line: number, report: Report): Error {
  return report.error(
    'unclosed-quote',
    [
      `Line ${line}: a quote opens a cell but does not close it. Close it, double any quote inside the cell, or pass quotes: false.`,
      `第 ${line} 行：单元格的引号没有闭合。请补上引号，把单元格内的引号写两遍，或传入 quotes: false。`,
    ],
    { line },
  );
}

// papaparse takes a quote that follows a stray space for an ordinary character.
function withoutSpaceBeforeQuotes(text: string, delimiter: string): string {
  if (!text.includes(' "') || delimiter.includes(' ')) return text;
  const mark = escaped(delimiter);
  return text.replace(new RegExp(`(^|${mark}) *("[^"]*(?:""[^"]*)*")(?= *(?:${mark}|$))`, 'gm'), '$1$2');
}

/** The complete rows, and the text of a last row whose quote is still open. */
export function parseDelimited(
  text: string,
  firstLine: number,
  { delimiter, quotes }: Dialect,
  report: Report,
): [records: Records, unfinished: string] {
  const { data: rows, errors } = Papa.parse<string[]>(quotes ? withoutSpaceBeforeQuotes(text, delimiter) : text, {
    delimiter,
    newline: '\n',
    fastMode: quotes ? undefined : true,
  });
  // The last row is either unfinished, or the nothing after the last line break.
  rows.length = errors.at(0)?.row ?? Math.max(rows.length - 1, 0);
  let line = firstLine;
  const lines = rows.map((row) => {
    const start = line++;
    for (const cell of row) line += countLines(cell);
    return start;
  });
  if (errors.at(0)?.code === 'InvalidQuotes') throw quoteError(line, report);
  return [{ rows, lines }, errors.length > 0 ? text.slice(afterLines(text, line - firstLine)) : ''];
}
