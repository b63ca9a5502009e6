// Opening a pasted table, a file or a saved model as a new piece of work.
import { signal } from '@preact/signals';
import type { Note } from 'bayeskit';
import type { ReadOptions } from 'bayeskit/table';
import { readSheet } from '../grid/read';
import { type Sheet, type SheetColumn, sheetOf } from '../grid/sheet';
import { wasCancelled } from '../shared/background';
import type { Failure } from '../shared/failure';
import { language, strings } from '../shared/language';
import { messageOf } from '../shared/toast';
import { heavyEngine } from './engine/client';
import { newState } from './state';
import { work } from './work';

const t = strings({
  pasted: [(name: string) => `Pasted table: ${name}`, (name: string) => `粘贴的表格：${name}`],
  notModel: ['This is not a saved model, or it was cut short.', '这不是已保存的模型，或文件不完整。'],
});

export interface Draft {
  source: string | File;
  options: ReadOptions;
  error?: string;
  /** The file is in an older encoding, which the visitor may pick. */
  offersEncodings?: boolean;
  sheets?: readonly string[];
}

/** What the import dialog is showing. Input that could not be read lands here, so it is never lost. */
export const draft = signal<Draft | null>(null);
/** How much of the input has been read, from 0 to 1. */
export const reading = signal<number | null>(null);
/** The latest import, and the count of `work.opened` that it became. */
export const imported = signal<(Draft & { notes: readonly Note[]; piece: number }) | null>(null);

const CLASS_NAME = /^(class|label|target|species|type|outcome|y|类别|标签|分类|类)$/i;

/** A first choice, shown above the table. A class has few values, which repeat, and is often named as one. */
function likelyTarget(sheet: Sheet): SheetColumn {
  const ranked = sheet.map((column) => {
    const sample = column.cells.slice(0, 1000);
    const values = new Set(sample).size;
    const isNamed = CLASS_NAME.test(column.name);
    const repeats = values <= Math.max(2, Math.min(30, isNamed ? sample.length - 1 : sample.length / 2));
    return { column, values, isNamed, repeats, letters: sample.join('').length };
  });
  const likeliest =
    ranked.findLast(({ repeats, isNamed }) => repeats && isNamed) ??
    ranked.findLast(({ repeats, values }) => repeats && values > 1) ??
    ranked.findLast(({ isNamed, values }) => isNamed && values <= 30) ??
    ranked.toReversed().toSorted((a, b) => a.values - b.values || a.letters - b.letters)[0];
  return likeliest.column;
}

/** A row's cells by column id. */
export const rowAsQuery = (sheet: Sheet, row: number): Record<string, string> =>
  Object.fromEntries(sheet.map(({ id, cells }) => [id, cells[row] ?? '']));

export const isAboutEncoding = (error: unknown): boolean =>
  (error as Failure | undefined)?.details?.option === 'encoding';

export async function importTable(source: string | File, options: ReadOptions = {}): Promise<void> {
  reading.value = 0;
  try {
    const { sheet, notes, sheets } = await readSheet(source, options, (done) => (reading.value = done));
    const target = likelyTarget(sheet);
    const state = newState(sheet, { target: target.id, query: rowAsQuery(sheet, 0) });
    work.open(state, typeof source === 'string' ? t.pasted(target.name) : source.name);
    const offersEncodings = !!options.encoding || notes.some(({ code }) => code === 'guessed-encoding');
    imported.value = { source, options, sheets, offersEncodings, notes, piece: work.opened.peek() };
    draft.value = null;
  } catch (error) {
    if (wasCancelled(error)) return;
    const offersEncodings = isAboutEncoding(error);
    // The previews say all that this error does.
    const isUnsure = (error as Failure).code === 'ambiguous-encoding';
    draft.value = { ...draft.peek(), source, options, offersEncodings, error: isUnsure ? undefined : messageOf(error) };
  } finally {
    reading.value = null;
  }
}

/** The model's columns become an empty table, which gives the query its fields. */
export async function importModel(file: File): Promise<void> {
  const model = await file.text();
  const names = await heavyEngine.ask('columnsOfSaved', model, language.peek()).catch((error: Failure) => {
    throw error.name === 'SyntaxError' || error.code === 'not-a-model' ? new Error(t.notModel) : error;
  });
  work.open(newState(sheetOf(names, []), { model, target: -1 }), file.name);
}

export async function importFile(file: File): Promise<void> {
  const isModel = /"format"\s*:\s*"bayeskit-model"/.test(await file.slice(0, 1000).text());
  return isModel ? importModel(file) : importTable(file);
}
