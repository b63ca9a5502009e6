// A problem from stated probabilities, as it is typed: a row for each feature and value, and a column for each class.
import type { GivenProblem } from 'bayeskit';
import { type Sheet, type SheetColumn, rowCount, sheetShape } from '../../grid/sheet';
import { strings } from '../../shared/language';
import * as shape from '../../shared/shape';
import { lettersOf } from './letters';
import { type Given, readGiven } from './notation';
import { filled, refuseBadNames } from './table';

const t = strings({
  tooFew: [
    'The table needs a column of features, a column of values, and a column for each of at least two classes.',
    '表格需要一列特征、一列取值，以及至少两个类别各一列。',
  ],
  noFeature: ['This row needs the name of its feature.', '这一行缺少特征名。'],
  twice: [
    'An earlier row already gives this. Each value of a feature takes one row.',
    '前面已有一行给出此项。特征的每个取值只占一行。',
  ],
});

export interface GivenSource {
  kind: 'given';
  sheet: Sheet;
  /** By the id of a class's column. */
  priors: Readonly<Record<string, string>>;
  /** By a feature's name. */
  query: Readonly<Record<string, string>>;
  /** By `lossKey`. `null` where every error costs the same. */
  loss: Readonly<Record<string, string>> | null;
  /** Under a loss: the decisions that are no class, such as "reject". */
  decisions: string;
  /** Those that stand for numbers, perhaps with their ranges. */
  letters: string;
}

export const givenShape = shape.object<GivenSource>({
  kind: shape.oneOf('given'),
  sheet: sheetShape,
  priors: shape.record(shape.text),
  query: shape.record(shape.text),
  loss: shape.nullable(shape.record(shape.text)),
  decisions: shape.fallback(shape.text, ''),
  letters: shape.fallback(shape.text, ''),
});

export const givenSource = (sheet: Sheet, rest: Partial<GivenSource>): GivenSource => ({
  kind: 'given',
  sheet,
  priors: {},
  query: {},
  loss: null,
  decisions: '',
  letters: '',
  ...rest,
});

export const classesOf = ({ sheet }: GivenSource) => sheet.slice(2);
export const featureNames = ({ sheet }: GivenSource) =>
  [...new Set(sheet[0].cells.map((cell) => cell.trim()))].filter(Boolean);
export const queryFor = ({ query }: GivenSource, feature: string) =>
  Object.hasOwn(query, feature) ? query[feature] : '';

interface Decision {
  id: number | string;
  name: string;
}

/** The classes, and then the other decisions, which are known by position so that retyping one keeps its losses. */
export function decisionsOf(source: GivenSource): Decision[] {
  const classes = classesOf(source);
  const typed = new Set(source.decisions.split(/[,;，；、]/).map((name) => name.trim()));
  const others = [...typed].filter((name) => name && !classes.some((each) => each.name === name));
  return [...classes, ...others.map((name, at) => ({ id: `+${at}`, name }))];
}

export const lossKey = (decision: Decision, truth: SheetColumn) => `${decision.id} ${truth.id}`;
export const lossOf = ({ loss }: GivenSource, decision: Decision, truth: SheetColumn) =>
  loss?.[lossKey(decision, truth)] ?? (decision === truth ? '0' : '1');

const atCell = (message: string, { name }: SheetColumn, row?: number) =>
  Object.assign(new Error(message), { details: { column: name, row } });

/** A row without a feature's name continues the one above, as a merged cell does. */
function rowsOf({ sheet }: GivenSource) {
  let feature = '';
  return Array.from({ length: rowCount(sheet) }, (_, row) => ({
    row,
    feature: (feature = sheet[0].cells[row].trim() || feature),
    value: sheet[1].cells[row].trim(),
  }));
}

function distributionOf(rows: ReturnType<typeof rowsOf>, column: SheetColumn): Given {
  const cells = new Map<string, string>();
  for (const { row, value } of rows) {
    const cell = column.cells[row].trim();
    if (!cell) continue;
    if (cells.has(value) || cells.has('') || (!value && cells.size > 0)) throw atCell(t.twice, column, row);
    cells.set(value, cell);
  }
  return cells.has('') ? readGiven(cells.get('')!) : Object.fromEntries(cells);
}

export function givenProblem(source: GivenSource): GivenProblem {
  const { sheet } = source;
  refuseBadNames(sheet);
  const classes = classesOf(source);
  if (classes.length < 2) throw new Error(t.tooFew);
  const rows = rowsOf(source);
  if (rows[0]?.feature === '') throw atCell(t.noFeature, sheet[0], 0);
  const byClass = <T>(make: (column: SheetColumn) => T) =>
    Object.fromEntries(classes.map((column) => [column.name, make(column)]));
  const features = featureNames(source);
  return {
    kind: 'given',
    priors: filled(classes.map(({ id, name }) => [name, source.priors[id]])) ?? (source.loss ? undefined : {}),
    ...(source.letters.trim() && { letters: lettersOf(source.letters) }),
    likelihoods: Object.fromEntries(
      features.map((name) => [
        name,
        byClass((column) =>
          distributionOf(
            rows.filter(({ feature }) => feature === name),
            column,
          ),
        ),
      ]),
    ),
    query: filled(features.map((name) => [name, queryFor(source, name)])),
    ...(source.loss && {
      loss: Object.fromEntries(
        decisionsOf(source).map((each) => [each.name, byClass((truth) => lossOf(source, each, truth))]),
      ),
    }),
  };
}

/** The cell of the sheet that a path such as `likelihoods.link.spam.yes` is about, or the first of several. */
export function cellAt(source: GivenSource, path: string): { column: string; row: number } | undefined {
  if (classesOf(source).length === 0) return undefined;
  const cells = rowsOf(source).flatMap(({ row, feature, value }) =>
    classesOf(source).map(({ name }) => ({ column: name, row, value, parent: `likelihoods.${feature}.${name}` })),
  );
  const own = path.replace(/^problem\./, '');
  return (
    cells.find(({ parent, value }) => own === `${parent}.${value}`) ??
    cells.find(({ parent }) => `${own}.`.startsWith(`${parent}.`))
  );
}
