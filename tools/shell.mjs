// Running programs, and the folders that every script shares.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Holds what is large and the same for every clone. */
export const cache =
  process.env.BAYESKIT_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'bayeskit');

/** A failure whose message says all there is to say, so it is printed without a stack. */
export class ToolError extends Error {}

/**
 * Progress goes to stderr, because `npm pack` prints its result on stdout.
 * @param {string} text
 */
export function announce(text) {
  console.error(`\n▸ ${text}`);
}

/**
 * The first of these programs that is on PATH.
 * @param {...string} names
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<void>}
 */
export function run(program, args, options = {}) {
  return new Promise((resolve, reject) => {
    spawn(program, args, { cwd: root, stdio: ['ignore', 2, 2], ...options })
      .on('error', reject)
      .on('exit', (code) => {
        if (code === 0) resolve();
        else reject(new ToolError(`Failed: ${[program, ...args].join(' ').slice(0, 300)}`));
      });
  });
}

/**
 * Runs a program from node_modules, with its output on stdout.
 * @param {string} name
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function runLocal(name, args, env = {}) {
  return run(join(root, 'node_modules/.bin', name), args, { stdio: 'inherit', env: { ...process.env, ...env } });
}
