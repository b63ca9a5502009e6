// Totals that do not end a table: one above its rows, and subtotals under each group of them.
import { type Chunk, cellAt, countRows, filter, rowAt, slice, spell } from './chunk.js';
import type { Row } from './columns.js';
import { isTotal, namesSubtotal, namesSum, sumsGroup } from './remarks.js';

/** The first rows, as many as both of these allow, show whether a table has such totals. */
const [TELLING_ROWS, TELLING_CELLS] = [2000, 200_000];
/** A total is named in one of the first columns. */
const LABEL_COLUMNS = 4;

type Place = [chunk: Chunk, row: number];

const isLabelled = (chunk: Chunk, row: number, position: number) => namesSubtotal(spell(cellAt(chunk, row, position)));

/** Whether every labelled row sums up the rows since the one before it. One that did not would be a class or a name. */
function areSubtotals(rows: readonly Row[], labelled: readonly number[]): boolean {
  const groups = labelled
    .map((end, index) => ({ total: rows[end], members: rows.slice(index === 0 ? 0 : labelled[index - 1] + 1, end) }))
    .filter(({ members }) => members.length > 0);
  // The last group may have no subtotal of its own, and end with the total of all.
  const all = rows.slice(0, labelled.at(-1)).filter((_, index) => !labelled.includes(index));
  return (
    groups.length > 1 &&
    groups.some(({ members }) => members.length > 1) &&
    groups.every(
      ({ total, members }, index) =>
        sumsGroup(total, members) || (index === groups.length - 1 && sumsGroup(total, all)),
    )
  );
}

export class InnerTotals {
  /** The first rows, until there are enough to judge by. */
  private held?: Chunk[] = [];
  private readonly tellingRows: number;
  /** The columns that name subtotals. */
  private positions: number[] = [];
  private hasNoted = false;

  /** `pass` is given the other rows, and `note` the first total. */
  constructor(
    private readonly width: number,
    private readonly pass: (chunk: Chunk) => void,
    private readonly note: (row: Row, line: number) => void,
  ) {
    this.tellingRows = Math.min(TELLING_ROWS, Math.ceil(TELLING_CELLS / width));
  }

  add(chunk: Chunk): void {
    if (!this.held) return this.passData(chunk);
    if (chunk.lines.length > 0) this.held.push(chunk);
    if (countRows(this.held) > this.tellingRows) this.release();
  }

  /** Judges by the rows so far. To be called after the last row. */
  release(): void {
    const held = this.held ?? [];
    this.held = undefined;
    if (held.length === 0) return;
    const places = held
      .flatMap((chunk) => Array.from(chunk.lines.slice(0, this.tellingRows), (_, row): Place => [chunk, row]))
      .slice(0, this.tellingRows);
    const labelled = Array.from({ length: Math.min(this.width, LABEL_COLUMNS) }, (_, position) =>
      [...places.keys()].filter((index) => isLabelled(...places[index], position)),
    );
    const anywhere = [...new Set(labelled.flat())].sort((a, b) => a - b);
    if (anywhere.length > 0) {
      const rows = places.map((place) => rowAt(...place));
      this.positions = [...labelled.keys()].filter((position) => areSubtotals(rows, labelled[position]));
      const data = rows.filter((_, index) => !anywhere.includes(index));
      const isClass = anywhere.some((index) => index > 0 && index < rows.length - 1) && this.positions.length === 0;
      if (
        !isClass &&
        rows[0].map(spell).some(namesSum) &&
        isTotal(rows[0], () => data, countRows(held) === rows.length)
      ) {
        this.noteOnce(held[0], 0);
        held[0] = slice(held[0], 1, held[0].lines.length);
      }
    }
    for (const chunk of held) this.passData(chunk);
  }

  private passData(chunk: Chunk): void {
    if (this.positions.length === 0) return this.pass(chunk);
    const isData = (row: number) => {
      const isSubtotal = this.positions.some((position) => isLabelled(chunk, row, position));
      if (isSubtotal) this.noteOnce(chunk, row);
      return !isSubtotal;
    };
    this.pass(filter(chunk, isData));
  }

  private noteOnce(chunk: Chunk, row: number): void {
    if (!this.hasNoted) this.note(rowAt(chunk, row), chunk.lines[row]);
    this.hasNoted = true;
  }
}
