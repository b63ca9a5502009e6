// A problem on a table or on documents, as it is typed.
import type { ClassifyProblem, ColumnOptions, FitOptions } from 'bayeskit';
import { type Sheet, type SheetColumn, badName, rowCount, sheetShape, targetOf } from '../../grid/sheet';
import { t as gridText } from '../../grid/strings';
import { numberOrText } from '../../estimate/form/lists';
import { failureAt } from '../../shared/Entry';
import { strings } from '../../shared/language';
import * as shape from '../../shared/shape';

const t = strings({ noRows: ['Type or paste some rows, each with its class.', '请输入或粘贴几行带类别的数据。'] });

export const COLUMN_KINDS = [
  'auto',
  'categorical',
  'gaussian',
  'bernoulli',
  'poisson',
  'exponential',
  'text',
  'ignore',
] as const;

/** A rule that is `open` is one on which the question is silent, so any course's earns the mark. */
export const RULES = {
  smoothing: ['open', 'none', 'laplace', 'alpha', 'm'],
  prior: ['open', 'counted', 'smoothed'],
  variance: ['open', 'mle', 'unbiased'],
  words: ['open', 'multinomial', 'bernoulli', 'binary'],
} as const;

export type Rules = { [Name in keyof typeof RULES]: (typeof RULES)[Name][number] };

/** Columns are named by their ids, so renaming one loses nothing. */
export interface TableSource extends Rules {
  kind: 'table';
  sheet: Sheet;
  target: number;
  families: Readonly<Record<string, (typeof COLUMN_KINDS)[number]>>;
  query: Readonly<Record<string, string>>;
  /** α or m. */
  strength: string;
}

export const tableShape = shape.object<TableSource>({
  kind: shape.oneOf('table'),
  sheet: sheetShape,
  target: shape.number,
  families: shape.record(shape.oneOf(...COLUMN_KINDS)),
  query: shape.record(shape.text),
  strength: shape.text,
  smoothing: shape.oneOf(...RULES.smoothing),
  prior: shape.oneOf(...RULES.prior),
  variance: shape.oneOf(...RULES.variance),
  words: shape.oneOf(...RULES.words),
});

export function tableSource(sheet: Sheet, rest: Partial<TableSource> = {}): TableSource {
  const rules = { smoothing: 'open', prior: 'open', variance: 'open', words: 'open' } as const;
  return { kind: 'table', sheet, target: sheet.at(-1)!.id, families: {}, query: {}, strength: '2', ...rules, ...rest };
}

export const featuresOf = (source: TableSource) =>
  source.sheet.filter((column) => column !== targetOf(source) && source.families[column.id] !== 'ignore');

/** The values that were filled in, or `null` when there are none. */
export function filled(fields: [name: string, text: string | undefined][]): Record<string, string> | null {
  const given = fields.flatMap(([name, text]) => (text?.trim() ? [[name, text.trim()] as const] : []));
  return given.length > 0 ? Object.fromEntries(given) : null;
}

export function refuseBadNames(sheet: Sheet): void {
  if (badName(sheet) >= 0) throw failureAt('names', gridText.badName);
}

const hasPartedWords = (cell: string) => /\p{Script=Han}[\s、/]+\p{Script=Han}/u.test(cell);

/** The column of a pasted table that holds documents: parted Chinese words, or phrases in the place of other documents. */
export function documentsIn(sheet: Sheet, { families }: TableSource): SheetColumn | undefined {
  const length = ({ cells }: SheetColumn) => cells.join('').length;
  const longest = sheet.reduce((best, column) => (length(column) > length(best) ? column : best));
  const hadDocuments = Object.values(families).includes('text');
  const isDocument = (cell: string) =>
    hasPartedWords(cell) || (hadDocuments && /\S\s+\S|\p{Script=Han}{4}/u.test(cell));
  return 2 * new Set(longest.cells.filter(isDocument)).size > longest.cells.length ? longest : undefined;
}

/** Chinese exercises come with their words already parted by spaces, which the tokeniser would split further. */
function readerFor({ families }: TableSource, { id, cells }: SheetColumn): (text: string) => string | string[] {
  const isSegmented = families[id] === 'text' && cells.some(hasPartedWords);
  return isSegmented ? (text) => text.split(/[\s\p{P}]+/u).filter(Boolean) : (text) => text;
}

export function tableProblem(source: TableSource): ClassifyProblem {
  const { sheet, families, smoothing, prior, variance, words } = source;
  refuseBadNames(sheet);
  if (rowCount(sheet) === 0) throw new Error(t.noRows);
  const target = targetOf(source);
  const strength = numberOrText(source.strength.trim());
  const columns = sheet.flatMap(({ id, name }): [string, ColumnOptions][] => {
    const family = families[id] ?? 'auto';
    if (family === 'auto' || id === target.id) return [];
    return [[name, family === 'text' && words !== 'open' ? { family, model: words } : { family }]];
  });
  const options: FitOptions = {
    target: target.name,
    columns: Object.fromEntries(columns),
    ...{ open: {}, none: { alpha: 0 }, laplace: { alpha: 1 }, alpha: { alpha: strength }, m: { m: strength } }[
      smoothing
    ],
    ...{ open: {}, counted: { classAlpha: 0 }, smoothed: { classAlpha: smoothing === 'alpha' ? strength : 1 } }[prior],
    ...(variance !== 'open' && { variance }),
  };
  const readers = new Map(sheet.map((column) => [column.name, column === target ? String : readerFor(source, column)]));
  const read = (cells: [name: string, text: string][]) =>
    Object.fromEntries(cells.map(([name, text]) => [name, readers.get(name)!(text)]));
  const table = Array.from({ length: rowCount(sheet) }, (_, row) =>
    read(sheet.map(({ name, cells }) => [name, cells[row]])),
  );
  const query = filled(featuresOf(source).map(({ id, name }) => [name, source.query[id]]));
  return { kind: 'classify', table, options, query: query && read(Object.entries(query)) };
}
