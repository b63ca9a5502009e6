// JSON and JSON Lines, whose cells keep their types.
import { isRow } from '../source.js';
import type { TableBuilder } from './builder.js';
import { distinctNames, positionalName } from './header.js';
import type { Report } from './report.js';

// Python writes a missing number as NaN, which JSON does not have.
const withoutNaN = (text: string) =>
  text.includes('NaN')
    ? text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|NaN/g, (found) => (found === 'NaN' ? 'null' : found))
    : text;

const isFlat = (value: unknown): value is Record<string, unknown> =>
  isRow(value) && Object.values(value).every((cell) => typeof cell !== 'object' || cell === null);
const areNumbers = (keys: string[]) => keys.every((key) => /^\d+$/.test(key));
const isOfOneType = (cells: unknown[]) =>
  new Set(cells.filter((cell) => cell != null).map((cell) => typeof cell)).size < 2;

export class JsonReader {
  private readonly positions = new Map<string, number>();

  constructor(
    private readonly builder: TableBuilder,
    private readonly report: Report,
  ) {}

  /** An array of rows, an object of columns, an object around one array of rows, a lone row, or what pandas writes. */
  addDocument(text: string): void {
    const document = this.parse(text, 0);
    let items = Array.isArray(document) ? (document as unknown[]) : [document];
    if (isRow(document)) {
      const values = Object.values(document);
      const { columns, data } = document as Record<string, unknown>;
      if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray))
        return this.addSplit(columns, data);
      if (values.length > 0 && values.every(isFlat)) return this.addNested(Object.keys(document), values);
      const tables = values.filter((value): value is unknown[] => Array.isArray(value) && isRow(value[0]));
      if (tables.length === 1) [items] = tables;
      else if (values.length > 0 && values.every(Array.isArray)) return this.addColumns(Object.keys(document), values);
    }
    this.addItems(
      items,
      items.map(() => 0),
    );
  }

  addLines(text: string, firstLine: number): void {
    const written = text.split('\n');
    const lines = written.flatMap((line, index) => (line.trim() === '' ? [] : [firstLine + index]));
    this.addItems(
      lines.map((line) => this.parse(written[line - firstLine], line)),
      lines,
    );
  }

  private addSplit(names: unknown[], rows: unknown[][]): void {
    for (const row of rows) this.builder.checkWidth(row, 0, names.length, names.length);
    this.builder.addNamed(distinctNames(names, this.report), { rows, lines: rows.map(() => 0) });
  }

  // Columns by name, each with its cells by row, as pandas writes by default; or the other way round.
  private addNested(outer: string[], parts: Record<string, unknown>[]): void {
    const inner = [...new Set(parts.flatMap((part) => Object.keys(part)))];
    const cells = parts.map((part) => inner.map((key) => (Object.hasOwn(part, key) ? part[key] : null)));
    const holdsRows = !areNumbers(inner) && (areNumbers(outer) || !cells.every(isOfOneType));
    const [names, index] = holdsRows ? [inner, outer] : [outer, inner];
    const rows = holdsRows ? cells : inner.map((_, row) => cells.map((column) => column[row]));
    // Rows' names are kept as a first column, and their numbers are not.
    if (areNumbers(index)) this.addSplit(names, rows);
    else
      this.addSplit(
        [positionalName(0), ...names],
        rows.map((row, at) => [index[at], ...row]),
      );
  }

  private addColumns(names: string[], columns: unknown[][]): void {
    const { length } = columns[0];
    const uneven = columns.findIndex((column) => column.length !== length);
    if (uneven >= 0) {
      const [column, count] = [names[uneven], columns[uneven].length];
      throw this.report.error(
        'length-mismatch',
        [
          `Column "${column}" has ${count} values, but there are ${length} rows.`,
          `“${column}”列有 ${count} 个值，而表有 ${length} 行。`,
        ],
        { column },
      );
    }
    const rows = columns[0].map((_, row) => columns.map((column) => column[row]));
    this.builder.addNamed(names, { rows, lines: rows.map(() => 0) });
  }

  private addItems(items: unknown[], lines: number[]): void {
    const { positions } = this;
    if (positions.size === 0 && items.every(Array.isArray)) return this.builder.addRecords({ rows: items, lines });
    const rows = items.map((item, index) => {
      if (!isRow(item)) {
        const line = lines[index];
        throw this.report.error(
          'invalid-json',
          [
            `${line > 0 ? `Line ${line}` : `Item ${index + 1}`} is not an object of cells, such as {"color": "red"}.`,
            `第 ${line > 0 ? `${line} 行` : `${index + 1} 项`}不是由单元格组成的对象（如 {"color": "red"}）。`,
          ],
          line > 0 ? { line } : { row: index },
        );
      }
      const row: unknown[] = [];
      for (const [key, cell] of Object.entries(item)) {
        const name = key.trim();
        if (!positions.has(name)) positions.set(name, positions.size);
        row[positions.get(name) ?? 0] = cell;
      }
      return row;
    });
    this.builder.addNamed([...positions.keys()], { rows, lines });
  }

  private parse(text: string, line: number): unknown {
    try {
      return JSON.parse(withoutNaN(text));
    } catch (error) {
      const message = (error as Error).message.replace(/\s+/g, ' ');
      throw this.report.error(
        'invalid-json',
        [
          `${line > 0 ? `Line ${line}` : 'This'} is not valid JSON (${message}). Correct it, or name another format with the option format.`,
          `${line > 0 ? `第 ${line} 行` : '该内容'}不是有效的 JSON（${message}）。请更正，或用 format 选项指明格式。`,
        ],
        line > 0 ? { line } : {},
      );
    }
  }
}
