import { load } from 'bayeskit';
import katex from 'katex';
import { describe, expect, test } from 'vitest';
import { families } from './estimate-cases.js';

const bayes = await load();

describe.each(families)('$name', ({ options, truth, prior }) => {
  const data = Array.from(bayes.sample({ ...options, parameters: truth, n: 30, seed: 7 }));

  test.each([0, 1, 2, 30])('with %i values nothing is NaN, and the working renders in both languages', (n) => {
    const chinese = bayes.estimate(data.slice(0, n), { ...options, prior, language: 'zh' });
    JSON.stringify(chinese, (key, value) => (expect(value, key).not.toBeNaN(), value));
    for (const { title, explanation, equations } of [...chinese.derivation, ...chinese.mapDerivation]) {
      expect(title).toMatch(/\p{Script=Han}/u);
      expect(explanation).toMatch(/\p{Script=Han}/u);
      for (const { latex, text } of equations.flatMap(Object.values)) {
        expect(() => katex.renderToString(latex, { strict: true })).not.toThrow();
        expect(text).not.toMatch(/[\\{}#]|NaN/);
      }
    }
  });
});
