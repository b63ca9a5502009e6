// The packed tarball runs the main job in every host, with no configuration.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chromium as chromiumPath, firefox, installDependencies } from '../../tools/setup.mjs';
import { root } from '../../tools/shell.mjs';
import { proxyPreferences } from '../browser/firefox.js';
import { EXPECTED, createProject, output, page, serve } from './scratch.js';

const hosts = join(root, 'tests/package/hosts');
const IN_PAGE_AND_WORKER = JSON.stringify([EXPECTED, EXPECTED]);
let folder, write, tarball, installWarnings;

const node = async (...args) => (await output(folder, process.execPath, args)).trim();
const run = (script, ...flags) => node(...flags, '--input-type=module', '-e', script);
const tool = (name, ...args) => output(folder, join(root, 'node_modules/.bin', name), args);
const installed = (path) => readFileSync(join(folder, 'node_modules/bayeskit', path), 'utf8');

beforeAll(async () => {
  [{ folder, write, tarball, installWarnings }] = await Promise.all([createProject(), installDependencies(hosts)]);
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

describe('in Node', () => {
  test('by import', async () => {
    expect(await run("import { outcome } from './main.js'; console.log(await outcome)")).toBe(EXPECTED);
  });

  test.each(['bayeskit', 'bayeskit/classifier'])('by require of %s', async (entry) => {
    const job = `job(require('${entry}'), require('bayeskit/table'), require('./workbook.json'))`;
    expect(await node('--input-type=commonjs', '-e', `require('./job.cjs'); ${job}.then(console.log)`)).toBe(EXPECTED);
  });

  test.each(['import', 'require'])('scores a saved model by %s of bayeskit/score', async (how) => {
    const script = `
      const require = (await import('node:module')).createRequire(import.meta.url);
      const model = (await (await import('bayeskit')).load()).fit({ x: ['a', 'b'], y: ['A', 'B'] }, { target: 'y' });
      const { load } = await ${how}('bayeskit/score');
      console.log((await load()).restore(model.toJSON()).predict({ x: 'b' }));`;
    expect(await run(script)).toBe('B');
  });

  test('in Jest', async () => {
    const report = await output(folder, join(hosts, 'node_modules/.bin/jest'), ['--json'], { EXPECTED });
    expect(JSON.parse(report)).toMatchObject({ success: true, numPassedTests: 1 });
  });

  test("the README's first example runs", async () => {
    const [, example] = /```js\n(.*?)```/s.exec(installed('README.md'));
    expect(example).toContain("from 'bayeskit");
    expect(await run(`${example}\nconsole.log('finished')`)).toMatch(/finished$/);
  });

  test.each([
    ['bayeskit', 'bayeskit.wasm'],
    ['bayeskit/classifier', 'classifier.wasm'],
  ])('%s takes a compiled module where bytes may not be compiled', async (entry, file) => {
    const script = `
      import { readFileSync } from 'node:fs';
      import { load } from '${entry}';
      const module = await WebAssembly.compile(readFileSync(new URL(import.meta.resolve('bayeskit/${file}'))));
      WebAssembly.compile = () => Promise.reject(new Error('forbidden'));
      const { code } = await load().catch((error) => error);
      const model = (await load({ module })).fit({ x: ['a', 'b'], y: ['A', 'B'] }, { target: 'y' });
      console.log(code, model.predict({ x: 'b' }));`;
    expect(await run(script)).toBe('load-failed B');
  });

  test('reads a table where bytes may not be compiled', async () => {
    const script = `
      WebAssembly.compile = () => Promise.reject(new Error('forbidden'));
      const { readTable } = await import('bayeskit/table');
      console.log(String((await readTable(Buffer.from('x,y\\n' + '1.5,a\\n'.repeat(20_000)))).rowCount));`;
    expect(await run(script)).toBe('20000');
  });

  test.each([
    ['WebAssembly', 'delete globalThis.WebAssembly'],
    ['SIMD', 'WebAssembly.validate = () => false; WebAssembly.compile = () => Promise.reject(new Error())'],
  ])('a platform without %s gets a clear message', async (_, removal) => {
    const script = `${removal}; await (await import('bayeskit')).load().catch((error) => console.log(error.message))`;
    expect(await run(script)).toMatch(/^bayeskit needs WebAssembly SIMD: Chrome \d+/);
  });
});

describe('in a page and its Web Worker', () => {
  let browser, site;
  beforeAll(async () => {
    site = await serve(folder);
    const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
    browser = await chromium.launch({ executablePath: await chromiumPath(), args });
  });
  afterAll(async () => {
    site?.close();
    await browser?.close();
  });

  async function expectJobAt(url) {
    const tab = await browser.newPage();
    onTestFinished(() => tab.close());
    const failure = new Promise((resolve) => tab.on('pageerror', resolve));
    await tab.goto(url);
    const shown = tab.locator('body:has-text("[")').textContent({ timeout: 100_000 });
    expect(await Promise.race([shown, failure])).toBe(IN_PAGE_AND_WORKER);
  }

  test('with a plain module script, under a content security policy', () =>
    expectJobAt(`${site.origin}/unbundled.html`));

  test('built by Vite', async () => {
    await tool('vite', 'build', '--base=./', '--outDir=vite');
    await expectJobAt(`${site.origin}/vite/index.html`);
  });

  test("on Vite's dev server", async () => {
    const { createServer } = await import('vite');
    const server = await createServer({ root: folder, server: { host: '127.0.0.1', port: 0 }, logLevel: 'error' });
    onTestFinished(() => server.close());
    await expectJobAt((await server.listen()).resolvedUrls.local[0]);
  });

  test('built by webpack', async () => {
    const webpack = promisify(createRequire(join(hosts, 'package.json'))('webpack'));
    // Minifying takes most of the time, and decides nothing here.
    const stats = await webpack({
      context: folder,
      entry: './page.js',
      mode: 'production',
      optimization: { minimize: false },
      performance: false,
      output: { path: join(folder, 'webpack'), publicPath: '/webpack/' },
    });
    expect(stats.toJson({ all: false, errors: true, warnings: true })).toMatchObject({ errors: [], warnings: [] });
    write('webpack/index.html', page('./main.js'));
    await expectJobAt(`${site.origin}/webpack/index.html`);
  });

  test('built by esbuild', async () => {
    await tool('esbuild', 'page.js', 'worker.js', '--bundle', '--format=esm', '--outdir=esbuild');
    write('esbuild/index.html', page('./page.js'));
    await expectJobAt(`${site.origin}/esbuild/index.html`);
  });

  test('in Firefox', async () => {
    const { origin, port, outcome, close } = await serve(folder);
    onTestFinished(close);
    const preferences = proxyPreferences(port);
    const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
    mkdirSync(join(folder, 'profile'));
    write('profile/user.js', lines.join('\n'));
    const args = ['--headless', '--no-remote', '--profile', join(folder, 'profile'), `${origin}/unbundled.html`];
    const process = spawn(await firefox(), args, { stdio: 'ignore' });
    const exit = once(process, 'exit');
    onTestFinished(() => (process.kill(), exit));
    expect(await Promise.race([outcome, exit])).toBe(IN_PAGE_AND_WORKER);
  });
});

describe('in Cloudflare Workers', () => {
  /** The answer of edge.js, bundled as Wrangler does it: each .wasm file becomes a module that the host compiles. */
  async function answer(condition, compatibilityDate) {
    const compiled = new Map();
    const collect = async ({ path, ...importer }, resolve) => {
      const [file] = path.split('?');
      if (importer.pluginData) return undefined;
      const { resolveDir, kind } = importer;
      compiled.set(basename(file), (await resolve(file, { resolveDir, kind, pluginData: true })).path);
      return { path: `./${basename(file)}`, external: true };
    };
    const { outputFiles } = await build({
      entryPoints: [join(folder, 'edge.js')],
      bundle: true,
      write: false,
      format: 'esm',
      conditions: [condition, 'worker', 'browser'],
      plugins: [
        {
          name: 'wasm',
          setup: ({ onResolve, resolve }) => onResolve({ filter: /\.wasm/ }, (args) => collect(args, resolve)),
        },
      ],
    });
    expect([...compiled.keys()].sort()).toEqual(['bayeskit.wasm', 'splitter.wasm']);
    expect(outputFiles[0].text).not.toMatch(/deflated: ?["']/);
    const { Miniflare } = createRequire(join(hosts, 'package.json'))('miniflare');
    const worker = new Miniflare({
      host: '127.0.0.1',
      // Otherwise it fetches sample request data from Cloudflare.
      cf: false,
      compatibilityDate,
      modulesRoot: folder,
      modules: [
        { type: 'ESModule', path: join(folder, 'edge.js'), contents: outputFiles[0].text },
        ...Array.from(compiled, ([name, file]) => ({
          type: 'CompiledWasm',
          path: join(folder, name),
          contents: readFileSync(file),
        })),
      ],
    });
    onTestFinished(() => worker.dispose());
    return (await worker.dispatchFetch('http://127.0.0.1/')).text();
  }

  test.each([
    ['today', 'workerd', '2025-09-01'],
    ['before they had FinalizationRegistry', 'workerd', '2024-01-01'],
    ["as built for Next.js's edge runtime", 'edge-light', '2024-01-01'],
  ])('%s', async (_, condition, date) => expect(await answer(condition, date)).toBe(EXPECTED));
});

describe('the tarball', () => {
  test('installs with no warning of a script or an engine', () =>
    expect(installWarnings).not.toMatch(/script|engine/i));

  test('passes publint', async () => {
    expect(await tool('publint', '--strict', '--level=warning', tarball)).toContain('All good');
  });

  test('passes attw', async () => {
    expect(await tool('attw', '--no-definitely-typed', tarball)).toContain('No problems found');
  });

  test.each([
    ['an ES module', 'use.mts', 'nodenext'],
    ['CommonJS', 'use.cts', 'nodenext'],
    ['a bundler', 'use.ts', 'preserve'],
  ])('has strict types for %s', async (_, file, module) => {
    cpSync(join(folder, 'types.txt'), join(folder, file));
    expect(await tool('tsc', '--strict', '--noEmit', '--target', 'es2022', '--module', module, file)).toBe('');
  });

  test('carries the notices of what is compiled into it', () => {
    const { dependencies } = JSON.parse(installed('package.json'));
    for (const name of ['Boost', 'fast_float', 'Emscripten', 'musl', 'LLVM', ...Object.keys(dependencies)]) {
      expect(installed('NOTICE.md')).toContain(name);
    }
  });

  test('has main entries that import nothing', () => {
    for (const entry of ['index', 'classifier', 'score']) {
      expect(installed(`dist/esm/${entry}.js`)).not.toMatch(/\b(import\(|from)"[@\w]/);
    }
  });
});
