// The recipe of docs/performance.md: each worker reads and fits a file of its own, and the models are merged.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker, isMainThread, parentPort, workerData } from 'node:worker_threads';
import { load } from 'bayeskit';
import { readTable } from 'bayeskit/table';
import { csv, times } from './data.mjs';
import { duration, measure, printTable } from './measure.mjs';

const bayes = await load();

async function fitFiles(files, options) {
  const model = bayes.fit([], options);
  for (const file of files) model.update(await readTable(readFileSync(file)));
  return model;
}

if (!isMainThread) parentPort.postMessage((await fitFiles(workerData.files, workerData.options)).toJSON());

export async function shards() {
  const folder = mkdtempSync(join(tmpdir(), 'bayeskit-shards-'));
  const workers = availableParallelism();
  const bytes = csv();
  writeFileSync(join(folder, 'shard.csv'), bytes);
  const filesOfWorker = times(8, () => join(folder, 'shard.csv'));
  const options = { target: 'label', columns: bayes.fit(await readTable(bytes), { target: 'label' }).columns };
  const inWorkers = async () => {
    const replies = times(workers, () =>
      once(new Worker(new URL(import.meta.url), { workerData: { files: filesOfWorker, options } }), 'message'),
    );
    return (await Promise.all(replies)).reduce((model, [saved]) => model.merge(saved), bayes.fit([], options));
  };
  const alone = await measure(() => fitFiles(times(workers, () => filesOfWorker).flat(), options), { least: 3 });
  const together = await measure(inWorkers, { least: 3 });
  rmSync(folder, { recursive: true });
  printTable(
    'shards',
    ['CSV', 'One thread', `${workers} workers, start-up and merge included`, 'Faster by'],
    [
      [
        `${Math.round((8 * workers * bytes.length) / 1e6)} MB`,
        duration(alone),
        duration(together),
        `${(alone / together).toFixed(1)}×`,
      ],
    ],
  );
}
