// npm run bench [-- part …], where a part is a workload's name, `wide`, `shards` or `footprint`.
// npm run bench -- accuracy <folder> [--no-peers]
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { installDependencies } from '../../tools/setup.mjs';
import { WORKLOADS } from './workloads.mjs';

const parts = process.argv.slice(2);
const isWanted = (part) => parts.length === 0 || parts.includes(part);
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`);

if (parts[0] === 'accuracy') await (await import('./accuracy.mjs')).accuracy(parts.splice(1));

const workloads = Object.keys(WORKLOADS).filter(isWanted);
if (workloads.length > 0) {
  await installDependencies(fileURLToPath(new URL('peers', import.meta.url)));
  await (await import('./headline.mjs')).headline(workloads);
}
for (const part of ['footprint', 'shards', 'wide'].filter(isWanted)) await (await import(`./${part}.mjs`))[part]();
