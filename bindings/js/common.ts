import type { ParsedTable } from './table/types.js';

export type { ReadingOptions } from './table/types.js';
export type { Language, LanguageOption, Note } from './wording.js';

/** A number shown to a person. */
export interface Quantity {
  value: number;
  /** In lowest terms, such as `'16/25'`. `null` where the number is not rational, or past the limits of exact arithmetic. */
  exact: string | null;
  /** For an irrational estimate or boundary that has one, such as `'(7 - √13)/12'`. */
  closedForm?: string;
}

/** A number, or one written as a fraction or percentage: `0.3`, `'3/10'`, `'30%'`. */
export type NumberLike = number | string;

/** A class, or a value of a categorical column. */
export type Label = string | number | boolean;

/** `null`, `undefined`, `NaN` and `''` are missing. An array of strings is a document's tokens. */
export type Cell = Label | bigint | Date | readonly string[] | null | undefined;

export type NumberArray =
  | Float64Array
  | Float32Array
  | Int32Array
  | Uint32Array
  | Int16Array
  | Uint16Array
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray;

/** Cells by column name. Any object type will do, so rows can be typed by an interface of your own. */
export type Row = object;

/** An array of rows, an object of named columns, or what `readTable` gives. */
export type Table = readonly Row[] | { readonly [column: string]: readonly Cell[] | NumberArray } | ParsedTable;
