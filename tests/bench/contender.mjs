// One contender on one workload, in a process of its own so that its memory and its JIT state are its own. Prints JSON.
import { readFileSync } from 'node:fs';
import { runOurs, timeAll } from './ours.mjs';
import { WORKLOADS } from './workloads.mjs';

const [name, contender, referenceFile] = process.argv.slice(2);
const outcome =
  contender === 'bayeskit'
    ? await runOurs(name, new Float64Array(new Uint8Array(readFileSync(referenceFile)).buffer))
    : {
        times: await timeAll(
          await (await import('./peers/javascript.mjs')).PEERS[name][contender](WORKLOADS[name].data()),
        ),
      };
console.log(JSON.stringify({ ...outcome, peakKilobytes: process.resourceUsage().maxRSS }));
