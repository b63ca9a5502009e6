// Turns rows of any form into a table: finds the header, checks each row against it, and names the columns.
import { Body } from './body.js';
import { type Chunk, type Packed, type Records, cellAt, compact, filter, isFilled, spell } from './chunk.js';
import {
  commonest,
  countTitleRows,
  distinctNames,
  lacksHeader,
  looksLikeData,
  positionalName,
  sameCells,
} from './header.js';
import { withChunks } from './parsed.js';
import { COMMENT, isUnits } from './remarks.js';
import { type Report, excerpt } from './report.js';
import type { ParsedTable, ReadOptions } from './types.js';

/** How many lines are enough to tell a file's form and find its header. */
export const HEAD_LINES = 100;
const MOST_COLUMNS = 100_000;
const COMMENT_LEADS = Uint8Array.from({ length: 0x80 }, (_, code) => Number('#%/'.includes(String.fromCharCode(code))));

const keep = (records: Records, wanted: (row: unknown[], index: number) => boolean) =>
  filter(records, (index) => wanted(records.rows[index], index));

export class TableBuilder {
  /** By position. A column stays '' for as long as it has neither a name nor a cell, and is left out. */
  private names: string[] = [];
  /** The header's cells, once it has been read. */
  header?: string[];
  private chunks: Chunk[] = [];
  /** Absent when every row is data. */
  private body?: Body;
  /** Set when the header may have no cell above the rows' names, as R writes it. */
  mayHaveRowNames = false;
  /** A first column that only numbers the rows is left out. */
  private numbersRows = false;

  constructor(
    private readonly options: ReadOptions,
    private readonly report: Report,
  ) {}

  /** The number of cells in a row, or 0 before the first. */
  get width(): number {
    return this.names.length;
  }

  /** Takes rows as they stand in a file. A table to transpose must come all at once. */
  addRecords(records: Records): void {
    let body = keep(records, (row) => row.some(isFilled));
    if (body.rows.length === 0) return;
    if (this.width === 0) body = this.takeHeader(this.orient(this.skipTitle(body)));
    const checked = keep(body, (row, index) => {
      const line = body.lines[index];
      if (this.body?.isComment(row, line)) return false;
      return !this.isRepeatedHeader(row, line);
    });
    this.addChunk(compact(checked, this.width));
  }

  /** Takes rows whose columns have names already, which later rows may add to. */
  addNamed(names: string[], records: Records): void {
    this.checkColumns(names.length);
    this.names = [...names];
    this.accept(records);
  }

  /** Whether no row is blank, is a comment or repeats the header. The first byte of most rows settles that. */
  holdsOnlyData(chunk: Packed): boolean {
    const { bytes, starts, stride, lines } = chunk;
    const headerLead = this.header?.[0].charCodeAt(0);
    return lines.every((_, row) => {
      const start = starts[row * stride];
      const lead = starts[row * stride + 1] - start > 1 ? bytes[start] : 0;
      if (lead > 0x20 && lead < 0x80 && lead !== headerLead && !COMMENT_LEADS[lead]) return true;
      const cell = (position: number) => spell(cellAt(chunk, row, position));
      return (
        !COMMENT.test(cell(0)) &&
        this.names.some((_, position) => cell(position) !== '') &&
        (this.header?.some((name, position) => cell(position) !== name) ?? true)
      );
    });
  }

  /** Takes rows from under the header. */
  addChunk(chunk: Chunk): void {
    if (this.body) this.body.add(chunk);
    else this.addData(chunk);
  }

  /** To be called after the last row. */
  finish(): void {
    this.body?.finish();
  }

  /** The rows added since the last call. */
  take(): ParsedTable {
    const { detected, sheets, notes } = this.report;
    const { missing, ignoreCase = true, decimal } = this.options;
    const positions = this.names.flatMap((name, position) => (name === '' ? [] : [position]));
    return withChunks(
      {
        kind: 'bayeskit-table',
        names: positions.map((position) => this.names[position]),
        detected,
        ...(sheets && { sheets }),
        notes: [...notes],
        reading: { ignoreCase, ...(missing && { missing: [...missing] }), ...(decimal && { decimal }) },
        ...(this.report.chinese && { language: 'zh' }),
        positions,
      },
      this.chunks.splice(0),
    );
  }

  private addData(chunk: Chunk): void {
    if ('rows' in chunk) {
      const needed = this.header ? this.header.findLastIndex(isFilled) + 1 : this.width;
      chunk.rows.forEach((row, index) => this.checkWidth(row, chunk.lines[index], needed, this.width));
    }
    this.accept(chunk);
  }

  private accept(chunk: Chunk): void {
    if (chunk.lines.length === 0) return;
    this.chunks.push(chunk);
    this.names.forEach((name, position) => {
      if (name !== '' || (position === 0 && this.numbersRows)) return;
      if (chunk.lines.some((_, row) => isFilled(cellAt(chunk, row, position)))) this.name(position);
    });
  }

