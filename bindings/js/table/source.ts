// A parsed table as a source of blocks for the core.
import { type BlockWriter, Kind, Layout, type Source } from '../block.js';
import { Buffer } from '../memory.js';
import { type Packed, type Records, locate } from './chunk.js';
import type { ParsedTable } from './types.js';

function writeRecords(block: BlockWriter, { rows }: Records, first: number, count: number, positions: Int32Array) {
  let written = 0;
  for (let at = 0; written < count && !block.isFull; written++) {
    const row = rows[first + written];
    for (let j = 0; j < positions.length; j++) block.put(at++, positions[j] < 0 ? null : row[positions[j]]);
  }
  return written;
}

function writeSpans(words: Uint32Array, at: number, starts: Uint32Array, cell: number, count: number, origin: number) {
  for (let start = starts[cell], last = cell + count; cell < last; at += 2) {
    const next = starts[++cell];
    words[at] = start - origin;
    words[at + 1] = next - start - 1;
    start = next;
  }
}

// The rows' bytes are copied whole, and each cell is a span of them.
function writePacked(block: BlockWriter, chunk: Packed, first: number, count: number, positions: Int32Array) {
  const { memory } = block;
  const { starts, stride } = chunk;
  const origin = starts[first * stride];
  const text = chunk.bytes.subarray(origin, starts[(first + count) * stride - 1]);
  const cells = count * positions.length;
  const textAddress = memory.reserve(Buffer.Text, text.length);
  const kindsAddress = memory.reserve(Buffer.Kinds, cells);
  const { bytes, words } = memory;
  bytes.set(text, textAddress);
  bytes.fill(Kind.Text, kindsAddress, kindsAddress + cells);
  block.layout = Layout.Cells;
  const width = positions.length;
  // Neighbouring columns are taken together, since each cell then starts where the last one ended.
  for (let j = 0, run; j < width; j += run) {
    for (run = 1; positions[j] >= 0 && positions[j + run] === positions[j] + run;) run++;
    for (let row = 0; row < count; row++) {
      const at = 2 * (block.base + row * width + j);
      if (positions[j] < 0) words[at] = words[at + 1] = 0;
      else writeSpans(words, at, starts, (first + row) * stride + positions[j], run, origin);
    }
  }
  return count;
}

export function parsedSource({ names, rowCount, reading, positions, chunks }: ParsedTable): Source {
  const line = (row: number) => {
    const [chunk, place] = locate(chunks, row);
    return chunk.lines[place];
  };
  return {
    description: { rows: rowCount, names, reading, hasLines: rowCount > 0 && line(0) > 0 },
    line,
    write(block, first, wanted, columns) {
      const [chunk, place] = locate(chunks, first);
      const count = Math.min(wanted, chunk.lines.length - place);
      const chosen = columns.map((column) => (column < 0 ? -1 : positions[column]));
      block.start(count * chosen.length);
      return 'rows' in chunk
        ? writeRecords(block, chunk, place, count, chosen)
        : writePacked(block, chunk, place, count, chosen);
    },
  };
}
