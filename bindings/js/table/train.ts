// Training on a file too large to hold.
import type { FitOptions } from '../classifier/options.js';
import type { Note } from '../common.js';
import { BayesError, inLanguage, typeName, wrongType } from '../error.js';
import { asksForChinese } from '../language.js';
import { type Chunk, type Records, cellAt, spell, withChunks } from './chunk.js';
import { sizeOf } from './input.js';
import { checkOptions } from './options.js';
import { readChunks } from './read.js';
import type { ParsedTable, ProgressOptions, ReadOptions, TableInput } from './types.js';

export interface FitFileOptions extends FitOptions, ProgressOptions {
  /** The options of `readTable`. */
  read?: Omit<ReadOptions, keyof ProgressOptions>;
}

interface Trainable {
  update(table: ParsedTable): unknown;
  dispose?(): void;
}

const SAMPLE_ROWS = 8192;
const SAMPLE_CELLS = 500_000;
const SAMPLE_CHARACTERS = 8_000_000;
// The share of the time that the first pass takes.
const SAMPLING_SHARE = 0.35;

/** A number in [0, 1) for each row, spread evenly whatever period the file has. */
const lot = (row: number) => (Math.imul(row, 0x9e3779b1) >>> 0) / 2 ** 32;

// A slice of a string would keep its whole chunk alive.
const detached = (cell: unknown) => (typeof cell === 'string' ? (JSON.parse(JSON.stringify(cell)) as string) : cell);

/** The rows whose lot is below `share`, which halves whenever they grow too many. */
class Sample {
  share = 1;
  private kept: { lot: number; line: number; cells: unknown[]; size: number }[] = [];
  private size = 0;
  private seen = 0;

  add({ chunks, positions }: ParsedTable): void {
    const most = Math.min(SAMPLE_ROWS, Math.max(SAMPLE_CELLS / positions.length, 16));
    for (const chunk of chunks) {
      chunk.lines.forEach((line, row) => {
        const drawn = lot(this.seen++);
        if (drawn >= this.share) return;
        const length = 'rows' in chunk ? chunk.rows[row].length : chunk.stride - 1;
        const cells = Array.from({ length }, (_, position) => detached(cellAt(chunk, row, position)));
        const size = cells.reduce((sum: number, cell) => sum + spell(cell).length, 0);
        this.kept.push({ lot: drawn, line, cells, size });
        this.size += size;
        if (this.kept.length > most || (this.size > SAMPLE_CHARACTERS && this.kept.length > 16)) this.halve();
      });
    }
  }

  get records(): Records {
    return { rows: this.kept.map(({ cells }) => cells), lines: this.kept.map(({ line }) => line) };
  }

  private halve(): void {
    this.share /= 2;
    this.kept = this.kept.filter((row) => row.lot < this.share);
    this.size = this.kept.reduce((sum, row) => sum + row.size, 0);
  }
}

function withoutSample(chunk: Chunk, firstRow: number, share: number): Chunk {
  const isLeft = (_: unknown, row: number) => lot(firstRow + row) >= share;
  if ('rows' in chunk) return { rows: chunk.rows.filter(isLeft), lines: chunk.lines.filter(isLeft) };
  // The chunk is ours alone, so its rows close up in place.
  const { starts, stride, lines } = chunk;
  let count = 0;
  lines.forEach((line, row) => {
    if (!isLeft(line, row)) return;
    starts.copyWithin(count * stride, row * stride, (row + 1) * stride);
    lines[count++] = line;
  });
  return { ...chunk, lines: lines.subarray(0, count) };
}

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
  try {
    checkArguments(bayes, input as TableInput, options);
  } catch (error) {
    throw inLanguage(error, asksForChinese(options));
  }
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
  const model = bayes.fit(withChunks(last, [sample.records]), fitOptions);
  try {
    let row = 0;
    for await (const part of pass(SAMPLING_SHARE, 1, { encoding: last.detected.encoding })) {
      const rest = part.chunks.map((chunk) => {
        const firstRow = row;
        row += chunk.lines.length;
        return withoutSample(chunk, firstRow, sample.share);
      });
      const table = withChunks(last, rest);
      if (table.rowCount > 0) model.update(table);
    }
    return withNotes(model, last.notes);
  } catch (error) {
    model.dispose?.();
    throw error;
  }
}
