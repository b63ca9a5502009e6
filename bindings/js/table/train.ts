// Training on a file too large to hold.
import type { FitOptions } from '../classifier/options.js';
import type { Note } from '../common.js';
import { BayesError, typeName, wrongType } from '../error.js';
import { inLanguageOf } from '../language.js';
import { sizeOf } from './input.js';
import { checkOptions } from './options.js';
import { withChunks } from './parsed.js';
import { readChunks } from './read.js';
import { Sample } from './sample.js';
import type { ParsedTable, ProgressOptions, ReadOptions, TableInput } from './types.js';

export interface FitFileOptions extends FitOptions, ProgressOptions {
  /** The options of `readTable`. */
  read?: Omit<ReadOptions, keyof ProgressOptions>;
}

interface Trainable {
  update(table: ParsedTable): unknown;
  dispose?(): void;
}

// The share of the time that the first pass takes.
const SAMPLING_SHARE = 0.35;

/** Puts what was decided about the file before the model's own notes, which go on following its data. */
function withNotes<Model extends object>(model: Model, notes: readonly Note[]): Model {
  const own = () => Reflect.get(Object.getPrototypeOf(model) as object, 'notes', model) as Note[] | undefined;
  return notes.length === 0
    ? model
    : Object.defineProperty(model, 'notes', { get: () => [...notes, ...(own() ?? [])] });
}

function checkArguments(bayes: { fit: unknown }, input: TableInput, options: FitFileOptions): void {
  if (typeof bayes?.fit !== 'function')
    throw wrongType('bayes', ['the awaited result of load', ' await load() 的结果'], bayes);
  if (typeName(options) !== 'Object') throw wrongType('options', ['an object', '对象'], options);
  if (sizeOf(input) === undefined) {
    throw new BayesError('invalid-type', [
      `fitFile reads its input twice, so it takes text, bytes, a File or a Blob, but this is ${typeName(input)}. In Node, pass await fs.openAsBlob(path). For a stream, use readChunks and update.`,
      `fitFile 要读两遍输入，因此只接受文本、字节、File 或 Blob，而这是 ${typeName(input)}。在 Node 中请传入 await fs.openAsBlob(path)；对于流，请用 readChunks 和 update。`,
    ]);
  }
  checkOptions(options.read);
  checkOptions({ onProgress: options.onProgress });
}

/**
 * Fits a model to a file of any size, in memory that does not grow with its rows. The file is read twice: first for a
 * sample of all of it, from which the families are inferred, so that a sorted file misleads nothing.
 *
 * @example
 * const model = await fitFile(bayes, await fs.openAsBlob('big.csv'), { target: 'label', signal, onProgress });
 */
export async function fitFile<Model extends Trainable>(
  bayes: { fit(table: ParsedTable, options: FitOptions): Model },
  input: string | ArrayBuffer | ArrayBufferView | Blob,
  options: FitFileOptions,
): Promise<Model> {
  inLanguageOf(options, () => checkArguments(bayes, input as TableInput, options));
  const { read, onProgress, signal, ...fitOptions } = options;
  const pass = (from: number, to: number, more?: ReadOptions) =>
    readChunks(input, {
      language: fitOptions.language,
      ...read,
      ...more,
      signal,
      onProgress: ({ rows, fraction }) =>
        onProgress?.({ rows: from === 0 ? 0 : rows, fraction: to - (to - from) * (1 - (fraction ?? 0)) }),
    });

  const sample = new Sample();
  let last!: ParsedTable;
  for await (last of pass(0, SAMPLING_SHARE)) sample.add(last);
  const model = bayes.fit(withChunks(last, sample.chunks), fitOptions);
  try {
    for await (const part of pass(SAMPLING_SHARE, 1, { encoding: last.detected.encoding })) {
      const rest = part.chunks.map((chunk) => sample.restOf(chunk));
      const table = withChunks(last, rest);
      if (table.rowCount > 0) model.update(table);
    }
    return withNotes(model, last.notes);
  } catch (error) {
    model.dispose?.();
    throw error;
  }
}
