// Lists as people type and paste them. Only the items are found here: bayeskit reads each one.
import { failureAt } from '../../shared/Entry';
import { strings } from '../../shared/language';

const t = strings({
  notPair: [
    (item: string) => `"${item}" needs a name, a colon and a number, as in "red: 3".`,
    (item: string) => `“${item}”应写成“名称: 数值”的形式，如“红: 3”。`,
  ],
  notPiece: [
    (line: string) => `"${line}" needs two ends, a colon and a formula, as in "0, 1: θ".`,
    (line: string) => `“${line}”应写成“下限, 上限: 公式”的形式，如“0, 1: θ”。`,
  ],
  notRange: [
    (line: string) => `"${line}" needs a letter, a colon and two ends, as in "θ: 0, ∞".`,
    (line: string) => `“${line}”应写成“字母: 下限, 上限”的形式，如“θ: 0, ∞”。`,
  ],
  twice: [(name: string) => `"${name}" is listed twice.`, (name: string) => `“${name}”出现了两次。`],
  commas: [
    (item: string) =>
      `"${item}" could be one number or two. Write decimals with a point, and put a space after each comma between values.`,
    (item: string) => `“${item}”可能是一个数，也可能是两个。小数请用小数点，分隔数值的逗号后请加空格。`,
  ],
});

const SEPARATOR = /[,;，；、\t\r\n]/;
const itemsOf = (text: string, separator: RegExp) =>
  text
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
const unbracketed = (text: string) => text.trim().replace(/^[[{]([^]*)[\]}]$/, '$1');

export const isFigure = (item: string) => /^\P{L}*\p{N}\P{L}*$/u.test(item);

/** A label may hold spaces, unless spaces are all that part them, or its words are digits and letters, or repeat. */
export function labelsOf(text: string): string[] {
  const list = unbracketed(text);
  const lines = itemsOf(list, /\n/).map((line) => itemsOf(line, /\s/));
  const isSpaced =
    !/[,;，；、\t]/.test(list) &&
    (lines.length === 1 ||
      lines.flat().every((word) => isFigure(word) || [...word].length === 1) ||
      lines.some((words) => words.length - new Set(words).size > 1));
  return isSpaced ? lines.flat() : itemsOf(list, SEPARATOR);
}

/** Several lines with several items in some, which may be columns or one long list. */
export const mayBeTable = (text: string): boolean => text.trim().includes('\n') && /\S[\t ,;|，；]+\S/.test(text);

export const onOneLine = (text: string): string => itemsOf(text, /[\t\n]/).join('; ');

/** Refuses a column such as `1,5` `2,5`, which would otherwise be read as twice as many whole numbers. */
export function numbersOf(text: string, path: string): string[] {
  const groups = itemsOf(unbracketed(text), /,\s|[\s;，；、]/);
  const joined = groups.filter((group) => /\d,\d/.test(group));
  if (
    groups.length > 1 &&
    joined.length > 0 &&
    joined.every((group) => /^[^,]+,[^,]+$|^-?\d{1,3}(,\d{3})+(\.\d+)?$/.test(group))
  ) {
    throw failureAt(path, t.commas(joined[0]));
  }
  return groups.flatMap((group) => itemsOf(group, /,/));
}

/** In this order, so that a name may hold the later signs, as `<=30` does. */
const PAIR_FORMS = [/^(.+)[:：\t](.+)$/, /^(.+)=(.+)$/, /^([^:：=]+) (\S+)$/];

/** A frequency table as books print it: a line of values over a line of counts, perhaps with a heading before each. */
function pairsAcross(text: string): string[][] | undefined {
  const lines = itemsOf(text, /\n/).map((line) => itemsOf(line, text.includes('\t') ? /\t/ : /[\s,，、|]/));
  if (lines.length !== 2 || lines[0].length !== lines[1].length || /[:：=]/.test(text)) return undefined;
  const [names, counts] = lines.map((line) => line.slice(isFigure(lines[1][0]) ? 0 : 1));
  // Two lines of a name and a figure are pairs already, even where the names are `size 1` and `size 2`.
  const isDown =
    isFigure(lines[0].at(-1)!) && (lines[0].length === 2 || (!isFigure(lines[0][0]) && lines[0][0] === lines[1][0]));
  return isDown || names.length < 2 || !counts.every(isFigure)
    ? undefined
    : names.map((name, at) => [name, counts[at]]);
}

/** A space or 、 parts pairs only after a number and before another pair, since a name may hold either. */
const BETWEEN_PAIRS = /[;；，\r\n]|,\s|,(?=[^,\n]*[:：=])|(?<=[:：] ?[\d./%]+)[、\t ]+(?=[^\n:：]+[:：])/;

/** `red: 3, blue: 1`, or two columns or rows from a spreadsheet. */
export function pairsOf(text: string, path: string): Record<string, string> {
  const parted = (item: string) => {
    const parts = PAIR_FORMS.map((form) => form.exec(item)).find(Boolean);
    if (!parts) throw failureAt(path, t.notPair(item));
    return parts.slice(1).map((part) => part.trim());
  };
  const pairs = new Map<string, string>();
  for (const [name, value] of pairsAcross(text) ?? itemsOf(text, BETWEEN_PAIRS).map(parted)) {
    if (pairs.has(name)) throw failureAt(path, t.twice(name));
    pairs.set(name, value);
  }
  return Object.fromEntries(pairs);
}

/** As a number where that loses nothing, and otherwise as typed, so that 1/3 stays exact. */
export const numberOrText = (text: string): number | string =>
  /^-?\d{1,9}(\.\d{1,6})?$/.test(text) ? Number(text) : text;

/** An empty or infinite end is open. */
export const endOf = (text: string) => (/^([-−+]?(∞|inf(inity)?))?$/i.test(text) ? null : numberOrText(text));

/** `0, 1`, `[0, θ)` or `0 < x ≤ 1`. */
function endsOf(text = '') {
  const inner = /^[[(（][^()]*[,，][^()]*[\])）]$/.test(text) ? text.slice(1, -1) : text;
  const ends = inner.split(/[,，]|(?:<=?|≤)\s*x\s*(?:<=?|≤)/).map((end) => endOf(end.trim()));
  return ends.length === 2 ? ends : undefined;
}

const linesOf = (text: string) => itemsOf(text, /[\n;；]/).map((line) => ({ line, parts: itemsOf(line, /[:：]/) }));

/** A line for each piece: its ends, a colon and its formula. */
export function piecesOf(text: string, path: string) {
  return linesOf(text).map(({ line, parts }) => {
    const on = endsOf(parts[0]);
    if (!on || parts.length !== 2) throw failureAt(path, t.notPiece(line));
    return { on, is: parts[1] };
  });
}

/** A line for each parameter: its letter, a colon and its ends. A letter alone may be any number. */
export function rangesOf(text: string, path: string) {
  const ranges = new Map<string, unknown>();
  for (const { line, parts } of linesOf(text)) {
    const [name, ends = ','] = parts;
    if (!endsOf(ends) || parts.length > 2 || !name) throw failureAt(path, t.notRange(line));
    if (ranges.has(name)) throw failureAt(path, t.twice(name));
    ranges.set(name, endsOf(ends));
  }
  return Object.fromEntries(ranges);
}
