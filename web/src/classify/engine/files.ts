// Models and tables, going into the worker and out of it.
import type { SavedModel } from 'bayeskit';
import type { ReadOptions } from 'bayeskit/table';
import type { Language } from '../../shared/language';
import { entry, model, setup, table, withModel } from './current';

const PREVIEW_ROWS = 50;

// Fetched when a table is first read or written.
const tables = () => import('bayeskit/table');

/** The saved model. With `keep` it is a copy pruned to so many words, with the share of rows on which it agrees. */
export function modelFile(keep?: number): { text: string; agreement?: number } {
  if (keep === undefined) return { text: JSON.stringify(model()) };
  return withModel(entry.restore(model().toJSON()), (copy) => {
    const text = JSON.stringify(copy.prune({ keep }));
    if (setup().saved !== null) return { text };
    const [whole, pruned] = [model(), copy].map((each) => each.predictAll(table()).labels);
    return { text, agreement: whole.filter((label, row) => label === pruned[row]).length / whole.length };
  });
}

/** Throws when the file is no model, or is damaged or newer. */
export function columnsOfSaved(json: string, language: Language): string[] {
  return withModel(entry.restore(JSON.parse(json) as SavedModel, { language }), ({ columns }) =>
    columns.filter(({ family }) => family !== 'joint').map(({ name }) => name),
  );
}

export async function tableFile(): Promise<string> {
  const names = setup().columns.map(({ name }) => name);
  const cells = table();
  const rows = cells[names[0]].map((_, row) => names.map((name) => cells[name][row]));
  return (await tables()).toCsv([names, ...rows]);
}

const read = async (source: string | File, options: ReadOptions) =>
  (await tables()).readTable(source, { ...options, language: setup().language });

/** Asked apart, since a sheet that cannot be predicted must leave the others to choose from. */
export const sheetsOf = async (file: File) => (await read(file, {})).sheets;

async function predict(source: string | File, options: ReadOptions) {
  const second = await read(source, options);
  return { second, predictions: model().predictAll(second) };
}

export async function predictionPreview(source: string | File, options: ReadOptions) {
  const { second, predictions } = await predict(source, options);
  const { classes } = model();
  const rows = (await tables()).tableCells(second, 0, PREVIEW_ROWS).map((cells, row) => {
    const label = predictions.labels[row];
    return { cells, label, probability: predictions.probabilities[row * classes.length + classes.indexOf(label!)] };
  });
  const { names, rowCount, notes } = second;
  return { names, rowCount, rows, notes: [...notes, ...predictions.notes] };
}

export async function predictionFile(source: string | File, options: ReadOptions): Promise<string> {
  const { second, predictions } = await predict(source, options);
  return (await tables()).predictionsToCsv(second, predictions, model().classes);
}
