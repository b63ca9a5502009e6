import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('../../web/src', import.meta.url));

/** The site's own modules that a file imports, for types or on demand too. */
const importsOf = (file) =>
  ts
    .preProcessFile(readFileSync(file, 'utf8'))
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .flatMap(({ fileName }) => ['.ts', '.tsx'].map((end) => join(dirname(file), fileName + end)).filter(existsSync));

test('no module of the site imports itself by way of others', () => {
  const cycles = [];
  const done = new Set();
  function visit(file, path) {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].map((at) => relative(ROOT, at)));
    if (done.has(file)) return;
    done.add(file);
    for (const next of importsOf(file)) visit(next, [...path, file]);
  }
  for (const name of readdirSync(ROOT, { recursive: true })) if (/\.tsx?$/.test(name)) visit(join(ROOT, name), []);
  expect(done.size).toBeGreaterThan(100);
  expect(cycles.map((cycle) => cycle.join(' → '))).toEqual([]);
});
