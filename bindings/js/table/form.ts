// Which form of table a text holds, judged from its first lines.
import Papa from 'papaparse';
import { ARFF_START } from './arff.js';
import { isLatex } from './latex.js';
import { commonest, looksLikeHeader } from './header.js';
import { MARKDOWN_RULE } from './lines.js';
import { COMMENT } from './remarks.js';
import type { ReadOptions } from './types.js';

export type Form =
  | { format: 'json' | 'jsonl' | 'markdown' | 'arff' | 'latex' }
  | { format: 'spaces'; gap: RegExp }
  | { format: 'delimited'; delimiter: string; mixesCommas?: boolean };

// The rarer a character is inside cells, the earlier it comes, since the first wins a tie.
const DELIMITERS = ['\t', ';', ',', '，', '；', '|'];
// Columns lined up with several spaces may have single ones inside their cells.
const GAPS = [/\s{2,}|[\t\u3000]/, /\s+/];
const JSON_START = /^\s*(\/\/.*\n\s*)?(\{\s*["}]|\[\s*[[{\]]|\[[^\]]*\]\s*$)/;
const ONE_NUMBER = /^\s*-?[\d.]+,[\d.]+%?\s*$/;

const widths = (lines: string[], gap: RegExp | string) => lines.map((line) => line.split(gap).length);
const isEven = (counts: number[]) => counts.every((count) => count === counts[0]);

/** The gap that cuts most lines into the same number of cells. */
function evenGap(lines: string[], share: number): RegExp | undefined {
  const trimmed = lines.map((line) => line.trim());
  const scored = GAPS.map((gap) => {
    const counts = widths(trimmed, gap);
    const width = commonest(counts);
    // One word above the rest is the header of a single column, unless a header follows it.
    const rows = trimmed.map((line) => line.split(gap)).filter((row) => row.length === width);
    const isTable = width > 1 && (counts[0] > 1 || (width > 2 && looksLikeHeader(rows)));
    return { gap, even: isTable ? counts.filter((count) => count === width).length : 0 };
  });
  const best = scored[1].even > scored[0].even ? scored[1] : scored[0];
  return best.even > share * lines.length ? best.gap : undefined;
}

function jsonForm([first, second]: string[]): Form {
  const isWhole = /^\s*\{.*\}\s*$|^\s*\[.*\]\s*$/s.test(first);
  return { format: isWhole && second !== undefined ? 'jsonl' : 'json' };
}

function separatedForm(lines: string[], { format, header }: ReadOptions): Form {
  // A title would mislead papaparse, so it is shown only the lines that look like the table's.
  const body = DELIMITERS.map((mark) => lines.filter((line) => line.includes(mark))).reduce((most, next) =>
    next.length > most.length ? next : most,
  );
  const withComma = lines.filter((line) => /[,，]/.test(line));
  if (isEven(widths(withComma, /[,，]/)) && withComma.length >= body.length) {
    const mixesCommas = !isEven(widths(withComma, ',')) && !isEven(widths(withComma, '，'));
    if (mixesCommas) return { format: 'delimited', delimiter: ',', mixesCommas };
  }
  const isRare = body.length <= lines.length / 2 && body[0] !== lines[0];
  // Under a header without any, commas that only stand between digits belong to numbers.
  const inNumbers = body[0] !== lines[0] && body.every((line) => !/[\t;|，；]|\D,|,\D/.test(line));
  const gap = format !== 'delimited' && (isRare || inNumbers) && evenGap(lines, 0.6);
  if (gap) return { format: 'spaces', gap };
  const isTail = body.length > 1 && body[0] === lines[lines.length - body.length];
  // One column, whose commas belong to its cells.
  if ((isRare && !isTail) || (inNumbers && header !== false && body.every((line) => ONE_NUMBER.test(line)))) {
    const absent = DELIMITERS.find((mark) => lines.every((line) => !line.includes(mark)));
    if (body.length > 0 && absent) return { format: 'delimited', delimiter: absent };
  }
  const { meta } = Papa.parse(body.join('\n'), { delimitersToGuess: DELIMITERS, newline: '\n', preview: 10 });
  return { format: 'delimited', delimiter: meta.delimiter };
}

const isRuleUnderHeader = (line: string, index: number, lines: string[]) =>
  index > 0 && lines[index - 1].includes('|') && /[|+]/.test(line) && MARKDOWN_RULE.test(line);

/** Whether the text starts as R's write.table does, or as R and pandas print a table. */
export const startsWithRowName = (head: string): boolean => /^"[^\n]*"\n"|^ +\S[^\n,;]*\n *[01] /.test(head);

export function detectForm(head: string, options: ReadOptions): Form {
  const { format, delimiter, quotes } = options;
  if (format !== undefined && format !== 'delimited' && format !== 'spaces' && format !== 'xlsx') return { format };
  if (delimiter !== undefined && format !== 'spaces') return { format: 'delimited', delimiter };
  const filled = (text: string) => text.split('\n').filter((line) => line.trim() !== '');
  if (format === undefined) {
    if (ARFF_START.test(head)) return { format: 'arff' };
    if (JSON_START.test(head)) return jsonForm(filled(head));
    if (filled(head).some(isRuleUnderHeader)) return { format: 'markdown' };
    if (isLatex(head)) return { format: 'latex' };
  }
  const all = filled(quotes === false ? head : head.replace(/(^|[\s,;|，；])"[^"]*(?:""[^"]*)*"/g, '$1q'));
  const uncommented = all.filter((line) => !COMMENT.test(line));
  const lines = uncommented.length > 1 ? uncommented : all;
  if (format === 'spaces') return { format, gap: evenGap(lines, 0) ?? GAPS[1] };
  return separatedForm(lines, options);
}
