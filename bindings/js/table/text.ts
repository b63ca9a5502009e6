// Reads text piece by piece, in whichever form its first lines show.
import { ArffReader } from './arff.js';
import { HEAD_LINES, type TableBuilder } from './builder.js';
import type { Records } from './chunk.js';
import { afterLines, countLines, packDelimited, parseDelimited, quoteError } from './delimited.js';
import { refuseByText } from './foreign.js';
import { type Form, detectForm, startsWithRowName } from './form.js';
import { commonest, looksLikeHeader } from './header.js';
import { JsonReader } from './json.js';
import { parseLatex } from './latex.js';
import { markdownSplitter, spaceSplitter, splitLines } from './lines.js';
import type { Report } from './report.js';
import { mendStrayQuotes } from './stray-quotes.js';
import type { ReadOptions } from './types.js';

// In characters: the lines that show the form, one row, and a text that cannot be read in pieces.
const LONGEST_HEAD = 4_000_000;
const LONGEST_ROW = 20_000_000;
const LONGEST_WHOLE = 250_000_000;

const isReadWhole = (form?: Form) => form?.format === 'json' || form?.format === 'latex';

/** Where the text goes on after the comments and empty lines that open it. */
function afterComments(text: string): number {
  const line = /[^\S\n]*(?:(?:[#%]+|\/\/)(?:[^\S\n].*)?)?\n/y;
  let at = 0;
  while (line.test(text)) at = line.lastIndex;
  return at;
}

/** Where the lines end that show the form and the header. */
function headEnd(text: string): number {
  const start = afterComments(text);
  return start + afterLines(text.slice(start), HEAD_LINES);
}

export class TextReader {
  private form?: Form;
  private split?: (line: string) => string[];
  private readonly json: JsonReader;
  private readonly arff: ArffReader;
  /** What has arrived but is not yet read, which starts on `line`. */
  private pending = '';
  private line = 1;
  private afterReturn = false;
  private isFenced = false;
  private hasEnded = false;
  private hasStrayQuotes = false;

  constructor(
    private readonly builder: TableBuilder,
    private readonly options: ReadOptions,
    private readonly report: Report,
  ) {
    this.json = new JsonReader(builder, report);
    this.arff = new ArffReader(builder, report);
  }

  add(piece: string): void {
    const text = this.afterReturn ? piece.replace(/^\n/, '') : piece;
    this.afterReturn = piece.endsWith('\r');
    this.pending += text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
    this.report.checkLimit(this.pending.length, LONGEST_WHOLE, ['characters to read at once', '需一次读入的字符']);
    const mustWait = this.options.transpose || isReadWhole(this.form) || !/[\r\n]/.test(text);
    if (!mustWait) this.readLines();
  }

  finish(): void {
    // Old Windows programs end a file with Ctrl-Z.
    this.pending = `${this.pending.endsWith('\x1A') ? this.pending.slice(0, -1) : this.pending}\n`;
    this.hasEnded = true;
    this.readLines();
    if (this.pending !== '') throw quoteError(this.line, this.report);
  }

  private readLines(): void {
    const skipped = afterLines(this.pending, (this.options.skipLines ?? 0) + 1 - this.line);
    this.consume(Math.min(skipped, this.pending.lastIndexOf('\n') + 1));
    if (!this.form) {
      if (this.line === 1) this.pending = this.pending.replace(/^\uFEFF+/, '');
      const enough = this.pending.length > LONGEST_HEAD ? 2 : HEAD_LINES;
      if (!this.hasEnded && countLines(this.pending.slice(afterComments(this.pending))) < enough) return;
      this.form = this.detect();
    }
    if (isReadWhole(this.form)) {
      if (this.hasEnded) this.read(this.form, this.pending.length);
      return;
    }
    // The header is read apart from the rest, which can then be packed.
    const head = this.builder.width === 0 && !this.options.transpose && headEnd(this.pending);
    if (head && head < this.pending.length) this.read(this.form, head);
    this.read(this.form, this.pending.lastIndexOf('\n') + 1);
    if (this.pending.length > LONGEST_ROW && this.pending.includes('\n')) throw quoteError(this.line, this.report);
  }

  private detect(): Form {
    const written = this.pending.slice(0, this.pending.lastIndexOf('\n') + 1);
    const lines = written.trimStart();
    this.isFenced = lines.startsWith('```');
    const head = this.unfenced(lines.slice(0, headEnd(lines)));
    if (this.options.format === undefined && this.options.delimiter === undefined) refuseByText(head, this.report);
    const form = detectForm(head, this.options);
    this.builder.mayHaveRowNames = startsWithRowName(written.slice(afterComments(written)));
    this.report.detected.format = form.format;
    if (form.format === 'delimited') this.report.detected.delimiter = form.delimiter;
    if (form.format === 'spaces') this.split = spaceSplitter(form.gap);
    if (form.format === 'markdown') this.split = markdownSplitter();
    return form;
  }

  private consume(length: number): string {
    const text = this.pending.slice(0, length);
    this.pending = this.pending.slice(length);
    this.line += countLines(text);
    // An accent may be a character of its own, as in text from macOS.
    return this.unfenced(text).normalize();
  }

  // A table copied from a chat or a README may come with its code fence.
  private unfenced(text: string): string {
    return this.isFenced ? text.replace(/^```.*/gm, '') : text;
  }

  private read(form: Form, length: number): void {
    const { builder, line } = this;
    const text = this.consume(length);
    if (form.format === 'delimited') {
      const { delimiter, mixesCommas } = form;
      this.readDelimited(mixesCommas ? withPlainCommas(text) : text, line, delimiter);
    } else if (this.split) {
      builder.addRecords(this.belowProse(splitLines(text, line, this.split)));
    } else if (form.format === 'arff') {
      this.arff.addLines(text, line);
    } else if (form.format === 'latex') {
      builder.addRecords(parseLatex(text, line));
    } else if (form.format === 'json') {
      this.json.addDocument(text);
    } else {
      this.json.addLines(text, line);
    }
  }

  private readDelimited(text: string, line: number, delimiter: string): void {
    const { builder } = this;
    const dialect = { delimiter, quotes: this.options.quotes ?? true };
    const packed = builder.width > 0 && packDelimited(text, line, this.line - line, dialect, builder.width);
    // With a row on every line, no quote has swallowed any.
    const mended =
      packed && packed[0].lines.length === this.line - line ? text : this.withoutStrayQuotes(text, line, delimiter);
    if (packed && mended === text && builder.holdsOnlyData(packed[0])) {
      this.putBack(packed[1]);
      return builder.addChunk(packed[0]);
    }
    const [records, unfinished] = parseDelimited(mended, line, dialect, this.report);
    this.putBack(unfinished);
    builder.addRecords(records);
  }

  private withoutStrayQuotes(text: string, firstLine: number, delimiter: string): string {
    const found =
      this.options.quotes === undefined && mendStrayQuotes(text, delimiter, this.builder.width, this.hasEnded);
    if (!found) return text;
    const line = firstLine + countLines(text.slice(0, found[1]));
    if (!this.hasStrayQuotes) {
      this.report.note(
        'stray-quote',
        [
          `A cell on line ${line} starts with a quote that does not enclose it. Every such quote was read as an ordinary character; quotes: true overrides that.`,
          `第 ${line} 行有单元格以引号开头，但该引号并未包裹单元格。此类引号均按普通字符读取；可传入 quotes: true 更改。`,
        ],
        { line },
      );
    }
    this.hasStrayQuotes = true;
    return found[0];
  }

  private putBack(text: string): void {
    this.pending = text + this.pending;
    this.line -= countLines(text);
  }

  // Spaces cut a title into words, which may be more than the table has columns. It is made one cell again.
  private belowProse(records: Records): Records {
    if (this.builder.width > 0 || this.options.skipLines !== undefined) return records;
    const { rows } = records;
    if (this.builder.mayHaveRowNames) return records;
    const width = commonest(rows.map((row) => row.length).filter(Boolean));
    const start = rows.findIndex((row) => row.length === width);
    if (start <= 0) return records;
    const standsApart = rows[start - 1].length === 0;
    if (!standsApart && !looksLikeHeader(rows.slice(start, start + HEAD_LINES))) return records;
    return { ...records, rows: rows.map((row, index) => (index < start ? [row.join(' ')] : row)) };
  }
}

const withPlainCommas = (text: string) => text.replace(/"[^"]*"|，/g, (found) => (found === '，' ? ',' : found));
