import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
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
