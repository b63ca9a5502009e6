// What the package costs before its first call.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { duration, median, printTable } from './measure.mjs';

export function footprint() {
  const rows = [
    ['bayeskit/score', 65],
    ['bayeskit/classifier', 170],
    ['bayeskit', 480],
  ].map(([entry, budget]) => {
    const kilobytes = gzipSync(readFileSync(new URL(import.meta.resolve(entry))), { level: 9 }).length / 1000;
    const script = `const { load } = await import('${entry}'); const start = performance.now(); await load(); console.log(performance.now() - start);`;
    const loads = Array.from({ length: 9 }, () =>
      Number(execFileSync(process.execPath, ['--input-type=module', '-e', script])),
    );
    return [
      `\`${entry}\``,
      `${kilobytes.toFixed(0)} kB${kilobytes <= budget ? '' : ' **over**'}`,
      `${budget} kB`,
      duration(median(loads)),
    ];
  });
  printTable('footprint', ['Entry', 'Gzipped', 'Budget', '`load()` in a new process (at most 30 ms)'], rows);
}
