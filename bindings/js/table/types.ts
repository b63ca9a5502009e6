import type { LanguageOption, Note } from '../wording.js';
import type { Chunk } from './chunk.js';

/** A table's text or bytes, a `File` or `Blob`, or a stream of either. A string is the content, never a path. */
export type TableInput =
  string | ArrayBuffer | ArrayBufferView | Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array | string>;

/** `'delimited'` is CSV with any delimiter, and cells pasted from a spreadsheet. */
export type TableFormat = 'delimited' | 'markdown' | 'spaces' | 'json' | 'jsonl' | 'xlsx' | 'arff' | 'latex';

/** The guesses made about a file. Each is also an option, which overrides the guess. */
export interface Detected {
  format: TableFormat;
  /** For bytes: a label that `TextDecoder` knows, such as `'utf-8'`, `'utf-16le'`, `'gbk'` or `'windows-1252'`. */
  encoding?: string;
  /** For delimited text. */
  delimiter?: string;
  /** How many lines stand above the table, such as a title. */
  skipLines?: number;
  /** `false` when the first row is data. The columns are then `column_1`, `column_2` and so on. */
  header?: boolean;
  /** For xlsx: the sheet's name. By default the first visible sheet that holds a table. */
  sheet?: string;
}

/** How text cells are read. */
export interface ReadingOptions {
  /** What marks a missing cell, besides an empty one. By default `?`, `NA`, `N/A` and `NaN`. */
  missing?: readonly string[];
  /** Whether `Yes`, `yes` and `YES` are one value. True for a table from `readTable`, and false otherwise. */
  ignoreCase?: boolean;
  /** The decimal mark. By default each column's own cells decide. */
  decimal?: '.' | ',';
}

export interface Progress {
  /** Rows read so far. */
  rows: number;
  /** From 0 to 1, or `null` for a stream, whose size is unknown. */
  fraction: number | null;
}

export interface ProgressOptions {
  /** Called after each chunk of about a megabyte. */
  onProgress?: (progress: Progress) => void;
  /** Aborting it rejects the call with the signal's reason. */
  signal?: AbortSignal;
}

export interface ReadOptions extends Partial<Omit<Detected, 'sheet'>>, ReadingOptions, ProgressOptions, LanguageOption {
  /** For xlsx: a sheet's name, or its position counted from 1. */
  sheet?: string | number;
  /** `true` to take every row under the header for data, even a comment, a footnote or a total. */
  keepAllRows?: boolean;
  /** `true` when each row is a variable and each column an example. */
  transpose?: boolean;
  /** `false` when `"` is an ordinary character in delimited text, and `true` when one that starts a cell always encloses it. */
  quotes?: boolean;
}

/**
 * What `readTable` gives, which goes wherever a table does. It is plain data, so `postMessage` and `structuredClone`
 * carry it. `tableCells` reads its cells.
 */
export interface ParsedTable {
  readonly kind: 'bayeskit-table';
  /** The columns' names, each different. */
  readonly names: readonly string[];
  readonly rowCount: number;
  readonly detected: Detected;
  /** For xlsx: the names of all the sheets. */
  readonly sheets?: readonly string[];
  /** What was skipped or renamed. */
  readonly notes: readonly Note[];
  /** How the cells will be read, unless `fit` is told otherwise. */
  readonly reading: ReadingOptions;
  /** @internal That of the calls which take it. */
  readonly language?: 'zh';
  /** @internal Where each named column stands in a chunk's rows. */
  readonly positions: readonly number[];
  /** @internal */
  readonly chunks: readonly Chunk[];
}
