import { inLanguage } from '../error.js';
import { asksForChinese } from '../language.js';
import { TableBuilder } from './builder.js';
import { decoderFor } from './encoding.js';
import { refuseBySignature } from './foreign.js';
import { type Piece, join, piecesOf, sizeOf } from './input.js';
import { checkOptions } from './options.js';
import { withChunks } from './parsed.js';
import type { Report } from './report.js';
import { loadSplitter } from './splitter.js';
import { TextReader } from './text.js';
import type { ParsedTable, ReadOptions, TableInput } from './types.js';
import { readXlsx } from './xlsx.js';

interface Reader {
  add(piece: Piece): void;
  finish(): void | Promise<void>;
}

const ZIP_SIGNATURE = [0x50, 0x4b, 3, 4];
const FILE_NAME = /^[^\n\r,;\t]{1,300}\.(csv|tsv|txt|jsonl?|xlsx?|md|arff|tex|data?)$/i;
const LONGEST_TURN_MS = 30;

async function readerFor(first: Piece, builder: TableBuilder, options: ReadOptions, report: Report): Promise<Reader> {
  refuseBySignature(first, report);
  if (options.format === 'xlsx' || ZIP_SIGNATURE.every((byte, index) => first[index] === byte)) {
    const pieces: Piece[] = [];
    return {
      add: (piece) => pieces.push(piece),
      finish: async () => builder.addRecords(await readXlsx(join(pieces) as Uint8Array, options, report)),
    };
  }
  const decode = await decoderFor(first, options.encoding, report);
  const text = new TextReader(builder, options, report, await loadSplitter());
  const isUtf8 = report.detected.encoding === 'utf-8';
  return {
    add: (piece) => (isUtf8 ? text.addUtf8(piece as Uint8Array, decode) : text.add(decode(piece))),
    finish() {
      text.add(decode());
      text.finish();
    },
  };
}

async function* chunksOf(input: TableInput, readOptions?: ReadOptions): AsyncGenerator<ParsedTable, void> {
  const [options, report] = checkOptions(readOptions);
  if (typeof input === 'string' && FILE_NAME.test(input)) {
    throw report.error('not-a-table', [
      `"${input}" looks like the name of a file. Pass the file's text or bytes.`,
      `“${input}”像是文件名。请传入文件的文本或字节。`,
    ]);
  }
  const { signal, onProgress } = options;
  const builder = new TableBuilder(options, report);
  const size = sizeOf(input);
  let reader: Reader | undefined;
  let [done, rows, turnStarted] = [0, 0, Date.now()];
  for await (const piece of piecesOf(input)) {
    if ((signal ?? onProgress) && Date.now() - turnStarted > LONGEST_TURN_MS) {
      // Lets a page repaint, and a click on Cancel arrive.
      await new Promise((resolve) => setTimeout(resolve));
      turnStarted = Date.now();
    }
    signal?.throwIfAborted();
    reader ??= await readerFor(piece, builder, options, report);
    reader.add(piece);
    done += piece.length;
    if (done === size) break;
    const table = builder.take();
    if (table.rowCount > 0) yield table;
    onProgress?.({ rows: (rows += table.rowCount), fraction: size === undefined ? null : done / size });
  }
  await reader?.finish();
  builder.finish();
  signal?.throwIfAborted();
  if (builder.width === 0)
    throw report.error('empty-table', ['There is no table here: the input is empty.', '没有表格：输入为空。']);
  const last = builder.take();
  yield last;
  onProgress?.({ rows: rows + last.rowCount, fraction: 1 });
}

/**
 * Reads a table as a series of tables of about a megabyte each, so that memory does not grow with the file. JSON (but not
 * JSON Lines), xlsx, LaTeX and transposed tables are read whole. The last table has all the notes, and may have no rows.
 */
export async function* readChunks(input: TableInput, options?: ReadOptions): AsyncGenerator<ParsedTable, void> {
  try {
    yield* chunksOf(input, options);
  } catch (error) {
    throw inLanguage(error, asksForChinese(options));
  }
}

/**
 * Reads CSV, pasted cells, Markdown, columns separated by spaces, JSON, JSON Lines, xlsx, ARFF or a LaTeX table.
 *
 * @example
 * const model = bayes.fit(await readTable(file), { target: 'species' });
 */
export async function readTable(input: TableInput, options?: ReadOptions): Promise<ParsedTable> {
  const parts: ParsedTable[] = [];
  for await (const part of readChunks(input, options)) parts.push(part);
  return withChunks(
    parts[parts.length - 1],
    parts.flatMap((part) => part.chunks),
  );
}
