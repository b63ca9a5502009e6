import { BayesError, type Words, typeName, wrongType } from '../error.js';
import { splitLanguage } from '../language.js';
import { Report } from './report.js';
import type { ReadOptions } from './types.js';

type Rule = [expected: Words, holds: (value: unknown) => boolean];

const isString = (value: unknown) => typeof value === 'string';
const isWhole = (value: unknown, least: number) => Number.isInteger(value) && (value as number) >= least;
const listed = (choices: unknown[]) => choices.map((choice) => JSON.stringify(choice)).join(', ');
const oneOf = (...choices: unknown[]): Rule => [
  [`one of ${listed(choices)}`, ` ${listed(choices)} 之一`],
  (value) => choices.includes(value),
];
const BOOLEAN = oneOf(true, false);

const RULES: Record<Exclude<keyof ReadOptions, 'language'>, Rule> = {
  format: oneOf('delimited', 'markdown', 'spaces', 'json', 'jsonl', 'xlsx', 'arff', 'latex'),
  encoding: [['the name of an encoding', '编码的名称'], isString],
  delimiter: [
    ['text without a quote or a line break', '不含引号和换行的文本'],
    (value) => isString(value) && /^[^"\r\n\uFEFF]+$/.test(value),
  ],
  quotes: BOOLEAN,
  skipLines: [['a whole number from 0', '非负整数'], (value) => isWhole(value, 0)],
  header: BOOLEAN,
  keepAllRows: BOOLEAN,
  transpose: BOOLEAN,
  sheet: [['a name, or a position from 1', '名称或从 1 起的序号'], (value) => isString(value) || isWhole(value, 1)],
  missing: [['an array of strings', '字符串数组'], (value) => Array.isArray(value) && value.every(isString)],
  ignoreCase: BOOLEAN,
  decimal: oneOf('.', ','),
  onProgress: [['a function', '函数'], (value) => typeof value === 'function'],
  signal: [['an AbortSignal', ' AbortSignal'], (value) => typeof (value as AbortSignal).throwIfAborted === 'function'],
};

/** Refuses wrong options, drops absent ones, and starts a report in their language. */
export function checkOptions(options: ReadOptions = {}): [options: ReadOptions, report: Report] {
  if (typeName(options) !== 'Object') throw wrongType('options', ['an object', '对象'], options);
  const [rest = {}, chinese] = splitLanguage(options);
  const given = Object.entries<unknown>(rest).filter(([, value]) => value != null);
  for (const [option, value] of given) {
    if (!Object.hasOwn(RULES, option)) {
      const known = [...Object.keys(RULES), 'language'].join(', ');
      const words = [
        `${option} is not an option for reading a table. The options are ${known}.`,
        `${option} 不是读取表格的选项。可用的选项有：${known}。`,
      ] as const;
      throw new BayesError('unknown-option', words, { option });
    }
    const [expected, holds] = RULES[option as keyof typeof RULES];
    if (holds(value)) continue;
    const shown = isString(value) ? JSON.stringify(value) : typeof value === 'number' ? value : typeName(value);
    throw new BayesError(
      'invalid-option',
      [`${option} must be ${expected[0]}, but is ${shown}.`, `${option} 应为${expected[1]}，实际为 ${shown}。`],
      { option },
    );
  }
  return [Object.fromEntries(given), new Report(chinese)];
}
