// Runs the libFuzzer targets in tests/fuzz.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildNative } from './cmake.mjs';
import { ToolError, announce, root, run } from './shell.mjs';

const sources = join(root, 'tests/fuzz');

/**
 * Runs each target for ten minutes, starting from the lines of its .seeds file and from what earlier runs kept.
 * @param {string[]} args names of targets, and libFuzzer's own flags, such as -max_total_time=60
 */
export async function fuzz(args) {
  const all = readdirSync(sources).flatMap((file) => /^(.+)_fuzz\.cpp$/.exec(file)?.[1] ?? []);
  const flags = args.filter((arg) => arg.startsWith('-'));
  const chosen = args.filter((arg) => !arg.startsWith('-'));
  if (!chosen.every((name) => all.includes(name))) throw new ToolError(`The targets are ${all.join(', ')}.`);
  const folder = await buildNative('fuzz', ['-DBAYESKIT_FUZZ=ON']);
  for (const name of chosen.length > 0 ? chosen : all) {
    announce(`Fuzzing ${name}`);
    const corpus = join(folder, 'corpus', name);
    mkdirSync(corpus, { recursive: true });
    const seeds = readFileSync(join(sources, `${name}.seeds`), 'utf8').split('\n');
    seeds.forEach((seed, index) => writeFileSync(join(corpus, `seed-${String(index)}`), seed));
    const defaults = [
      '-max_total_time=600',
      '-timeout=25',
      '-print_funcs=0',
      '-print_final_stats=1',
      `-artifact_prefix=${corpus}-`,
    ];
    await run(join(folder, `${name}_fuzz`), [...defaults, ...flags, corpus]);
  }
}
