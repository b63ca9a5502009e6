// The two CMake builds: WebAssembly for the package, and native for Catch2.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toolchain } from './setup.mjs';
import { announce, root, run } from './shell.mjs';

/**
 * Configures `build/<name>` when its settings are new, and builds it.
 * @param {string} name
 * @param {string[]} launcher
 * @param {string[]} settings
 */
async function build(name, launcher, settings) {
  const { prefix, env } = await toolchain();
  const folder = join(root, 'build', name);
  const [program = '', ...args] = [...launcher, '-G', 'Ninja', '-B', folder, ...settings];
  args.push(`-DBAYESKIT_HEADERS=${join(prefix, 'include')}`);
  const stamp = join(folder, 'settings.txt');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== args.join('\n')) {
    rmSync(folder, { recursive: true, force: true });
    await run(program, args, { env });
    writeFileSync(stamp, args.join('\n'));
  }
  await run('cmake', ['--build', folder, '--', '-k', '0'], {
    env,
  });
  return folder;
}

/** @param {{ quick: boolean }} options `quick` skips the optimising link, which takes a minute or two */
export function buildWasm({ quick }) {
  announce('Building the WebAssembly (the first build takes a few minutes, and its link is the slow part)');
  const settings = ['-DCMAKE_BUILD_TYPE=Release', `-DBAYESKIT_QUICK=${quick ? 'ON' : 'OFF'}`];
  return build(quick ? 'wasm-quick' : 'wasm', ['emcmake', 'cmake'], settings);
}

/**
 * @param {string} name
 * @param {string[]} settings
 */
export async function buildNative(name, settings) {
  const { prefix } = await toolchain();
  return build(name, ['cmake'], ['-DCMAKE_CXX_COMPILER=clang++', `-DCMAKE_PREFIX_PATH=${prefix}`, ...settings]);
}

/** @param {string[]} filters Catch2 test names or tags */
export async function testCore(filters) {
  announce('Testing the core under AddressSanitizer and UBSan');
  const folder = await buildNative('native', ['-DBAYESKIT_SANITIZE=ON']);
  await run(join(folder, 'core_tests'), filters, { stdio: 'inherit' });
  if (filters.length > 0 && !filters.includes('[convert]')) return;
  await run(join(folder, 'example'), []);
  announce('Comparing the TypeScript declarations with the field lists');
  await run(process.execPath, ['tests/types/check.mjs', join(folder, 'describe_types')]);
}
