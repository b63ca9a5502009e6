// What the homework tests share.
import { readFileSync } from 'node:fs';
import { load } from 'bayeskit';

export const bayes = await load();

export const fixture = (name) => JSON.parse(readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), 'utf8'));
export const textbook = fixture('textbook');
export const book = (name) => textbook.find((each) => each.name === name).problem;

export const withOptions = (problem, options) => ({ ...problem, options: { ...problem.options, ...options } });
export const estimating = (data, options, kind = 'estimate') => ({ kind, data, options });

/** The mark of a lone answer. */
export const markOf = (problem, address, answer, options) => bayes.check(problem, [{ ...address, answer }], options)[0];

/** Such as `'wrong prior-left-out'`. */
export const brief = ({ verdict, cause }) => (cause ? `${verdict} ${cause}` : verdict);

/** The error that a call throws. */
export function failure(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error('It did not throw.');
}
