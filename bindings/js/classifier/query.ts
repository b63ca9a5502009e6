// The forms that a model's queries and data may take.
import type { BlockWriter } from '../block.js';
import { BayesError, wrongType } from '../error.js';
import { type Cells, type Source, isRow, tableSource, writeRow } from '../source.js';
import { isParsedTable } from '../table/parsed.js';
import { isTypedArray } from '../tape.js';
import { matrixSource, writeCells } from './matrix.js';

/** What `layout` in bindings/exports/predict.cpp gives. */
export interface InputLayout {
  inputs: string[];
  /** Those, and the names that the model knows and does not use. */
  names: ReadonlySet<string>;
  matrixWidth: number;
  /** The model's one text column, which a bare string stands for. */
  text: string | null;
  /** Whether a column follows the data, so that `inputs` may change their order. */
  follows: boolean;
}

const isDocument = (query: unknown): boolean => typeof query === 'string' || Array.isArray(query);

function isVector(query: unknown): query is ArrayLike<unknown> {
  return Array.isArray(query) ? typeof query[0] !== 'object' || query[0] === null : isTypedArray(query);
}

function asRow({ text }: InputLayout, query: unknown): Cells {
  if (isRow(query)) return query;
  if (text !== null && isDocument(query)) return { [text]: query };
  throw wrongType('query', ['an object of cells by column name', '以列名为键的对象'], query);
}

/** Writes an ordinary query as a block of one row, and gives its width. Gives 0 for one that `querySource` must take. */
export function writeQuery(block: BlockWriter, layout: InputLayout, query: unknown): number {
  const { inputs, matrixWidth } = layout;
  if (matrixWidth > 0) {
    if (!isVector(query) || query.length !== matrixWidth) return 0;
    block.start(matrixWidth);
    writeCells(block, 0, query, 0, matrixWidth);
    return matrixWidth;
  }
  const row = asRow(layout, query);
  // The core judges a query that names no column, or that lacks one and may have it under another spelling.
  let present = 0;
  for (const name of inputs) if (Object.hasOwn(row, name)) present++;
  if (present === 0 || (present < inputs.length && Object.keys(row).some((key) => !layout.names.has(key)))) return 0;
  block.start(inputs.length);
  writeRow(block, 0, row, inputs);
  return inputs.length;
}

export function querySource(layout: InputLayout, query: unknown): Source {
  if (layout.matrixWidth === 0) return tableSource([asRow(layout, query)]);
  const source = matrixSource(isVector(query) ? [query] : query, layout.matrixWidth);
  const { rows } = source.description;
  if (rows !== 1)
    throw new BayesError('invalid-matrix', [
      `A query is one row, but this has ${rows}. Use predictAll for many.`,
      `查询只能有一行，而这里有 ${rows} 行。多行请用 predictAll。`,
    ]);
  return source;
}

export function dataSource({ matrixWidth, text }: InputLayout, data: unknown): Source {
  if (matrixWidth > 0) return matrixSource(data, matrixWidth);
  return tableSource(text !== null && Array.isArray(data) && isDocument(data[0]) ? { [text]: data as unknown } : data);
}

/** What `update` and its like take: a table, a matrix and its labels, or one row of either. */
export function rowsSource(layout: InputLayout, data: unknown, y?: unknown, options?: { weights?: unknown }): Source {
  // A row has a label, which is no array.
  const isOne =
    layout.matrixWidth > 0
      ? isVector(data) && ['string', 'number', 'boolean'].includes(typeof y)
      : isRow(data) &&
        !isParsedTable(data) &&
        Object.values(data).some((cell) => !Array.isArray(cell) && !isTypedArray(cell));
  return isOne ? labelledSource(layout, [data], [y], options) : labelledSource(layout, data, y, options);
}

export function labelledSource(
  { matrixWidth }: InputLayout,
  data: unknown,
  y?: unknown,
  options?: { weights?: unknown },
): Source {
  if (matrixWidth === 0) return tableSource(data);
  const [unknown] = Object.keys(options ?? {}).filter((key) => key !== 'weights');
  if (unknown)
    throw new BayesError(
      'unknown-option',
      [
        `${unknown} is not an option here. The only one is weights.`,
        `${unknown} 不是这里的选项，唯一的选项是 weights。`,
      ],
      {
        option: unknown,
      },
    );
  return matrixSource(data, matrixWidth, { y, weights: options?.weights });
}
