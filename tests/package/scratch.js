// A project outside the repository, with the packed tarball installed in it.
import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { root } from '../../tools/shell.mjs';
import { workbook } from '../api/table-files.js';

/** P(是 | 青绿) = (2/3 · 3/4) / (2/3 · 3/4 + 1/3 · 1/3), then the labels of the workbook's two rows, then a long file's rows. */
export const EXPECTED = '9/11 是否 20000';

export const page = (script) =>
  `<!doctype html><meta charset="utf-8"><script type="module" src="${script}"></script><body></body>`;

/** What a program prints. It must succeed. */
async function outputs(cwd, program, args, env = {}) {
  // A user's shell has none of the test runner's settings.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(VITEST|NODE_(ENV|PATH)$)/.test(name));
  try {
    return await promisify(execFile)(program, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

export const output = async (...call) => (await outputs(...call)).stdout;

export async function createProject() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'bayeskit-')));
  const write = (name, content) => writeFileSync(join(folder, name), content);
  cpSync(join(root, 'tests/package/project'), folder, { recursive: true });
  const sheet = JSON.stringify([...workbook({ Sheet1: [['色泽'], ['青绿'], ['乌黑']] })]);
  write('workbook.json', sheet);
  write('workbook.js', `export default ${sheet};`);
  write('package.json', '{ "name": "scratch", "private": true, "type": "module" }');
  write('index.html', page('./page.js'));
  write('unbundled.html', page('./unbundled.js'));

  // npm 12 gives an object by package name, where earlier versions give an array.
  const packed = JSON.parse(await output(folder, 'npm', ['pack', '--ignore-scripts', '--json', root]));
  const [{ filename }] = Object.values(packed);
  const { stderr } = await outputs(folder, 'npm', [
    'install',
    '--prefer-offline',
    '--no-audit',
    '--no-fund',
    `./${filename}`,
  ]);
  return { folder, write, tarball: join(folder, filename), installWarnings: stderr };
}

/** Serves a folder as a static host does, under a strict policy. `outcome` is what a page posts to /outcome. */
export async function serve(folder) {
  let settle;
  const outcome = new Promise((resolve) => (settle = resolve));
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    if (pathname === '/outcome') settle(await text(request));
    const content = await readFile(join(folder, pathname)).catch(() => undefined);
    response.writeHead(content ? 200 : 404, {
      'Content-Type': pathname.endsWith('.html') ? 'text/html' : 'text/javascript',
      'Content-Security-Policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
    });
    response.end(content);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address();
  return { port, origin: `http://127.0.0.1:${port}`, outcome, close: () => server.close().closeAllConnections() };
}
