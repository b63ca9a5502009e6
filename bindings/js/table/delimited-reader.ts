// Reads the lines of a delimited table: with the core's splitter where they are regular, and otherwise with papaparse.
import type { TableBuilder } from './builder.js';
import type { Records } from './chunk.js';
import { type Dialect, afterLines, countLines, parseDelimited } from './delimited.js';
import { joinProse, proseWidth } from './prose.js';
import type { Report } from './report.js';
import type { Splitter } from './splitter.js';
import { mendStrayQuotes } from './stray-quotes.js';

export class DelimitedReader {
  private readonly dialect: Dialect;
  /** The table's width, if its last column holds commas without quotes. */
  private proseWidth = 0;

  /** `quotes` is the option, without which a quote may be found to be stray. */
  constructor(
    delimiter: string,
    private readonly quotes: boolean | undefined,
    private readonly builder: TableBuilder,
    private readonly report: Report,
    private readonly splitter?: Splitter,
  ) {
    this.dialect = { delimiter, quotes: quotes ?? true };
  }

  /**
   * Takes whole lines of UTF-8 if each is a row of data that needs no mending, and gives the number of the next line.
   * `isSettled` says whether bytes beyond ASCII can stay as they are.
   */
  addBytes(bytes: Uint8Array, line: number, isSettled: () => boolean): number | undefined {
    const split = this.split(bytes, line);
    if (!split || split.spansLines || !this.builder.holdsOnlyData(split.chunk)) return undefined;
    if (!split.isAscii && !isSettled()) return undefined;
    this.builder.addChunk(split.chunk);
    return split.nextLine;
  }

  /** Takes whole lines, and gives back those of a last row whose quote is still open. */
  addText(text: string, line: number, isLast: boolean): string {
    const { builder } = this;
    const split = builder.width > 0 && this.split(new TextEncoder().encode(text), line);
    // With a row on every line, no quote has swallowed any.
    const mended = split && !split.spansLines ? text : this.withoutStrayQuotes(text, line, isLast);
    if (split && mended === text && builder.holdsOnlyData(split.chunk)) {
      builder.addChunk(split.chunk);
      return split.spansLines ? text.slice(afterLines(text, split.nextLine - line)) : '';
    }
    const [records, unfinished] = parseDelimited(mended, line, this.dialect, this.report);
    builder.addRecords(this.withProseJoined(records));
    return unfinished;
  }

  private split(bytes: Uint8Array, line: number) {
    return this.splitter?.split(bytes, line, this.dialect, this.builder.width);
  }

  private withoutStrayQuotes(text: string, firstLine: number, isLast: boolean): string {
    const found =
      this.quotes === undefined && mendStrayQuotes(text, this.dialect.delimiter, this.builder.width, isLast);
    if (!found) return text;
    const line = firstLine + countLines(text.slice(0, found[1]));
    this.report.noteOnce(
      'stray-quote',
      [
        `A cell on line ${line} starts with a quote that does not enclose it. Every such quote was read as an ordinary character; quotes: true overrides that.`,
        `第 ${line} 行有单元格以引号开头，但该引号并未包裹单元格。此类引号均按普通字符读取；可传入 quotes: true 更改。`,
      ],
      { line },
    );
    return found[0];
  }

  private withProseJoined(records: Records): Records {
    const given = records.rows as string[][];
    if (this.builder.width === 0 && this.quotes !== true && this.dialect.delimiter === ',')
      this.proseWidth = proseWidth(given.filter((row) => row.join('') !== ''));
    if (this.proseWidth === 0) return records;
    const rows = given.map((row) => joinProse(row, this.proseWidth));
    const line = records.lines[rows.findIndex((row, index) => row !== given[index])];
    if (line !== undefined) {
      this.report.noteOnce(
        'unquoted-commas',
        [
          `The last cell of line ${line} holds a comma without being in quotes. Every such comma was read as part of its text; quotes: true overrides that.`,
          `第 ${line} 行的最后一个单元格含有逗号，却未加引号。此类逗号均按文本的一部分读取；可传入 quotes: true 更改。`,
        ],
        { line },
      );
    }
    return { ...records, rows };
  }
}
