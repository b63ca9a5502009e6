// npm run bench [-- part …], where a part is a workload's name or one of PARTS. With --write, the tables also replace
// those of docs/performance.md.
// npm run bench -- accuracy <folder> [--no-peers] scores models on a folder of tables.
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { installDependencies } from '../../tools/setup.mjs';
import { printed } from './measure.mjs';
import { WORKLOADS } from './workloads.mjs';

const PARTS = ['footprint', 'saving', 'corners', 'shards', 'wide'];
const PAGE = new URL('../../docs/performance.md', import.meta.url);

const options = { write: { type: 'boolean' }, 'no-peers': { type: 'boolean' } };
const { values, positionals: asked } = parseArgs({ options, allowPositionals: true });

async function timeParts() {
  const known = [...Object.keys(WORKLOADS), ...PARTS];
  if (!asked.every((part) => known.includes(part))) throw new Error(`The parts are ${known.join(', ')}.`);
  const isWanted = (part) => asked.length === 0 || asked.includes(part);
  const workloads = Object.keys(WORKLOADS).filter(isWanted);
  if (values.write && workloads.length > 0 && workloads.length < Object.keys(WORKLOADS).length)
    throw new Error('The workloads share their tables, so --write takes all of them or none.');
  if (workloads.length > 0) {
    await installDependencies(fileURLToPath(new URL('peers', import.meta.url)));
    await (await import('./headline.mjs')).headline(workloads);
  }
  for (const part of PARTS.filter(isWanted)) await (await import(`./${part}.mjs`))[part]();
}

if (asked[0] === 'accuracy') await (await import('./accuracy.mjs')).accuracy([asked[1], ...process.argv.slice(2)]);
else await timeParts();

printed.machine = `Measured on ${cpus().length} cores of ${cpus()[0].model.trim()}, with Node ${process.versions.node}.`;
console.log(`\n${printed.machine}`);
if (values.write) {
  const section = /(<!-- bench: (\w+) -->\n).*?(<!-- end -->)/gs;
  const renewed = (old, start, name, end) => (name in printed ? `${start}\n${printed[name]}\n\n${end}` : old);
  writeFileSync(PAGE, readFileSync(PAGE, 'utf8').replace(section, renewed));
}
