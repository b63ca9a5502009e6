// Formatters, linters and the type check.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { digest, toolchain } from './setup.mjs';
import { ToolError, announce, cache, root, run, runLocal } from './shell.mjs';

/** @param {string[]} patterns */
function projectFiles(...patterns) {
  const listing = execFileSync('git', ['ls-files', '-co', '--exclude-standard', ...patterns], { cwd: root });
  return String(listing)
    .split('\n')
    .filter((file) => file && existsSync(join(root, file)));
}

/** @param {{ write: boolean }} options */
export async function format({ write }) {
  announce(write ? 'Formatting' : 'Checking the format');
  const { env } = await toolchain();
  await run('clang-format', [...(write ? ['-i'] : ['-n', '--Werror']), ...projectFiles('*.cpp', '*.hpp')], { env });
  await runLocal('prettier', [write ? '--write' : '--check', '--cache', '--log-level=warn', '.']);
}

/**
 * A source file and every project header that it reaches, by path.
 * @param {string} file
 * @param {Map<string, string>} [found]
 */
function withHeaders(file, found = new Map()) {
  if (found.has(file)) return found;
  const text = readFileSync(join(root, file), 'utf8');
  found.set(file, text);
  for (const [, name = ''] of text.matchAll(/^#include "(.+)"/gm)) {
    const header = [join(dirname(file), name), join('src', name), join('bindings', name)].find((path) =>
      existsSync(join(root, path)),
    );
    if (header) withHeaders(header, found);
  }
  return found;
}

/**
 * clang-tidy is slow, so a file that passed is skipped until it, a header of it or the settings change.
 * @param {string[]} folders limits the run to files under these
 */
export async function tidy(folders) {
  announce('Running clang-tidy');
  const { prefix, env } = await toolchain();
  const passed = join(cache, 'tidy');
  mkdirSync(passed, { recursive: true });
  const sysroot = String(execFileSync('em-config', ['CACHE'], { env })).trim() + '/sysroot';
  const wasmFlags = [
    '--no-default-config',
    '--target=wasm32-unknown-emscripten',
    `--sysroot=${sysroot}`,
    '-msimd128',
    `-isystem${sysroot}/include/compat`,
  ];
  const settings =
    prefix +
    projectFiles('*.clang-tidy')
      .map((file) => readFileSync(join(root, file), 'utf8'))
      .join();
  const queue = projectFiles('*.cpp').filter(
    (file) => folders.length === 0 || folders.some((folder) => file.startsWith(folder)),
  );
  /** @type {string[]} */
  const failed = [];
  const work = async () => {
    for (let file = queue.pop(); file; file = queue.pop()) {
      const stamp = join(passed, digest(settings + [...withHeaders(file)].join()));
      if (existsSync(stamp)) continue;
      const flags = [
        '-std=c++23',
        '-Isrc',
        '-Ibindings',
        ...(file.startsWith('bindings/')
          ? [...wasmFlags, '-isystembuild/native/include']
          : [`-isystem${prefix}/include`]),
      ];
      try {
        await run('clang-tidy', ['--quiet', file, '--', '-fno-caret-diagnostics', ...flags], { env });
        writeFileSync(stamp, '');
      } catch {
        failed.push(file);
      }
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) throw new ToolError(`clang-tidy found problems in ${failed.join(', ')}`);
}

/** @param {string[]} paths limits ESLint to these */
export async function eslint(paths) {
  announce('Running ESLint');
  await runLocal('eslint', ['--max-warnings=0', ...paths]);
}

export async function typeCheck() {
  announce('Checking types');
  for (const project of projectFiles('*/tsconfig.json').filter((file) => !file.startsWith('tests/'))) {
    await runLocal('tsc', ['-p', project]);
  }
}
