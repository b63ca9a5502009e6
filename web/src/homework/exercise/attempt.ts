import type { Answer, Prompt } from 'bayeskit';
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

/** Steps of one kind together, in the order in which the kinds first appear. */
export function byKind<Step extends Prompt>(steps: readonly Step[]): [name: string, steps: Step[]][] {
  const names = [...new Set(steps.map(({ name }) => name))];
  return names.map((name) => [name, steps.filter((step) => step.name === name)]);
}
