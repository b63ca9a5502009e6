import { BayesError, typeName, wrongType } from '../error.js';
import { splitLanguage } from '../language.js';
import { Report } from './report.js';
import type { ReadOptions } from './types.js';

type Rule = [expected: string, holds: (value: unknown) => boolean];

const isString = (value: unknown) => typeof value === 'string';
const isWhole = (value: unknown, least: number) => Number.isInteger(value) && (value as number) >= least;
const oneOf = (...choices: unknown[]): Rule => [
  `one of ${choices.map((choice) => JSON.stringify(choice)).join(', ')}`,
  (value) => choices.includes(value),
];
const BOOLEAN = oneOf(true, false);

const RULES: Record<Exclude<keyof ReadOptions, 'language'>, Rule> = {
  format: oneOf('delimited', 'markdown', 'spaces', 'json', 'jsonl', 'xlsx'),
  encoding: ['the name of an encoding', isString],
  delimiter: ['text without a quote or a line break', (value) => isString(value) && /^[^"\r\n\uFEFF]+$/.test(value)],
  quotes: BOOLEAN,
  skipLines: ['a whole number from 0', (value) => isWhole(value, 0)],
  header: BOOLEAN,
  transpose: BOOLEAN,
  sheet: ['a name, or a position from 1', (value) => isString(value) || isWhole(value, 1)],
  missing: ['an array of strings', (value) => Array.isArray(value) && value.every(isString)],
  ignoreCase: BOOLEAN,
  decimal: oneOf('.', ','),
  onProgress: ['a function', (value) => typeof value === 'function'],
  signal: ['an AbortSignal', (value) => typeof (value as AbortSignal).throwIfAborted === 'function'],
};

/** Refuses wrong options, drops absent ones, and starts a report in their language. */
export function checkOptions(options: ReadOptions = {}): [options: ReadOptions, report: Report] {
  if (typeName(options) !== 'Object') throw wrongType('options', 'an object', options);
  const [rest = {}, chinese] = splitLanguage(options);
  const given = Object.entries<unknown>(rest).filter(([, value]) => value != null);
  for (const [option, value] of given) {
    if (!Object.hasOwn(RULES, option)) {
      const message = `${option} is not an option for reading a table. The options are ${Object.keys(RULES).join(', ')} and language.`;
      throw new BayesError('unknown-option', message, { option });
    }
    const [expected, holds] = RULES[option as keyof typeof RULES];
    if (holds(value)) continue;
    const shown = isString(value) ? JSON.stringify(value) : typeof value === 'number' ? value : typeName(value);
    throw new BayesError('invalid-option', `${option} must be ${expected}, but is ${shown}.`, { option });
  }
  return [Object.fromEntries(given), new Report(chinese)];
}
