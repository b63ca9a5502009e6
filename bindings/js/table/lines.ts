// The forms that have one row a line and no library: Markdown, and columns separated by spaces.
import type { Records } from './chunk.js';

/** The line under a header, such as `|---|:-:|`. */
export const MARKDOWN_RULE = /^(?=.*-)[\s|:+-]+$/;

/** Splits each line of a text that ends with a line break. */
export function splitLines(
  text: string,
  firstLine: number,
  split: (line: string, number: number) => unknown[],
): Records {
  const rows = text
    .split('\n')
    .slice(0, -1)
    .map((line, index) => (line.trim() === '' ? [] : split(line.trim(), firstLine + index)));
  return { rows, lines: rows.map((_, index) => firstLine + index) };
}

/** A splitter for one table, since only its first rule is no row: `| - | - |` further down is data. */
export function markdownSplitter(): (line: string) => string[] {
  let ruled = false;
  return (line) => {
    if (line.startsWith('```')) return [];
    if (MARKDOWN_RULE.test(line) && (!ruled || line.includes('---'))) {
      ruled = true;
      return [];
    }
    return line
      .replace(/^\||(?<!\\)\|$/g, '')
      .split(/(?<!\\)\|/)
      .map((cell) =>
        cell
          .trim()
          .replace(/^(\*\*|`)(.+)\1$/, '$2')
          .replace(/\\([|*_\\])/g, '$1'),
      );
  };
}

/** Splits at `gap`, except inside a cell in quotes. A line that only underlines the header is no row. */
export function spaceSplitter(gap: RegExp): (line: string) => string[] {
  const cell = new RegExp(`(?:"([^"]*)"|(.+?))(?:${gap.source}|$)\\s*`, 'gs');
  return (line) =>
    /^[-=]{3}[-=\s]*$/.test(line) ? [] : Array.from(line.matchAll(cell), ([, quoted, bare]) => quoted ?? bare);
}
