// The forms of a matrix, as a source of blocks. Its labels and weights follow it as named columns.
import { type BlockWriter, Layout } from '../block.js';
import { BayesError, type Words, wrongType } from '../error.js';
import { Buffer } from '../memory.js';
import { type Source, checkColumn, isRow, writeColumns } from '../source.js';
import { isTypedArray } from '../tape.js';

interface MatrixSource {
  rows: number;
  cols: number;
  sparse?: boolean;
  write(block: BlockWriter, first: number, count: number): number;
}

// With this many entries a sparse block ends early, so that it stays in the processor's cache.
const ENTRY_BUDGET = 16_384;

const invalid = (message: Words): BayesError => new BayesError('invalid-matrix', message);

/** Writes `count` cells of an array. */
export function writeCells(
  block: BlockWriter,
  at: number,
  cells: ArrayLike<unknown>,
  first: number,
  count: number,
): void {
  const { doubles } = block.memory;
  let j = 0;
  // Four at a time, for as long as they are numbers.
  for (let from = first, to = block.base + at; j + 4 <= count; j += 4, from += 4, to += 4) {
    const a = cells[from],
      b = cells[from + 1],
      c = cells[from + 2],
      d = cells[from + 3];
    if (typeof a !== 'number' || typeof b !== 'number' || typeof c !== 'number' || typeof d !== 'number') break;
    doubles[to] = a;
    doubles[to + 1] = b;
    doubles[to + 2] = c;
    doubles[to + 3] = d;
  }
  for (; j < count; j++) {
    const cell = cells[first + j];
    if (typeof cell === 'number') block.memory.doubles[block.base + at + j] = cell;
    else block.put(at + j, cell);
  }
}

function writeRun(block: BlockWriter, cells: ArrayLike<unknown>, first: number, count: number): void {
  block.start(count);
  if (isTypedArray(cells) && typeof cells[0] !== 'bigint')
    block.memory.doubles.set(cells.subarray(first, first + count), block.base);
  else writeCells(block, 0, cells, first, count);
}

function writeIntegers(block: BlockWriter, cells: ArrayLike<number>): void {
  block.start(cells.length);
  block.memory.integers.set(cells, 2 * block.base);
  block.layout = Layout.Integers;
}

function nested(rows: readonly unknown[], expectedCols: number): MatrixSource {
  const cols = rows.length === 0 ? expectedCols : checkColumn('X[0]', rows[0]).length;
  return {
    rows: rows.length,
    cols,
    write(block, first, count) {
      block.start(count * cols);
      for (let i = 0; i < count; i++) {
        const row = rows[first + i];
        const cells = Array.isArray(row) ? row : checkColumn(`X[${first + i}]`, row);
        if (cells.length !== cols)
          throw invalid([
            `X[${first + i}] has ${cells.length} values, but X[0] has ${cols}.`,
            `X[${first + i}] 有 ${cells.length} 个值，而 X[0] 有 ${cols} 个。`,
          ]);
        writeCells(block, i * cols, cells, 0, cols);
      }
      return count;
    },
  };
}

function dense(data: ArrayLike<unknown>, cols: number): MatrixSource {
  if (data.length % cols !== 0)
    throw invalid([
      `X.data has ${data.length} values, which is not a whole number of rows of ${cols}.`,
      `X.data 有 ${data.length} 个值，不能分成每行 ${cols} 个。`,
    ]);
  const areIntegers = isTypedArray(data) && /^(Int32|(Int|Uint)(8|16))Array$/.test(data.constructor.name);
  return {
    rows: data.length / cols,
    cols,
    write(block, first, count) {
      if (areIntegers) writeIntegers(block, data.subarray(first * cols, (first + count) * cols));
      else writeRun(block, data, first * cols, count * cols);
      return count;
    },
  };
}

// Copying into integers would turn 2.9 into 2 and null into 0 without a word.
function wholeNumbers(place: string, given: unknown): Uint32Array {
  const values = checkColumn(place, given);
  if (/^(Int|Uint)\d+Array$/.test(values.constructor.name)) return values as Uint32Array;
  const result = new Uint32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const value = typeof values[i] === 'bigint' ? Number(values[i]) : values[i];
    result[i] = value as number;
    if (result[i] !== value)
      throw invalid([
        `${place}[${i}] must be a whole number, zero or more, but is ${String(value)}.`,
        `${place}[${i}] 应为非负整数，实际为 ${String(value)}。`,
      ]);
  }
  return result;
}