  private skipTitle(records: Records): Records {
    const { rows, lines } = records;
    const { skipLines, header = true } = this.options;
    const head = rows.slice(
      0,
      Math.max(
        rows.findIndex((row) => !COMMENT.test(spell(row[0]))),
        0,
      ) + HEAD_LINES,
    );
    const count = skipLines === undefined ? countTitleRows(head, lines, header) : 0;
    if (lines[count] > 0 && this.report.detected.format !== 'latex') this.report.detected.skipLines = lines[count] - 1;
    if (count === 0) return records;
    const title = excerpt(rows[0].filter(isFilled).map(spell).join(' '));
    const line = lines[count];
    this.report.note(
      'skipped-title',
      [
        `The table starts at line ${line}. What is above it ("${title}") was taken for a title; skipLines overrides that.`,
        `表格从第 ${line} 行开始，其上的内容（“${title}”）被当作标题；可用 skipLines 选项更改。`,
      ],
      { line, title },
    );
    return keep(records, (_, index) => index >= count);
  }

  private orient(records: Records): Records {
    if (!this.options.transpose) return records;
    const [first] = records.rows;
    const needed = first.findLastIndex(isFilled) + 1;
    records.rows.forEach((row, index) => this.checkWidth(row, records.lines[index], needed, first.length));
    const rows = first.map((_, position) => records.rows.map((row) => row[position]));
    return keep({ rows, lines: rows.map(() => 0) }, (row) => row.some(isFilled));
  }

  private takeHeader(records: Records): Records {
    const { options, report } = this;
    const head = records.rows.slice(0, HEAD_LINES);
    if (this.mayHaveRowNames && options.header !== false) this.findRowNames(head);
    const [first] = head;
    this.checkColumns(first.length);
    const hasHeader = options.header ?? !lacksHeader(head);
    if (!options.keepAllRows && !options.transpose && records.lines[0] > 0) {
      this.body = new Body(first.length, head.slice(Number(hasHeader)), (chunk) => this.addData(chunk), report);
    }
    if (!hasHeader) {
      this.names = first.map(() => '');
      if (options.header === false) return records;
      report.detected.header = false;
      report.note('no-header', [
        'The first row is like the others, so it was kept as data and the columns are column_1, column_2 and so on. If it holds their names, pass header: true.',
        '第一行与其余各行相似，已作为数据保留，各列依次命名为 column_1、column_2 等。若它是列名，请传入 header: true。',
      ]);
      return records;
    }
    this.header = first.map(spell);
    this.names = distinctNames(first, report);
    if (options.header === undefined && looksLikeData(head)) {
      report.note('header-looks-like-data', [
        'The first row was taken for the names of the columns, but looks like data. If it is, pass header: false.',
        '第一行被当作列名，但它看起来像数据。若确为数据，请传入 header: false。',
      ]);
    }
    const hasUnits = this.body !== undefined && head.length > 3 && isUnits(head[1], head.slice(2));
    if (hasUnits) this.body?.noteUnits(head[1], records.lines[1]);
    return keep(records, (_, index) => index > Number(hasUnits));
  }

  private findRowNames(head: unknown[][]): void {
    const [header, ...rows] = head;
    const labels = new Set(rows.map((row) => spell(row[0])));
    if (commonest(rows.map((row) => row.length)) !== header.length + 1 || labels.size < rows.length) return;
    head[0] = ['', ...header];
    this.numbersRows = [...labels].every((label) => /^\d+$/.test(label));
    if (!this.numbersRows) return;
    this.report.note('skipped-row-numbers', [
      'Each row starts with its number, which the header does not name. Those numbers were left out.',
      '每行以行号开头，而表头中没有对应的列名。这些行号已略去。',
    ]);
  }

  private checkColumns(count: number): void {
    this.report.checkLimit(count, MOST_COLUMNS, ['columns', '列']);
  }

  /** Only empty cells may be extra, and only those of unnamed columns may be absent. */
  checkWidth(row: unknown[], line: number, least: number, expected: number): void {
    if (row.length === expected) return;
    if (row.length >= least && !row.slice(expected).some(isFilled)) return;
    const cells = row.length;
    const text = excerpt(row.map(spell).join(' | '));
    throw this.report.error(
      'ragged-row',
      [
        `${line > 0 ? `Line ${line}` : 'A row'} has ${cells} ${cells === 1 ? 'cell' : 'cells'} (${text}), but the table's first row has ${expected}. Correct it, and quote any cell that holds the delimiter. If the file was misjudged, pass delimiter or skipLines.`,
        `${line > 0 ? `第 ${line} 行` : '某一行'}有 ${cells} 个单元格（${text}），而表格首行有 ${expected} 个。请更正，并给含分隔符的单元格加引号。若是识别有误，请传入 delimiter 或 skipLines。`,
      ],
      { line, cells, expected },
    );
  }

  // As in files joined end to end, and tables copied from several pages.
  private isRepeatedHeader(row: unknown[], line: number): boolean {
    if (!this.header || this.width < 2 || line === 0 || !sameCells(row, this.header)) return false;
    this.report.noteOnce(
      'repeated-header',
      [`Line ${line} repeats the header. Every such line was left out.`, `第 ${line} 行与表头相同，此类行均已略去。`],
      { line },
    );
    return true;
  }

  private name(position: number): void {
    let column = positionalName(position);
    while (this.header?.includes(column)) column += '_';
    this.names[position] = column;
    if (!this.header) return;
    this.report.note(
      'unnamed-column',
      [
        `Column ${position + 1} has no name, so it is now "${column}".`,
        `第 ${position + 1} 列没有列名，已命名为“${column}”。`,
      ],
      { column },
    );
  }
}
