// What the cells of a column look like, as evidence of whether a row belongs among them. The core says what they mean.
import { spell } from './chunk.js';

export type Row = readonly unknown[];

const AMOUNT = /^[-+−]?\p{Sc}?\s?[.,]?\d[\d.,'\s]*(e[-+]?\d+)?[%\p{Sc}]?$/iu;

export const isAmount = (cell: string): boolean => AMOUNT.test(cell);

/** NaN for a cell that is no amount. */
export function amount(cell: string, decimal: '.' | ','): number {
  if (!isAmount(cell)) return NaN;
  const digits = cell.replace('−', '-').replace(decimal === '.' ? /[^-\d.e]/gi : /[^-\d,e]/gi, '');
  return Number(digits.replace(',', '.'));
}

/** Whether text runs to several words, in a script with spaces or without. */
export const isSentence = (cell: string): boolean => /\S\s+\S+\s+\S|\p{sc=Han}{7}/u.test(cell.slice(0, 200));

export class Column {
  /** The filled cells. */
  readonly cells: string[];
  readonly values: Set<string>;

  constructor(rows: readonly Row[], position: number) {
    this.cells = rows.map((row) => spell(row[position])).filter(Boolean);
    this.values = new Set(this.cells);
  }

  mostly(holds: (cell: string) => boolean): boolean {
    return 2 * this.cells.filter(holds).length > this.cells.length;
  }

  get isNumeric(): boolean {
    return this.mostly(isAmount);
  }

  /** Free text, in which anything may stand. */
  get isProse(): boolean {
    return 3 * this.cells.filter(isSentence).length > this.cells.length && !this.repeats;
  }

  get repeats(): boolean {
    return 2 * this.values.size <= this.cells.length;
  }

  /** Whether the cell is one of its values, or a number among numbers. */
  admits(cell: string): boolean {
    return this.values.has(cell) || (isAmount(cell) && this.isNumeric);
  }
}
