// What the page asks about how well the model fits its table.
import type { Bayes, ColumnFamily, FitOptions, Label } from 'bayeskit';
import type { Failure } from '../../shared/failure';
import { entry, fitOptions, model, setup, table, withModel } from './current';
import { type Query, forTuning } from './setup';

const MOST_TABLES = 60;
const MOST_VALUES = 40;
const MOST_DOTS = 600;
/** Pairs grow with the square of the columns. */
const MOST_COMPARED = 60;

/** Only the heavy worker asks these questions, and it has all of bayeskit. */
const bayes = () => entry as Bayes;

export function tuning(by: 'accuracy' | 'logLoss', onProgress: (share: number) => void) {
  const { options, settings, language } = setup();
  // The callback is a comlink proxy, whose promise nobody awaits.
  const { model: tuned, ...report } = bayes().tune(table(), {
    ...options,
    ...forTuning(settings),
    language,
    by,
    onProgress: (share) => void onProgress(share),
  });
  // A saved model does not keep its notes on how the cells were read.
  return { ...report, notes: model().notes, file: withModel(tuned, (made) => JSON.stringify(made)) };
}

const fittedTables = () => model().tables({ rows: MOST_VALUES }).columns.slice(0, MOST_TABLES);

export const distributions = () =>
  fittedTables().map((fitted) => ({
    fitted,
    curves: fitted.rows ? undefined : bayes().classDensities(model(), fitted.column),
  }));

export function overview() {
  return {
    parameters: model().parameterCount(),
    logLikelihood: setup().saved === null ? model().logLikelihood(table()) : undefined,
    tables: fittedTables(),
  };
}

/**
 * Each row's class as bayeskit reads it, or `null` where it is missing. The rules for that are the core's alone, so a
 * model learns the class from a number that stands for its spelling.
 */
function classesOfRows(): (Label | null)[] {
  const { target, ignoreCase, missing } = setup().options;
  const written = table()[target];
  const numbers = new Map([...new Set(written)].map((cell, number) => [cell, number]));
  const spelling = written.map((cell) => numbers.get(cell)!);
  const options = {
    target: 'written',
    columns: { spelling: 'categorical' },
    ignoreCase,
    missing,
    alpha: 0,
    requireEvidence: true,
  } as const;
  try {
    const labels = withModel(bayes().fit({ spelling, written }, options), (made) =>
      Array.from(numbers.values(), (number) => made.predict({ spelling: number })),
    );
    return spelling.map((number) => labels[number]);
  } catch (error) {
    if ((error as Failure).code !== 'empty-table') throw error;
    return written.map(() => null);
  }
}

export const unlabelledRows = (): number => classesOfRows().filter((label) => label === null).length;

/** Evenly spread rows as dots. `explain` gives each number as the model read it, decimal commas and all. */
function dots(x: string, y: string) {
  const cells = table();
  const labels = classesOfRows();
  const { classes } = model();
  const stride = Math.ceil(labels.length / MOST_DOTS);
  return labels.flatMap((label, row) => {
    if (row % stride !== 0) return [];
    const { factors } = model().explain({ [x]: cells[x][row], [y]: cells[y][row] }).classes[0];
    const [across, up] = [x, y].map((name) => factors.find(({ column }) => column === name)?.level);
    const index = classes.indexOf(label!);
    return typeof across === 'number' && typeof up === 'number' ? [{ x: across, y: up, index }] : [];
  });
}

const AXES = ['x', 'y'] as const;

/** The part of the model's own range that the numbers take up. A wide class reaches far past any of its rows. */
function framing(numbers: number[], [start, end]: number[]): [from: number, to: number] | undefined {
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const margin = (most - least) / 8;
  const [from, to] = [Math.max(start, least - margin), Math.min(end, most + margin)];
  return from < to ? [from, to] : undefined;
}

