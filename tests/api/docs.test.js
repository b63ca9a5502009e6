// Runs every js example in the manual. A line `expression; // => literal` is an assertion.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { load } from 'bayeskit';
import { readTable } from 'bayeskit/table';
import { expect, test } from 'vitest';
import { root } from '../../tools/shell.mjs';

const bayes = await load();
const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(root, page), 'utf8');
const examples = pages.flatMap((page) =>
  [...read(page).matchAll(/^```js\n(.*?)^```/gms)].map(([, code], i) => ({ page, number: i + 1, code })),
);

/** A decimal in the literal stands for anything that rounds to it. */
function toTheDigitsShown(literal) {
  if (typeof literal === 'number' && !Number.isInteger(literal) && Number.isFinite(literal)) {
    const [digits, exponent] = literal.toExponential().split('e');
    return expect.closeTo(literal, (digits.split('.')[1]?.length ?? 0) - Number(exponent));
  }
  if (typeof literal !== 'object' || literal === null) return literal;
  return Array.isArray(literal)
    ? literal.map(toTheDigitsShown)
    : Object.fromEntries(Object.entries(literal).map(([key, value]) => [key, toTheDigitsShown(value)]));
}

test.each(examples)('$page, example $number', async ({ code }) => {
  const body = code
    .replaceAll(
      /^import (\{.*?\}) from ('.*');$/gm,
      (_, names, entry) => `const ${names.replaceAll(' as ', ': ')} = await importing(${entry});`,
    )
    .replaceAll(/^(\s*)(.*); \/\/ => (.*)$/gm, '$1assert($2, $3);');
  const assert = (actual, literal) => expect(actual).toEqual(toTheDigitsShown(literal));
  expect.hasAssertions();
  const run = new Function('bayes', 'readTable', 'assert', 'importing', `return (async () => {${body}})()`);
  await run(bayes, readTable, assert, (name) => import(name));
});

test.each(pages)('the links of %s lead somewhere', (page) => {
  const anchors = (text) =>
    [...text.matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replaceAll(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(root, target)) || (anchor && !anchors(read(target)).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
