// The worker's copy of the table, and the model made from it.
import type { ClassifierApi, Model, SavedModel } from 'bayeskit';
import type { Setup } from './setup';

export type Description = Omit<Setup, 'sheet'> & { columns: { id: number; name: string }[] };

let cellsById = new Map<number, readonly string[]>();
let description: Description;
let fitted: { model: Model; statistics: string; settings: string } | undefined;

/** The entry of bayeskit that this worker loaded. */
export let entry: ClassifierApi;

export function start(loaded: ClassifierApi): void {
  entry = loaded;
}

function discardModel(): void {
  fitted?.model.dispose();
  fitted = undefined;
}

export function setCells(id: number, cells: readonly string[]): void {
  cellsById.set(id, cells);
  discardModel();
}

export function setSetup(next: Description): void {
  description = next;
  cellsById = new Map(next.columns.map(({ id }) => [id, cellsById.get(id)!]));
}

export const setup = (): Description => description;

export const table = () => Object.fromEntries(description.columns.map(({ id, name }) => [name, cellsById.get(id)!]));

/** Everything that `fit` is told. */
export const fitOptions = () => ({ ...description.options, ...description.settings, language: description.language });

/** Fitted again only when the statistics would differ, so a slider costs nothing however long the table is. */
export function model(): Model {
  const { columns, options, language, settings: chosen } = description;
  const saved = description.tuned ?? description.saved;
  const statistics = JSON.stringify([columns, options, saved, language]);
  const settings = JSON.stringify(chosen);
  if (fitted?.statistics !== statistics) {
    discardModel();
    const made =
      saved === null ? entry.fit(table(), fitOptions()) : entry.restore(JSON.parse(saved) as SavedModel, { language });
    fitted = { model: made, statistics, settings };
  } else if (fitted.settings !== settings && saved === null) {
    fitted.model.configure({ classAlpha: 0, classPrior: null, ...chosen });
    fitted.settings = settings;
  }
  return fitted.model;
}

/** Uses a model made for one question, and frees it. */
export function withModel<Result>(made: Model, use: (made: Model) => Result): Result {
  try {
    return use(made);
  } finally {
    made.dispose();
  }
}
