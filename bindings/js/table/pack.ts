// Holds text cells as UTF-8 and offsets, which take a fraction of the memory of strings and reach the core in one copy.
import type { Chunk, Packed, Records } from './chunk.js';

// Longer text may hold a cell past the limit, which is checked as strings are written.
const LONGEST_TEXT = 10_000_000;
const [UNIT_SEPARATOR, RECORD_SEPARATOR] = ['\x1F', '\x1E'];

/** The ASCII characters that end a cell and a line, and whether a cell may be in quotes. */
export interface Marks {
  cellEnd: string;
  lineEnd: string;
  quotes: boolean;
}

/**
 * Finds the cells of `lineCount` whole lines, and gives up unless each row has `width` of them, quoted just as RFC 4180
 * says. Empty lines are skipped, and so is a last row whose quote is still open: `nextLine` is where that one starts.
 */
export function pack(
  text: string,
  firstLine: number,
  lineCount: number,
  width: number,
  marks: Marks,
): { chunk: Packed; nextLine: number } | undefined {
  if (text.length > LONGEST_TEXT || lineCount * width > text.length) return undefined;
  const separator = marks.cellEnd.charCodeAt(0);
  const terminator = marks.lineEnd.charCodeAt(0);
  const quote = marks.quotes ? 0x22 : -1;
  const bytes = new TextEncoder().encode(text);
  const stride = width + 1;
  const starts = new Uint32Array(lineCount * stride);
  const lines = new Uint32Array(lineCount);
  let rows = 0;
  let line = firstLine;
  // The bytes close up in place as quotes are dropped.
  reading: for (let from = 0, to = 0; from < bytes.length; line++) {
    let byte = bytes[from++];
    if (byte === terminator) continue;
    const first = rows * stride;
    let cell = first + 1;
    let innerLines = 0;
    starts[first] = to;
    for (; byte !== terminator; byte = bytes[from++]) {
      if (byte === quote && to === starts[cell - 1]) {
        while ((byte = bytes[from++]) !== quote || (byte = bytes[from++]) === quote) {
          if (from === bytes.length) break reading;
          if (byte === terminator) innerLines++;
          bytes[to++] = byte;
        }
        if (byte === terminator) break;
        if (byte !== separator) return undefined;
      } else if (byte === quote && bytes[starts[cell - 1]] === 0x20) return undefined;
      bytes[to++] = byte;
      // Storing at every byte spares a branch that no processor could predict.
      starts[cell] = to;
      cell += ((byte ^ separator) - 1) >>> 31;
    }
    if (cell !== first + width) return undefined;
    starts[cell] = ++to;
    lines[rows++] = line;
    line += innerLines;
  }
  return { chunk: { bytes, starts, stride, lines: lines.subarray(0, rows) }, nextLine: line };
}

/** Packs rows of `width` strings, and leaves any others as they are. */
export function compact(records: Records, width: number): Chunk {
  const { rows, lines } = records;
  if (!rows.every((row) => row.length === width && row.every((cell) => typeof cell === 'string'))) return records;
  const text = rows.map((row) => row.join(UNIT_SEPARATOR) + RECORD_SEPARATOR).join('');
  const marks = { cellEnd: UNIT_SEPARATOR, lineEnd: RECORD_SEPARATOR, quotes: false };
  const packed = pack(text, 0, rows.length, width, marks);
  // A cell may hold one of the marks.
  const isWhole = packed?.nextLine === rows.length && packed.chunk.lines.length === rows.length;
  return isWhole ? { ...packed.chunk, lines: Uint32Array.from(lines) } : records;
}