/** `asked` is the query's place, which is framed with the rows. */
export function decisionMap(x: string, y: string, asked: { x?: number; y?: number }) {
  const rows = dots(x, y);
  const whole = bayes().decisionMap(model(), { x, y, points: 2 });
  const framed = [...rows, asked].filter((point) =>
    AXES.every((axis) => point[axis]! >= whole[axis][0] && point[axis]! <= whole[axis][1]),
  );
  const [xRange, yRange] = AXES.map((axis) =>
    framing(
      framed.map((point) => point[axis]!),
      whole[axis],
    ),
  );
  const map = bayes().decisionMap(model(), { x, y, xRange, yRange });
  return { names: [x, y], classes: model().classes, map, dots: rows };
}

export function validation(folds: number | 'loo') {
  // Named one by one, to leave behind the predictions for every row.
  const { classes, accuracy, logLoss, macro, confusion, perClass, reliability, correct, total, unanswered } =
    bayes().crossValidate(model(), table(), { folds });
  return { classes, accuracy, logLoss, macro, confusion, perClass, reliability, correct, total, unanswered };
}

export const bestAlpha = (folds: number | 'loo') => bayes().chooseAlpha(model(), table(), { folds });

export function dependence() {
  const comparable = model().columns.filter(({ family }) => family !== 'text' && family !== 'ignore');
  const columns = comparable.slice(0, MOST_COMPARED).map(({ name }) => name);
  const pairs = columns.length < 2 ? [] : bayes().dependence(model(), table(), { columns, count: 10 }).pairs;
  return { pairs, compared: columns.length, comparable: comparable.length };
}

/** Calibrates a model of its own, so that the working goes on showing plain Naive Bayes. */
function calibrated(cells: ReturnType<typeof table>, options: FitOptions, query: Query) {
  return withModel(bayes().fit(cells, options), (made) => {
    const before = made.predictProba(query);
    const found = bayes().calibrate(made, cells);
    return { ...found, before, after: made.predictProba(query), file: JSON.stringify(made) };
  });
}

export const calibration = (query: Query) => calibrated(table(), fitOptions(), query);

/** The query's probabilities as they are, with a column counted twice, and with that model calibrated. */
export function countedTwice(name: string, query: Query) {
  const cells = table();
  let twin = `${name} 2`;
  while (Object.hasOwn(cells, twin)) twin += '′';
  const options = fitOptions();
  const family = new Map(Object.entries(options.columns ?? {})).get(name) as ColumnFamily | undefined;
  const { before, after } = calibrated(
    { ...cells, [twin]: cells[name] },
    family ? { ...options, columns: { ...options.columns, [twin]: family } } : options,
    { ...query, [twin]: query[name] },
  );
  return [withModel(bayes().fit(cells, options), (plain) => plain.predictProba(query)), before, after];
}

/** Keeps the first row of each class, and every tenth after it. */
function mostlyHidden(labels: (Label | null)[]): (Label | null)[] {
  const seen = new Map<Label | null, number>();
  return labels.map((label) => {
    const earlier = seen.get(label) ?? 0;
    seen.set(label, earlier + 1);
    return earlier % 10 === 0 ? label : null;
  });
}

/** With `hides`, EM is given a copy of the table that lacks most classes, and is scored on how many it finds again. */
export function mixture(classes: number, hides: boolean) {
  const { target } = setup().options;
  const known = classesOfRows();
  const given = hides ? mostlyHidden(known) : known;
  const written = table()[target];
  const cells = { ...table(), [target]: given.map((label) => label ?? '') };
  const { model: fitted, trace, notes } = bayes().fitEM(cells, { ...fitOptions(), classes });
  const found = withModel(fitted, () => ({ classes: fitted.classes, labels: fitted.predictAll(cells).labels }));
  const gained = new Map<Label, number>(found.classes.map((label) => [label, 0]));
  const filled = written.map((cell, row) => {
    const label = found.labels[row];
    if (given[row] !== null || label === null) return cell;
    gained.set(label, gained.get(label)! + 1);
    return String(label);
  });
  const hidden = [...known.keys()].filter((row) => known[row] !== given[row]);
  const recovered = hidden.filter((row) => found.labels[row] === known[row]).length;
  return { trace, notes, filled, gained, trial: hides ? { hidden: hidden.length, recovered } : undefined };
}
