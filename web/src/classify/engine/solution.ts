// What the page takes from the worked solution.
import { type Answer, type Factor, type Label, load } from 'bayeskit';
import { fitOptions, model, table } from './current';
import type { Query } from './setup';

/** A number of the working. */
export interface Pointed {
  label: Label;
  /** The factor's position, or −1 for the prior. */
  at: number;
  factor?: Factor;
}

function problemOf(query: Query) {
  const { language, ...options } = fitOptions();
  return [{ kind: 'classify', table: table(), options, query }, { language }] as const;
}

export async function document(query: Query, format: 'latex' | 'markdown'): Promise<string> {
  return (await load()).solve(...problemOf(query))[format];
}

export async function conventionsGiving(query: Query, figure: Answer) {
  const [problem, language] = problemOf(query);
  return (await load()).findConventions(problem, figure, language);
}

/** Of the rows from `first` up to `end`: those that a prior or a factor counts, and those that it counts them among. */
export async function rowsBehind(query: Query, { label, factor }: Pointed, first: number, end: number) {
  const bayes = await load();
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
