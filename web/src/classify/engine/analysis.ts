// What the page asks about the model and the query.
import { BayesError, type Column, type Evidence, type Explanation, type Label, type Note } from 'bayeskit/classifier';
import type { Failure } from '../../shared/failure';
import { model, setup } from './current';
import type { Query } from './setup';

/** More values than this are typed, not chosen from a list. */
const MOST_CHOICES = 40;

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
  evidence?: Evidence[];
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
    const explanation = model().explain(query);
    const isContested = explanation.best.length > 0 && explanation.classes.length > 1;
    return { summary, explanation, evidence: isContested ? model().evidence(query) : [] };
  } catch (error) {
    if (!(error instanceof BayesError)) throw error;
    return {
      summary,
      queryError: { name: error.name, message: error.message, code: error.code, details: error.details },
    };
  }
}

export const mostTelling = () => model().mostTelling({ count: 100 });
