// A sample from all of a file that is seen only once, a chunk at a time.
import { type Chunk, type Packed, countRows, filter, spell } from './chunk.js';
import type { ParsedTable } from './types.js';

const [MOST_ROWS, MOST_CELLS, MOST_TEXT] = [8192, 500_000, 8_000_000];
const FEWEST_ROWS = 16;

/** A number in [0, 1) for each row of the file, spread evenly whatever period the file has. */
const lot = (row: number) => (Math.imul(row, 0x9e3779b1) >>> 0) / 2 ** 32;

const detached = (cell: unknown) => (typeof cell === 'string' ? (JSON.parse(JSON.stringify(cell)) as string) : cell);

function withOwnBytes({ bytes, starts, stride, lines }: Packed): Packed {
  const rows = Array.from(lines, (_, row) => bytes.subarray(starts[row * stride], starts[(row + 1) * stride - 1]));
  const own = { bytes: new Uint8Array(rows.reduce((size, row) => size + row.length, 0)), starts: starts.slice() };
  let size = 0;
  rows.forEach((text, row) => {
    own.bytes.set(text, size);
    for (let at = row * stride; at < (row + 1) * stride; at++) own.starts[at] += size - starts[row * stride];
    size += text.length;
  });
  return { ...own, stride, lines };
}

/** Some rows of a chunk, with each one's lot. */
class Part {
  readonly chunk: Chunk;
  readonly lots: number[];
  readonly size: number;

  /** The rows are copied, since a view of them or a slice of a string would keep the whole chunk alive. */
  constructor(from: Chunk, lots: number[], share: number) {
    const drawn = filter(from, (row) => lots[row] < share);
    const chunk =
      'rows' in drawn ? { ...drawn, rows: drawn.rows.map((row) => row.map(detached)) } : withOwnBytes(drawn);
    this.chunk = chunk;
    this.lots = lots.filter((each) => each < share);
    this.size =
      'rows' in chunk
        ? chunk.rows.flat().reduce((sum: number, cell) => sum + spell(cell).length, 0)
        : chunk.bytes.length;
  }
}

/** The rows whose lot is below a share, which halves whenever they grow too many. */
export class Sample {
  private share = 1;
  private parts: Part[] = [];
  private seen = 0;
  private revisited = 0;

  get chunks(): Chunk[] {
    return this.parts.map(({ chunk }) => chunk);
  }

  add({ chunks, positions }: ParsedTable): void {
    for (const chunk of chunks) {
      const lots = Array.from(chunk.lines, () => lot(this.seen++));
      const part = new Part(chunk, lots, this.share);
      if (part.lots.length > 0) this.parts.push(part);
      while (this.isTooLarge(positions.length)) this.halve();
    }
  }

  /** For a second pass over the file: the next chunk's rows that are not in the sample. */
  restOf(chunk: Chunk): Chunk {
    return filter(chunk, () => lot(this.revisited++) >= this.share);
  }

  private isTooLarge(width: number): boolean {
    const rows = countRows(this.chunks);
    const size = this.parts.reduce((sum, part) => sum + part.size, 0);
    return rows > FEWEST_ROWS && (rows > MOST_ROWS || rows * width > MOST_CELLS || size > MOST_TEXT);
  }

  private halve(): void {
    this.share /= 2;
    this.parts = this.parts
      .map(({ chunk, lots }) => new Part(chunk, lots, this.share))
      .filter(({ lots }) => lots.length > 0);
  }
}
