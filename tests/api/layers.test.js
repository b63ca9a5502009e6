import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../tools/shell.mjs';

const layers = [...readFileSync(join(root, 'docs/architecture.md'), 'utf8').matchAll(/^\| `src\/(\w+)`/gm)].map(
  ([, name]) => name,
);

test.each(readdirSync(join(root, 'src')))('src/%s includes only the layers above it', (layer) => {
  const allowed = layers.slice(0, layers.indexOf(layer) + 1);
  const breaches = readdirSync(join(root, 'src', layer), { recursive: true })
    .filter((file) => /\.[ch]pp$/.test(file))
    .flatMap((file) =>
      [...readFileSync(join(root, 'src', layer, file), 'utf8').matchAll(/^#include (?:"(\w+)\/|<(emscripten))/gm)]
        .filter(([, folder]) => !allowed.includes(folder))
        .map(([line]) => `${file}: ${line}`),
    );
  expect(breaches).toEqual([]);
});
