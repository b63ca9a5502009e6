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
  const end = (first + count) * stride;
  for (let row = first * stride, at = 2 * block.base; row < end; row += stride) {
    for (let j = 0; j < positions.length; j++, at += 2) {
      const position = positions[j];
      const start = position < 0 ? origin : starts[row + position];
      words[at] = start - origin;
      words[at + 1] = position < 0 ? 0 : starts[row + position + 1] - start - 1;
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
