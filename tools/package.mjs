// Turns the WebAssembly modules and the TypeScript wrapper into dist/.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { buildWasm } from './cmake.mjs';
import { digest, toolchain } from './setup.mjs';
import { announce, root, run } from './shell.mjs';

const MODULES = ['bayeskit', 'classifier', 'score'];
/** The hosts that may not compile bytes, by export condition, with how each one's bundler imports a compiled module. */
const EDGE_HOSTS = { workerd: '.wasm', 'edge-light': '.wasm?module' };
/** @param {string} name */
const entry = (name) => join(root, 'bindings/js', `${name}.ts`);
const dist = join(root, 'dist');

/**
 * Drops the names of a module's functions, after sorting by them: functions that are alike then compress together.
 * @param {string} linked
 * @param {string} stripped
 */
function strip(linked, stripped) {
  const features = ['bulk-memory', 'exception-handling', 'nontrapping-float-to-int', 'reference-types', 'simd'];
  const passes = ['--reorder-functions-by-name', '--optimize-level=2', '--shrink-level=2'];
  const args = [linked, '-o', stripped, ...passes, ...features.map((name) => `--enable-${name}`)];
  return run(join(root, 'node_modules/.bin/wasm-opt'), args);
}

/**
 * A module whose default export is the WebAssembly's bytes, since bundlers lose a separate file. They are deflated first,
 * because a server's gzip does a quarter worse on base64 than on the bytes themselves. pigz's level 11 is Zopfli, which
 * beats zlib by 5%.
 * @param {string} name
 * @param {boolean} quick
 */
async function inlined(name, quick) {
  const wasm = readFileSync(join(dist, `${name}.wasm`));
  const { env } = await toolchain();
  const deflated = execFileSync('pigz', [quick ? '-1' : '-11', '--zlib'], {
    input: wasm,
    env,
    encoding: 'base64',
    maxBuffer: Infinity,
  });
  return `export default { size: ${String(wasm.length)}, deflated: '${deflated}' };`;
}

/**
 * A module whose default export is Emscripten's glue with the WebAssembly.
 * @param {string} folder
 * @param {string} name
 */
async function glued(folder, name) {
  const glue = readFileSync(join(folder, `${name}.js`), 'utf8');
  // Only the glue's names are shortened, since the wrapper's show in stack traces.
  const { transform } = await import('esbuild');
  const { code } = await transform(glue.slice(0, glue.lastIndexOf('if (typeof exports')), { minify: true });
  return `import wasmCode from '#wasm/${name}';\n${code}\nexport default { instantiate, code: wasmCode };`;
}

/**
 * Resolves `#<folder>/<name>` to the text that `contents` gives, which is made once for all the bundles.
 * @param {string} folder
 * @param {(name: string) => string | Promise<string>} contents
 * @returns {import('esbuild').Plugin}
 */
function generated(folder, contents) {
  /** @type {Record<string, string | Promise<string>>} */
  const made = {};
  return {
    name: folder,
    setup(build) {
      build.onResolve({ filter: new RegExp(`^#${folder}/`) }, ({ path }) => ({
        path: basename(path),
        namespace: folder,
      }));
      build.onLoad({ filter: /./, namespace: folder }, async ({ path }) => ({
        contents: await (made[path] ??= contents(path)),
      }));
    },
  };
}

/**
 * @param {string} modules the folder of the linked WebAssembly
 * @param {boolean} quick
 */
async function bundle(modules, quick) {
  const { build } = await import('esbuild');
  const glue = generated('core', (name) => glued(modules, name));
  /** @type {import('esbuild').BuildOptions} */
  const shared = {
    entryPoints: ['index', 'classifier', 'score', 'table'].map(entry),
    bundle: true,
    // The oldest that the manual names. tsconfig.json's `lib` holds the built-in functions to the same.
    target: ['chrome110', 'firefox115', 'safari16.4', 'node20.19'],
    charset: 'utf8',
    minifyWhitespace: true,
    minifySyntax: true,
    plugins: [glue, generated('wasm', (name) => inlined(name, quick))],
  };
  await build({ ...shared, outdir: join(dist, 'esm'), format: 'esm', packages: 'external', external: ['#decoder'] });
  for (const [host, suffix] of Object.entries(EDGE_HOSTS)) {
    await build({
      ...shared,
      outdir: join(dist, host),
      format: 'esm',
      packages: 'external',
      external: ['#decoder', `*${suffix}`],
      plugins: [glue, generated('wasm', (name) => `export { default } from '../${name}${suffix}';`)],
    });
  }
  // Next.js looks up `bayeskit/score.wasm?module` with its query, which a target of `exports` may not have.
  for (const name of MODULES)
    writeFileSync(join(dist, `edge-light/${name}.wasm.js`), `export { default } from '../${name}.wasm?module';\n`);
  // Jest has no ES modules, so a lazy import() becomes require(), and the one dependency without CommonJS is built in.
  await build({
    ...shared,
    outdir: join(dist, 'cjs'),
    format: 'cjs',
    platform: 'node',
    external: ['fflate', 'jschardet', 'papaparse', 'read-excel-file'],
    supported: { 'dynamic-import': false },
  });
  // A page without a bundler cannot resolve dependencies, so it gets them as chunks that load on demand.
  await build({
    ...shared,
    entryPoints: [entry('table')],
    outdir: join(dist, 'browser'),
    format: 'esm',
    splitting: true,
    minifyIdentifiers: true,
  });
}

/** @param {string[]} folders */
function fingerprint(folders) {
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  );
  return digest(files.map((file) => `${file} ${String(statSync(file).mtimeMs)}`).join());
}

/** @param {{ quick: boolean }} options */
export async function buildPackage({ quick }) {
  const modules = join(await buildWasm({ quick }), 'modules');
  const stamp = join(root, 'build/package.txt');
  const inputs = fingerprint([modules, join(root, 'bindings/js'), join(root, 'tools')]);
  if (existsSync(dist) && existsSync(stamp) && readFileSync(stamp, 'utf8') === inputs) return;

  announce('Bundling the package');
  rmSync(stamp, { force: true });
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  await Promise.all(
    [...MODULES, 'splitter'].map((name) =>
      (quick ? cp : strip)(join(modules, `${name}.wasm`), join(dist, `${name}.wasm`)),
    ),
  );
  await bundle(modules, quick);
  writeFileSync(join(dist, 'cjs/package.json'), '{ "type": "commonjs", "sideEffects": false }\n');

  // The type check is a step of its own, so declarations are only emitted here.
  const declarations = join(root, 'build/types');
  rmSync(declarations, { recursive: true, force: true });
  await run(join(root, 'node_modules/.bin/tsc'), [
    '-p',
    'bindings/js',
    '--noCheck',
    '--noEmit',
    'false',
    '--outDir',
    declarations,
  ]);
  for (const format of ['esm', 'cjs']) cpSync(declarations, join(dist, format), { recursive: true });
  writeFileSync(stamp, inputs);
}
