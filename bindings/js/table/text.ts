// Reads text piece by piece, in whichever form its first lines show.
import { ArffReader } from './arff.js';
import { HEAD_LINES, type TableBuilder } from './builder.js';
import type { Records } from './chunk.js';
import { DelimitedReader } from './delimited-reader.js';
import { afterLines, countLines, quoteError } from './delimited.js';
import { refuseByText } from './foreign.js';
import { type Form, detectForm, startsWithRowName } from './form.js';
import { commonest, looksLikeHeader } from './header.js';
import { JsonReader } from './json.js';
import { parseLatex } from './latex.js';
import { markdownSplitter, spaceSplitter, splitLines } from './lines.js';
import type { Report } from './report.js';
import type { Splitter } from './splitter.js';
import type { ReadOptions } from './types.js';

// In characters: the lines that show the form, one row, and a text that cannot be read in pieces.
const LONGEST_HEAD = 4_000_000;
const LONGEST_ROW = 20_000_000;
const LONGEST_WHOLE = 250_000_000;
const LINE_FEED = 0x0a;
const TEXT_STEP = 1 << 16;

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
  private delimited?: DelimitedReader;
  private readonly json: JsonReader;
  private readonly arff: ArffReader;
  /** What has arrived but is not yet read, which starts on `line`. */
  private pending = '';
  private line = 1;
  private afterReturn = false;
  private isFenced = false;
  private hasEnded = false;

  constructor(
    private readonly builder: TableBuilder,
    private readonly options: ReadOptions,
    private readonly report: Report,
    private readonly splitter?: Splitter,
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

  /** As `add`, but regular rows stay bytes. Only the header, and the rows that the piece cuts, become text. */
  addUtf8(piece: Uint8Array, decode: (bytes: Uint8Array) => string): void {
    let at = 0;
    for (let step = 0; at < piece.length && !this.isBetweenRows; step = 2 * step + TEXT_STEP) {
      const end = piece.indexOf(LINE_FEED, at + step) + 1 || piece.length;
      this.add(decode(piece.subarray(at, end)));
      at = end;
    }
    const lines = piece.subarray(at, piece.lastIndexOf(LINE_FEED) + 1);
    const isSettled = (text = decode(lines)) => text === text.normalize();
    const nextLine = lines.length > 0 ? this.delimited?.addBytes(lines, this.line, isSettled) : undefined;
    if (nextLine !== undefined) [this.line, at] = [nextLine, at + lines.length];
    if (at < piece.length) this.add(decode(piece.subarray(at)));
  }

  finish(): void {
    // Old Windows programs end a file with Ctrl-Z.
    this.pending = `${this.pending.endsWith('\x1A') ? this.pending.slice(0, -1) : this.pending}\n`;
    this.hasEnded = true;
    this.readLines();
    if (this.pending !== '') throw quoteError(this.line, this.report);
  }

  /** Whether the next byte starts a row of delimited text, which can be split as it is. */
  private get isBetweenRows(): boolean {
    const isPlain = this.form?.format === 'delimited' && !this.form.mixesCommas && !this.isFenced;
    return isPlain && this.builder.width > 0 && this.pending === '' && !this.afterReturn;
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
    // The header is read apart from the rest, which can then go to the splitter.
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
      this.delimited ??= new DelimitedReader(form.delimiter, this.options.quotes, builder, this.report, this.splitter);
      this.putBack(this.delimited.addText(form.mixesCommas ? withPlainCommas(text) : text, line, this.hasEnded));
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
