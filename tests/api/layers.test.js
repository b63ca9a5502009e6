import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../tools/shell.mjs';

// The folders in the order of the manual's table. A file belongs to the innermost that holds it.
const layers = [...readFileSync(join(root, 'docs/architecture.md'), 'utf8').matchAll(/^\| `src\/([\w/]+)`/gm)].map(
  ([, name]) => name,
);
const layerOf = (path) => layers.findIndex((layer) => path.startsWith(`${layer}/`));

test('a folder of src includes only those above it, and nothing of Emscripten', () => {
  const files = readdirSync(join(root, 'src'), { recursive: true }).filter((file) => /\.[ch]pp$/.test(file));
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  const breaches = files.flatMap((file) =>
    [...readFileSync(join(root, 'src', file), 'utf8').matchAll(/^#include (?:"(.+)"|<(emscripten))/gm)]
      .filter(([, header = '']) => layerOf(header) < 0 || layerOf(header) > layerOf(file))
      .map(([line]) => `${file}: ${line}`),
  );
  expect(breaches).toEqual([]);
});

test('no file of the wrapper imports itself through others, even for types', () => {
  const folder = join(root, 'bindings/js');
  const importsOf = (file) =>
    [...readFileSync(join(folder, file), 'utf8').matchAll(/from '(\..*)\.js'/g)].map(([, path]) =>
      join(dirname(file), `${path}.ts`),
    );
  const visited = new Set();
  const cyclesFrom = (file, path = []) => {
    if (path.includes(file)) return [[...path.slice(path.indexOf(file)), file].join(' → ')];
    if (visited.has(file)) return [];
    visited.add(file);
    return importsOf(file).flatMap((next) => cyclesFrom(next, [...path, file]));
  };
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.ts'));
  expect(files.flatMap((file) => cyclesFrom(file))).toEqual([]);
});
