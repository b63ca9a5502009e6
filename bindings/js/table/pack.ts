// Holds text cells as UTF-8 and offsets, which take a fraction of the memory of strings and reach the core in one copy.
import type { Chunk, Packed, Records } from './chunk.js';

// Longer text may hold a cell past the limit, which is checked as strings are written.
const LONGEST_TEXT = 10_000_000;
const [UNIT_SEPARATOR, RECORD_SEPARATOR] = ['\x1F', '\x1E'];

/** Finds the cells of text that has, for each of `lines`, `width` cells and then `rowEnd`. Both marks are ASCII. */
export function pack(
  text: string,
  lines: Uint32Array,
  width: number,
  cellEnd: string,
  rowEnd: string,
): Packed | undefined {
  if (text.length > LONGEST_TEXT || lines.length * width > text.length) return undefined;
  const [separator, terminator] = [cellEnd.charCodeAt(0), rowEnd.charCodeAt(0)];
  const bytes = new TextEncoder().encode(text);
  const stride = width + 1;
  const starts = new Uint32Array(lines.length * stride);
  let at = 0;
  for (let row = 0; row < lines.length; row++) {
    let cell = row * stride;
    starts[cell++] = at;
    // Storing at every byte spares a branch that no processor could predict.
    for (let byte = bytes[at++]; byte !== terminator; byte = bytes[at++]) {
      starts[cell] = at;
      cell += ((byte ^ separator) - 1) >>> 31;
    }
    if (cell !== row * stride + width) return undefined;
    starts[cell] = at;
  }
  return at === bytes.length ? { bytes, starts, stride, lines } : undefined;
}

/** Packs rows of `width` strings, and leaves any others as they are. */
export function compact(records: Records, width: number): Chunk {
  const { rows, lines } = records;
  if (!rows.every((row) => row.length === width && row.every((cell) => typeof cell === 'string'))) return records;
  const text = rows.map((row) => row.join(UNIT_SEPARATOR) + RECORD_SEPARATOR).join('');
  return pack(text, Uint32Array.from(lines), width, UNIT_SEPARATOR, RECORD_SEPARATOR) ?? records;
}