function sparse(data: ArrayLike<unknown>, indices: Uint32Array, starts: Uint32Array, cols: number): MatrixSource {
  const rows = starts.length - 1;
  if (starts[0] !== 0 || starts[rows] !== data.length || indices.length !== data.length) {
    throw invalid([
      `X.indptr must run from 0 to the length of X.data (${data.length}), and X.indices must be as long as X.data.`,
      `X.indptr 应从 0 开始，到 X.data 的长度（${data.length}）结束，且 X.indices 应与 X.data 等长。`,
    ]);
  }
  for (let i = 0; i < rows; i++) {
    if (starts[i] > starts[i + 1])
      throw invalid([
        `X.indptr must never decrease, but does at ${i + 1}.`,
        `X.indptr 不能递减，但在位置 ${i + 1} 处变小了。`,
      ]);
  }
  return {
    rows,
    cols,
    sparse: true,
    write(block, first, count) {
      const { memory } = block;
      const start = starts[first];
      const rowStarts = memory.reserve(Buffer.RowStarts, 4 * (count + 1)) >>> 2;
      let written = 0;
      memory.words[rowStarts] = 0;
      do memory.words[rowStarts + ++written] = starts[first + written] - start;
      while (written < count && starts[first + written] - start < ENTRY_BUDGET);
      const end = starts[first + written];
      const address = memory.reserve(Buffer.Indices, 4 * (end - start) + 4);
      memory.words.set(indices.subarray(start, end), address >>> 2);
      writeRun(block, data, start, end - start);
      if (block.layout !== Layout.Numbers)
        throw invalid(['X.data of a sparse matrix must hold only numbers.', '稀疏矩阵的 X.data 只能包含数字。']);
      block.layout = Layout.Sparse;
      return written;
    },
  };
}

function readMatrix(matrix: unknown, expectedCols: number): MatrixSource {
  if (Array.isArray(matrix)) return nested(matrix, expectedCols);
  if (!isRow(matrix))
    throw wrongType(
      'X',
      [
        'an array of rows, { data, cols } or { data, indices, indptr, cols }',
        '行的数组、{ data, cols } 或 { data, indices, indptr, cols }',
      ],
      matrix,
    );
  const { cols, indices, indptr } = matrix;
  const data = checkColumn('X.data', matrix.data);
  if (typeof cols !== 'number' || !Number.isInteger(cols) || cols < 1 || cols > 2 ** 31) {
    throw invalid([
      `X.cols must be a whole number, 1 or more, but is ${String(cols)}.`,
      `X.cols 应为正整数，实际为 ${String(cols)}。`,
    ]);
  }
  if (indices === undefined && indptr === undefined) return dense(data, cols);
  return sparse(data, wholeNumbers('X.indices', indices), wholeNumbers('X.indptr', indptr), cols);
}

/** A column of labels, or one column a class. */
function labelColumns(y: unknown, rows: number): [string, ArrayLike<unknown>][] {
  const labels = checkColumn('y', y, rows);
  if (!Array.isArray(labels[0]) && !isTypedArray(labels[0])) return [['y', labels]];
  const classes = (labels[0] as ArrayLike<unknown>).length;
  const shares = Array.from(labels, (row, i) => checkColumn(`y[${i}]`, row));
  const uneven = shares.findIndex((row) => row.length !== classes || classes === 0);
  if (uneven >= 0)
    throw invalid([
      `y[${uneven}] has ${shares[uneven].length} values, but every row of y needs one for each class.`,
      `y[${uneven}] 有 ${shares[uneven].length} 个值，而 y 的每一行应为每个类别各给一个值。`,
    ]);
  return Array.from({ length: classes }, (_, k) => [`y[${k}]`, shares.map((row) => row[k])]);
}

export function matrixSource(X: unknown, expectedCols: number, labelled?: { y: unknown; weights: unknown }): Source {
  const matrix = readMatrix(X, expectedCols);
  const named = labelled ? labelColumns(labelled.y, matrix.rows) : [];
  if (labelled?.weights != null) named.push(['weights', checkColumn('weights', labelled.weights, matrix.rows)]);
  return {
    description: {
      rows: matrix.rows,
      names: named.map(([name]) => name),
      matrixWidth: matrix.cols,
      sparse: matrix.sparse,
    },
    write(block, first, count, columns) {
      if (columns[0] === 0) return matrix.write(block, first, count);
      return writeColumns(
        block,
        first,
        count,
        Array.from(columns, (column) => named[column - matrix.cols]?.[1]),
      );
    },
  };
}
