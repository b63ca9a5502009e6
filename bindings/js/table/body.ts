// The rows under the header. The last few are held back until it is known whether the table ends with them.
import { type Chunk, type Records, cellAt, countRows, rowsOf, slice, spell } from './chunk.js';
import { Column, type Row } from './columns.js';
import { isComment, isFootnote, isTotal } from './remarks.js';
import { type Report, excerpt } from './report.js';
import { InnerTotals } from './totals.js';

const MOST_FOOTER_ROWS = 40;
/** How many of the first rows show what a column holds, and how many of the first cells a total is checked against. */
const [TELLING_ROWS, SUMMED_CELLS] = [100, 200_000];

const shown = (row: Row) => excerpt(row.map(spell).filter(Boolean).join(' '));

export class Body {
  /** The first rows, as far as they are known to be data. */
  private readonly opening: Chunk[] = [];
  private openingRows = 0;
  private passedRows = 0;
  private readonly held: Chunk[] = [];
  private readonly first: Column;
  private readonly innerTotals: InnerTotals;

  /** `pass` is given the rows that are data. */
  constructor(
    private readonly width: number,
    head: readonly Row[],
    private readonly pass: (chunk: Chunk) => void,
    private readonly report: Report,
  ) {
    this.first = new Column(head.slice(0, TELLING_ROWS), 0);
    this.innerTotals = new InnerTotals(
      width,
      (chunk) => this.hold(chunk),
      (row, line) => this.noteInnerTotal(shown(row), line),
    );
  }

  /** Says so once, if the row is a comment. */
  isComment(row: Row, line: number): boolean {
    if (!isComment(row, this.width, this.first)) return false;
    const text = shown(row);
    this.report.noteOnce(
      'skipped-comment',
      [
        `Line ${line} ("${text}") is a comment. Every such line was left out; keepAllRows overrides that.`,
        `第 ${line} 行（“${text}”）是注释，此类行均已略去；可用 keepAllRows 选项保留。`,
      ],
      { line, text },
    );
    return true;
  }

  noteUnits(row: Row, line: number): void {
    const text = shown(row);
    this.report.note(
      'skipped-units',
      [
        `Line ${line} ("${text}") gives the columns' units, and was left out; keepAllRows overrides that.`,
        `第 ${line} 行（“${text}”）是各列的单位，已略去；可用 keepAllRows 选项保留。`,
      ],
      { line, text },
    );
  }

  add(chunk: Chunk): void {
    this.innerTotals.add(chunk);
  }

  /** Passes on the last rows, without the footnotes and totals that end them. */
  finish(): void {
    this.innerTotals.release();
    const held = this.held.splice(0);
    const rows = held.flatMap((chunk) => rowsOf(chunk));
    const lines = held.flatMap((chunk) => [...chunk.lines]);
    const footer = this.footerStart({ rows, lines });
    let opening: Row[] | undefined;
    let end = footer;
    const above = (at: number) => [
      ...(opening ??= this.opening.flatMap((chunk) => rowsOf(chunk))),
      ...rows.slice(0, at),
    ];
    const isWhole = this.openingRows === this.passedRows;
    // A row of means may follow the row of sums, and neither counts the other.
    const endsAt = (start: number) =>
      rows.slice(start, footer).every((row) => isTotal(row, () => above(start), isWhole));
    for (let start = footer - 1; start >= Math.max(footer - 3, 1); start--) if (endsAt(start)) end = start;
    for (let at = end; at < footer; at++) this.noteTotal(shown(rows[at]), lines[at]);
    if (footer < rows.length) this.noteFootnote(shown(rows[footer]), lines[footer]);
    for (const chunk of held) {
      if (end > 0) this.pass(slice(chunk, 0, end));
      end -= chunk.lines.length;
    }
  }

  private hold(chunk: Chunk): void {
    const { held } = this;
    if (chunk.lines.length > 0) held.push(chunk);
    let extra = countRows(held) - MOST_FOOTER_ROWS;
    while (extra > 0) {
      const { length } = held[0].lines;
      const data = extra < length ? slice(held[0], 0, extra) : held[0];
      held.splice(0, 1, ...(extra < length ? [slice(held[0], extra, length)] : []));
      extra -= length;
      this.remember(data);
      this.pass(data);
    }
  }

  private remember(chunk: Chunk): void {
    const count = Math.min(chunk.lines.length, Math.ceil(SUMMED_CELLS / this.width) - this.openingRows);
    this.passedRows += chunk.lines.length;
    if (count === 0) return;
    this.opening.push(slice(chunk, 0, count));
    this.openingRows += count;
  }

  private footerStart({ rows, lines }: Records): number {
    const earlier = this.opening.flatMap((chunk) =>
      Array.from(chunk.lines.slice(0, TELLING_ROWS), (_, row) => [cellAt(chunk, row, 0)]),
    );
    const blankAbove = (at: number) =>
      at > 0 && lines[at] - lines[at - 1] > rows[at - 1].map(String).join('').split('\n').length;
    let start = rows.length;
    for (let at = rows.length - 1; at > 0; at--) {
      const first = new Column([...earlier, ...rows.slice(0, at)], 0);
      const standsApart = blankAbove(at) && (at === 1 || !blankAbove(at - 1) || rows[at - 1].length !== this.width);
      if (isFootnote(rows[at], this.width, first, standsApart)) start = at;
      // Any text may follow the start of a footnote, but no row of data.
      else if (rows[at].length === this.width && (this.width === 1 || rows[at].slice(1).some((cell) => spell(cell))))
        break;
      else if (first.admits(spell(rows[at][0]))) break;
    }
    return start;
  }

  private noteTotal(text: string, line: number): void {
    this.report.note(
      'skipped-total',
      [
        `Line ${line} ("${text}") sums up the rows above it, and was left out; keepAllRows overrides that.`,
        `第 ${line} 行（“${text}”）是对以上各行的汇总，已略去；可用 keepAllRows 选项保留。`,
      ],
      { line, text },
    );
  }

  private noteInnerTotal(text: string, line: number): void {
    this.report.note(
      'skipped-total',
      [
        `Line ${line} ("${text}") sums up other rows. Every such line was left out; keepAllRows overrides that.`,
        `第 ${line} 行（“${text}”）是对其他各行的汇总，此类行均已略去；可用 keepAllRows 选项保留。`,
      ],
      { line, text },
    );
  }

  private noteFootnote(text: string, line: number): void {
    this.report.note(
      'skipped-footnote',
      [
        `The table ends above line ${line}. The rest ("${text}") was taken for a footnote; keepAllRows overrides that.`,
        `表格到第 ${line} 行之前结束，其后的内容（“${text}”）被当作脚注；可用 keepAllRows 选项保留。`,
      ],
      { line, text },
    );
  }
}
