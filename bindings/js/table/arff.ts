// Weka's ARFF, dense and sparse.
import type { TableBuilder } from './builder.js';
import { splitLines } from './lines.js';
import { type Report, excerpt } from './report.js';

const QUOTED = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`;
const ATTRIBUTE = new RegExp(String.raw`^@attribute\s+(${QUOTED}|[^\s{]+)\s*(.*)`, 'i');
const COMMENT = new RegExp(String.raw`${QUOTED}|(?:^|\s+)%.*`, 'g');
const VALUE = new RegExp(String.raw`\s*((?:\d+\s+)?(?:${QUOTED})|[^,]*)\s*,`, 'gy');

export const ARFF_START = /^(?:[^\S\n]*(?:%.*)?\n)*\s*@relation\s/i;

const unquoted = (value: string) =>
  /^(['"]).*\1$/s.test(value)
    ? value.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => ('nrt'.includes(letter) ? ' ' : letter))
    : value;

const valuesOf = (list: string) => Array.from(`${list},`.matchAll(VALUE), ([, value]) => value.trim());

const withoutComment = (line: string) => line.replace(COMMENT, (found) => (found.trim().startsWith('%') ? '' : found));

export class ArffReader {
  private readonly names: string[] = [];
  /** What a sparse row leaves out: 0, or a nominal attribute's first value. */
  private readonly zeros: string[] = [];
  private inData = false;

  constructor(
    private readonly builder: TableBuilder,
    private readonly report: Report,
  ) {}

  addLines(text: string, firstLine: number): void {
    const { rows, lines } = splitLines(text, firstLine, (line, number) => this.read(withoutComment(line), number));
    if (!this.inData) return;
    const isRow = (_: unknown, index: number) => rows[index].length > 0;
    this.builder.addNamed(this.names, { rows: rows.filter(isRow), lines: lines.filter(isRow) });
  }

  private read(text: string, line: number): string[] {
    if (text === '') return [];
    if (this.inData) {
      const row = text.startsWith('{') ? this.sparseRow(text, line) : valuesOf(text).map(unquoted);
      this.builder.checkWidth(row, line, this.names.length, this.names.length);
      return row;
    }
    const [, name, type] = ATTRIBUTE.exec(text) ?? [];
    if (name !== undefined && type !== undefined) {
      if (/^relational/i.test(type) || this.names.includes(unquoted(name))) throw this.invalid(text, line);
      this.names.push(unquoted(name));
      this.zeros.push(type.startsWith('{') ? unquoted(valuesOf(type.slice(1).replace(/\}$/, ''))[0]) : '0');
    }
    this.inData = /^@data$/i.test(text);
    return [];
  }

  private sparseRow(text: string, line: number): string[] {
    if (!text.endsWith('}')) throw this.invalid(text, line);
    const row = [...this.zeros];
    for (const pair of valuesOf(text.slice(1, -1)).filter(Boolean)) {
      const [, position, value = ''] = /^(\d+)\s+(.*)$/.exec(pair) ?? [];
      if (!(Number(position) < row.length)) throw this.invalid(text, line);
      row[Number(position)] = unquoted(value);
    }
    return row;
  }

  private invalid(text: string, line: number): Error {
    return this.report.error(
      'invalid-arff',
      [
        `Line ${line} (${excerpt(text)}) cannot be read. ARFF attributes must have different names and not be relational, and a sparse row is such as {0 red, 3 1.5}.`,
        `无法读取第 ${line} 行（${excerpt(text)}）。ARFF 的属性不能重名或为 relational 类型，稀疏行应形如 {0 red, 3 1.5}。`,
      ],
      { line },
    );
  }
}
