// Measures how much of src the Catch2 tests run.
import { execFileSync } from 'node:child_process';
import { dirname, join, relative } from 'node:path';
import { buildNative } from './cmake.mjs';
import { toolchain } from './setup.mjs';
import { ToolError, announce, root, run } from './shell.mjs';

const LEAST_PERCENT = 85;

/** @typedef {{ count: number, covered: number }} Lines */
/** @typedef {{ files: { filename: string, summary: { lines: Lines } }[], totals: { lines: Lines } }} Report */

/** @param {Lines} lines */
const percentOf = ({ count, covered }) => Math.floor((1000 * covered) / count) / 10;

/**
 * Prints the share of lines by folder, and fails if the whole is too low.
 * @param {string[]} files sources to print, with how often each line ran
 */
export async function coverage(files) {
  announce("Measuring the core tests' coverage");
  const { prefix } = await toolchain();
  const folder = await buildNative('coverage', ['-DCMAKE_CXX_FLAGS=-fprofile-instr-generate -fcoverage-mapping']);
  const [tests, raw, merged] = [join(folder, 'core_tests'), join(folder, 'raw.prof'), join(folder, 'merged.prof')];
  await run(tests, [], { env: { ...process.env, LLVM_PROFILE_FILE: raw } });
  await run(join(prefix, 'bin/llvm-profdata'), ['merge', '-sparse', raw, '-o', merged]);
  const llvmCov = join(prefix, 'bin/llvm-cov');
  const profile = [tests, `-instr-profile=${merged}`];
  if (files.length > 0) return run(llvmCov, ['show', ...profile, ...files], { stdio: 'inherit' });

  const json = execFileSync(llvmCov, ['export', '-summary-only', ...profile, join(root, 'src')], { encoding: 'utf8' });
  const [report] = /** @type {{ data: [Report] }} */ (JSON.parse(json)).data;
  /** @type {Record<string, Lines>} */
  const byFolder = {};
  for (const { filename, summary } of report.files) {
    const lines = (byFolder[dirname(relative(root, filename))] ??= { count: 0, covered: 0 });
    lines.count += summary.lines.count;
    lines.covered += summary.lines.covered;
  }
  const rows = Object.entries({ ...byFolder, all: report.totals.lines });
  console.table(Object.fromEntries(rows.map(([name, lines]) => [name, { lines: lines.count, '%': percentOf(lines) }])));
  if (percentOf(report.totals.lines) < LEAST_PERCENT)
    throw new ToolError(`The tests run less than ${String(LEAST_PERCENT)}% of the lines.`);
}
