// Builds `<bayes-homework>`: one classic script with everything in it, which a page on any origin can load.
import { readFileSync } from 'node:fs';
import { type Plugin, build } from 'vite';
import { noticesFor } from './licences.plugin.ts';

/** It has the terms of KaTeX's fonts. */
const fonts = readFileSync(new URL('NOTICE.md', import.meta.url), 'utf8');

/** A classic script is read in the encoding of its page, which may be GBK, unless it starts with a byte order mark. */
const heading: Plugin = {
  name: 'heading',
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type !== 'chunk') continue;
      const notices = `${noticesFor(file.moduleIds)}\n\n${fonts}`.replaceAll('*/', '* /');
      file.code = `\uFEFF/*! bayeskit\n\n${notices} */\n${file.code}`;
    }
  },
};

/** KaTeX refuses a page without a doctype, where it might lay formulas out badly. embed.css makes up for that. */
const anyPage: Plugin = {
  name: 'any-page',
  transform: (code, id) => (id.endsWith('/katex.mjs') ? code.replace('document.compatMode', '"CSS1Compat"') : null),
};

export const embed = (target: string[], plugins: Plugin[]): Plugin => ({
  name: 'embed',
  apply: 'build',
  async writeBundle({ dir }) {
    await build({
      configFile: false,
      root: import.meta.dirname,
      publicDir: false,
      plugins: [heading, anyPage, ...plugins],
      build: {
        target,
        outDir: dir,
        emptyOutDir: false,
        reportCompressedSize: false,
        lib: {
          entry: 'src/homework/embed/element.tsx',
          formats: ['iife'],
          name: 'bayeskit',
          fileName: () => 'bayes-homework.js',
        },
      },
    });
  },
});
