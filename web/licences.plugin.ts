// licenses.md: the terms of everything that the site serves. Vite's own list sees neither workers nor fonts.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const ROOT = join(import.meta.dirname, '..');
const read = (...path: string[]) => readFileSync(join(...path), 'utf8').trim();

/** The folders of the packages met so far. The service worker is built apart, from these. */
const packages = new Set(
  ['core', 'precaching', 'routing', 'strategies'].map((name) => join(ROOT, 'node_modules', `workbox-${name}`)),
);

interface Manifest {
  name: string;
  version: string;
  license: string;
  dependencies?: object;
}

const manifestOf = (folder: string) => JSON.parse(read(folder, 'package.json')) as Manifest;

/** With its dependencies, since a package may have built them into its own files. */
function addPackage(folder: string): void {
  if (packages.has(folder)) return;
  packages.add(folder);
  for (const name of Object.keys(manifestOf(folder).dependencies ?? {})) {
    addPackage([folder, ROOT].map((parent) => join(parent, 'node_modules', name)).find(existsSync)!);
  }
}

function termsOf(folder: string): string {
  const { name, version, license } = manifestOf(folder);
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  return [`## ${name} ${version} (${license})`, ...texts.map((file) => read(folder, file))].join('\n\n');
}

const packagesOf = (modules: string[]) =>
  modules.flatMap((id) => /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []);

/** The terms of bayeskit, of what is in its core, and of the packages that these modules are from. */
export const noticesFor = (modules: string[]): string =>
  [read(ROOT, 'LICENSE'), read(ROOT, 'NOTICE.md'), ...[...new Set(packagesOf(modules))].sort().map(termsOf)].join(
    '\n\n',
  );

/** Notes the packages in a bundle. Each worker's build needs one. */
export const packageFinder = (): Plugin => ({
  name: 'package-finder',
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      for (const folder of file.type === 'chunk' ? packagesOf(file.moduleIds) : []) addPackage(folder);
    }
  },
});

export const licences: Plugin[] = [
  packageFinder(),
  {
    name: 'licences',
    generateBundle() {
      const parts = [
        '# Licences\n\nThis site is bayeskit, together with the software, fonts and data below.',
        read(ROOT, 'LICENSE'),
        read(ROOT, 'NOTICE.md'),
        read(import.meta.dirname, 'NOTICE.md'),
        '# Packages in the site',
        ...[...packages].sort().map(termsOf),
      ];
      // Hosts serve Markdown without a character set, so it starts with a byte order mark.
      this.emitFile({ type: 'asset', fileName: 'licenses.md', source: `\uFEFF${parts.join('\n\n')}\n` });
    },
  },
];
