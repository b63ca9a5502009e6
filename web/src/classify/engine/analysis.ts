// What the page asks about the model and the query.
import { BayesError, type Column, type Explanation, type Label, type Note } from 'bayeskit';
import type { Failure } from '../../shared/failure';
import type { Pointed } from '../highlight';
import { bayes, fitOptions, model, setup, table } from './current';
import type { Query } from './setup';

/** More values than this are typed, not chosen from a list. */
const MOST_CHOICES = 40;
const MOST_TABLES = 60;

export interface Summary {
  /** `null` for a saved model. */
  target: string | null;
  classes: readonly Label[];
  columns: readonly Column[];
  /** The values to choose from, by column. */
  levels: Map<string, string[]>;
  notes: readonly Note[];
}

interface Analysis {
  summary: Summary;
  explanation?: Explanation;
  /** A query that cannot be read leaves the model standing. */
  queryError?: Failure;
}

function summarise(): Summary {
  const { classes, columns, notes } = model();
  const listed = model()
    .tables({ rows: MOST_CHOICES })
    .columns.filter(
      ({ family, levels = 0 }) => ['categorical', 'bernoulli'].includes(family) && levels <= MOST_CHOICES,
    );
  const levels = new Map(listed.map(({ column, rows = [] }) => [column, rows.map(({ level }) => String(level))]));
  return { target: setup().saved === null ? setup().options.target : null, classes, columns, levels, notes };
}

export function analyse(query: Query): Analysis {
  const summary = summarise();
  try {
    return { summary, explanation: model().explain(query) };
  } catch (error) {
    if (!(error instanceof BayesError)) throw error;
    return { summary, queryError: { name: error.name, message: error.message, details: error.details } };
  }
}

export const evidence = (query: Query) => model().evidence(query);

export const mostTelling = () => model().mostTelling();

const fittedTables = () => model().tables({ rows: MOST_CHOICES }).columns.slice(0, MOST_TABLES);

export const distributions = () =>
  fittedTables().map((fitted) => ({
    fitted,
    curves: fitted.rows ? undefined : bayes.classDensities(model(), fitted.column),
  }));

export function overview() {
  return {
    parameters: model().parameterCount(),
    logLikelihood: setup().saved === null ? model().logLikelihood(table()) : undefined,
    tables: fittedTables(),
  };
}

export function document(query: Query, format: 'latex' | 'markdown'): string {
  const { language, ...options } = fitOptions();
  return bayes.solve({ kind: 'classify', table: table(), options, query }, { language })[format];
}

/** Of the rows from `first` up to `end`: those that a prior or a factor counts, and those that it counts them among. */
export function rowsBehind(query: Query, { label, factor }: Pointed, first: number, end: number) {
  // One column of a few rows is a problem that `solve` takes, however large the table is.
  const { language, ...options } = fitOptions();
  const used = model().columns.filter(({ family }) => family !== 'ignore');
  const column = used.find(({ name }) => name === factor?.column) ?? used[0];
  const cells = table();
  const part = Object.fromEntries([column.name, options.target].map((name) => [name, cells[name].slice(first, end)]));
  const steps = bayes
    .solve({ kind: 'classify', table: part, options: { ...options, columns: [column] }, query }, { language })
    .steps.filter((step) => step.class === label);
  const prior = steps.find(({ step }) => step === 'prior');
  const likelihood = steps.find(
    ({ step, value }) => step === 'likelihood' && (column.family !== 'text' || value === factor?.level),
  );
  const among = (factor ? likelihood?.totalRows : undefined) ?? prior?.rows ?? [];
  const having = factor && !factor.parameters ? (likelihood?.rows ?? []) : among;
  const counted = factor?.absent ? among.filter((row) => !having.includes(row)) : having;
  return { among: among.map((row) => first + row), counted: counted.map((row) => first + row) };
}
