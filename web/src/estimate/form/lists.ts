// Lists as people type and paste them. Only the items are found here: bayeskit reads each one.
import { failureAt } from '../../shared/Entry';
import { strings } from '../../shared/language';

const t = strings({
  notPair: [
    (item: string) => `"${item}" needs a name, a colon and a number, as in "red: 3".`,
    (item: string) => `“${item}”应写成“名称: 数值”的形式，如“红: 3”。`,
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

/** A label may hold spaces, unless spaces are all that part them. */
export function labelsOf(text: string): string[] {
  const list = unbracketed(text);
  return itemsOf(list, SEPARATOR.test(list) ? SEPARATOR : /\s/);
}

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

/** `red: 3, blue: 1`, or two columns from a spreadsheet. */
export function pairsOf(text: string, path: string): Record<string, string> {
  const pairs = new Map<string, string>();
  for (const item of itemsOf(text, /[;；，\r\n]|,\s|,(?=[^,\n]*[:：=])/)) {
    const [, name, value] = PAIR_FORMS.map((form) => form.exec(item)?.map((part) => part.trim())).find(Boolean) ?? [];
    if (name === undefined) throw failureAt(path, t.notPair(item));
    if (pairs.has(name)) throw failureAt(path, t.twice(name));
    pairs.set(name, value);
  }
  return Object.fromEntries(pairs);
}

/** As a number where that loses nothing, and otherwise as typed, so that 1/3 stays exact. */
export const numberOrText = (text: string): number | string =>
  /^-?\d{1,9}(\.\d{1,6})?$/.test(text) ? Number(text) : text;
