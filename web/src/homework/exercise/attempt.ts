import type { Answer, Prompt, Solution } from 'bayeskit';
import * as shape from '../../shared/shape';

/** A student's work on one problem. Each field is by a step's key. */
export interface Attempt {
  answers: Readonly<Record<string, string>>;
  /** The answers as they stood at the last check. A verdict shows only while its answer is unchanged. */
  checked: Readonly<Record<string, string>>;
  /** How many hints are open. */
  hints: Readonly<Record<string, number>>;
}

export const NO_ATTEMPT: Attempt = { answers: {}, checked: {}, hints: {} };

export const attemptShape = shape.object<Attempt>({
  answers: shape.record(shape.text),
  checked: shape.record(shape.text),
  hints: shape.record(shape.number),
});

function withChanges<Value>(
  held: Readonly<Record<string, Value>>,
  before: Readonly<Record<string, Value>>,
  after: Readonly<Record<string, Value>>,
) {
  return { ...held, ...Object.fromEntries(Object.entries(after).filter(([key, value]) => value !== before[key])) };
}

/** Does to `held` only what turned `before` into `after`, so that it keeps what another tab has done meanwhile. */
export const withEdit = (held: Attempt, before: Attempt, after: Attempt): Attempt => ({
  answers: withChanges(held.answers, before.answers, after.answers),
  checked: withChanges(held.checked, before.checked, after.checked),
  hints: withChanges(held.hints, before.hints, after.hints),
});

/** `full` ends in the answers, `checks` gives verdicts and hints short of them, and `none` only says what is unreadable. */
export const HELPS = ['full', 'checks', 'none'] as const;
export type Help = (typeof HELPS)[number];

export function answersTo(prompts: readonly Prompt[], typed: Attempt['answers']): (Prompt & Answer)[] {
  return prompts.filter(({ key }) => typed[key]?.trim()).map((prompt) => ({ ...prompt, answer: typed[prompt.key] }));
}

/** A column of steps for each class. A step of no class stands alone. */
export function byClass<Step extends Prompt>(steps: readonly Step[]): Step[][] {
  const columnOf = (step: Step) => step.class ?? step.key;
  return [...new Set(steps.map(columnOf))].map((column) => steps.filter((step) => columnOf(step) === column));
}

/** Steps of one kind together, in the order in which the kinds first appear, but each after those that it uses. */
export function byKind<Step extends Prompt>(steps: readonly Step[], { steps: solved }: Solution): [string, Step[]][] {
  const nameOf = new Map(solved.map(({ key, name }) => [key, name]));
  const [met, names] = [new Set<string>(), [] as string[]];
  function place(kind: string) {
    if (met.has(kind)) return;
    met.add(kind);
    for (const key of solved.flatMap(({ name, uses }) => (name === kind ? uses : []))) place(nameOf.get(key)!);
    names.push(kind);
  }
  for (const { name } of steps) place(name);
  return names
    .map((name): [string, Step[]] => [name, steps.filter((step) => step.name === name)])
    .filter(([, own]) => own.length > 0);
}
