import { type ReadOptions, readTable, tableCells } from 'bayeskit/table';
import { expose } from 'comlink';
import { keepErrorDetails } from '../shared/failure';
import { withinLimits } from './sheet';

/** Few enough for the page to take in between two frames. */
const CELLS_A_BATCH = 40_000;

/** Gives `null` for a table past the grid's limits. */
async function read(source: string | Blob, options: ReadOptions, take: (rows: string[][], done: number) => unknown) {
  const tooLarge = new AbortController();
  try {
    const table = await readTable(source, {
      ...options,
      signal: tooLarge.signal,
      onProgress({ rows, fraction }) {
        if (!withinLimits(rows, 1)) tooLarge.abort();
        take([], (fraction ?? 0) / 2);
      },
    });
    const { names, notes, sheets, rowCount } = table;
    if (!withinLimits(rowCount, names.length)) return null;
    const batch = Math.ceil(CELLS_A_BATCH / names.length);
    for (let row = 0; row < rowCount; row += batch) {
      await take(tableCells(table, row, row + batch), (1 + row / rowCount) / 2);
    }
    return { names, notes, sheets };
  } catch (error) {
    if (tooLarge.signal.aborted) return null;
    throw error;
  }
}

const api = { read };
export type Reader = typeof api;

keepErrorDetails();
expose(api);
