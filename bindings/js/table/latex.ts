// The first tabular of a LaTeX document.
import type { Records } from './chunk.js';
import { countLines } from './delimited.js';
import { type Block, fillMerged } from './merged.js';

const GROUP = String.raw`\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}`;
const OPTION = String.raw`(?:\[[^\]]*\])?`;
const BEGIN = new RegExp(String.raw`\\begin\{(tabular[*xy]?|longtable|array)\}${OPTION}(?: *${GROUP}${OPTION}){1,2}`);
const RULE = new RegExp(
  String.raw`\\(?:hline|(?:top|mid|bottom)rule|addlinespace|end(?:first)?head|end(?:last)?foot)\b${OPTION}|\\(?:cline|cmidrule|rowcolor|caption|label)${OPTION}(?:\(\w*\))?${GROUP}`,
  'g',
);
const ROW_END = /(?:\\\\\*?|\\tabularnewline)(?:\[[-\d.]+\w+\])?/;
const SYMBOLS: Record<string, string | undefined> = {
  le: '≤',
  leq: '≤',
  ge: '≥',
  geq: '≥',
  times: '×',
  pm: '±',
  textless: '<',
  textgreater: '>',
};
const ACCENTS: Record<string, string> = { '`': '\u0300', "'": '\u0301', '^': '\u0302', '~': '\u0303', '"': '\u0308' };

/** A document, a tabular, or the rows of one. */
export const isLatex = (head: string): boolean =>
  /^\s*\\documentclass|^[^%\n,;\t]*\\begin\{(tabular[*xy]?|longtable|array)\}/m.test(head) ||
  /^\s*(\\hline\s*)?[^\n&]*&[^\n]*\\\\ *(\\hline *)?\n/.test(head);

/** What a cell prints. A command that is not known stays as it is written. */
function printed(cell: string): string {
  return cell
    .replace(/\\(?:multicolumn|multirow)(?:\[\w\])?\{-?\d+\}(?:\*|\{(?:[^{}]|\{[^{}]*\})*\})/g, '')
    .replace(
      /\\(?:text(?:bf|it|tt|sf|sc|rm)?|math(?:bf|it|rm|sf)|emph|underline|mbox|num|bf|it|bfseries|itshape)\b/g,
      '',
    )
    .replace(/\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g, '$1/$2')
    .replace(/\\([`'^~"])\{?([a-z])\}?/gi, (_, accent: string, letter: string) => letter + ACCENTS[accent])
    .replace(/\\([a-z]+)/gi, (command, name: string) => SYMBOLS[name] ?? command)
    .replace(/\\([&%$#_{} ])|\\[,;!()]|[${}]|(~)/g, (_, kept?: string, tie?: string) => kept ?? (tie ? ' ' : ''))
    .replace(/\s+/g, ' ')
    .trim()
    .normalize();
}

/** No rows for a document without a tabular. */
export function parseLatex(text: string, firstLine: number): Records {
  const source = text.replace(/\\.|%.*/g, (found) => (found.startsWith('%') ? '' : found));
  const begin = BEGIN.exec(source);
  if (!begin && source.includes('\\documentclass')) return { rows: [], lines: [] };
  const start = begin ? begin.index + begin[0].length : 0;
  const [body] = source.slice(start).split(`\\end{${begin?.[1] ?? 'tabular'}}`, 1);
  const lines: number[] = [];
  const blocks: Block[] = [];
  let line = firstLine + countLines(source.slice(0, start));
  const rows = body.split(ROW_END).map((written, top) => {
    const row = written.replace(RULE, '');
    lines.push(line + countLines(row.slice(0, row.length - row.trimStart().length)));
    line += countLines(written);
    const cells: unknown[] = [];
    for (const cell of row.split(/(?<!\\)&/)) {
      const [across, down] = [/\\multicolumn\{(\d\d?)\}/, /\\multirow(?:\[\w\])?\{(\d+)\}/].map((span) =>
        Math.max(Number(span.exec(cell)?.[1] ?? 1), 1),
      );
      const left = cells.length;
      if (across * down > 1) blocks.push({ top, left, bottom: top + down - 1, right: left + across - 1 });
      cells.push(printed(cell), ...Array<string>(across - 1).fill(''));
    }
    return cells;
  });
  fillMerged(rows, blocks);
  return { rows, lines };
}
