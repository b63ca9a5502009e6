import type { ReadOptions } from 'bayeskit/table';
import { proxy } from 'comlink';
import { Background, wasCancelled } from '../shared/background';
import type { Failure } from '../shared/failure';
import { language } from '../shared/language';
import { aboutReading } from '../shared/wording';
import type { Reader } from './reader.worker';
import type { Sheet } from './sheet';
import { t } from './strings';

const reader = new Background<Reader>(
  () => new Worker(new URL('./reader.worker.ts', import.meta.url), { type: 'module' }),
);

export const TABLE_FILES = '.csv,.tsv,.txt,.md,.json,.jsonl,.xlsx,.arff,.tex,.data,.dat';

/** Reads pasted text or a file in a worker, through `readTable`. */
export async function readSheet(source: string | Blob, options: ReadOptions = {}, onProgress?: (done: number) => void) {
  const columns: string[][] = [];
  const take = proxy((rows: string[][], done: number) => {
    for (const row of rows) row.forEach((cell, at) => (columns[at] ??= []).push(cell));
    onProgress?.(done);
  });
  const found = await reader
    .run((api) => api.read(source, { ...options, language: language.peek() }, take))
    .catch((error: Failure) => {
      throw wasCancelled(error) ? error : Object.assign(error, { message: aboutReading(error).message });
    });
  if (!found) throw new Error(t.tooLarge);
  const { names, notes, sheets } = found;
  const sheet: Sheet = names.map((name, id) => ({ id, name, cells: columns[id] ?? [] }));
  return { sheet, sheets, notes: notes.map(aboutReading) };
}

/** Makes every `readSheet` in progress reject with an error that `wasCancelled` knows. */
export const cancelReading = (): void => reader.cancel();
