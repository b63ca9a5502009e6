import type { Assignment, Note, OpenAssignmentOptions, Problem, Prompt, Solution, SolvedStep } from 'bayeskit';
import type { Context } from './host';

/** A problem with its solution, so that the two are never out of step on screen. */
export interface Solved {
  problem: Problem;
  solution: Solution;
  /** The steps that are asked for. */
  prompts: readonly (Prompt & { marks?: number })[];
  text: string;
  notes: readonly Note[];
  /** A teacher's own. */
  wording?: string;
}

export async function solve({ ask, language }: Context, problem: Problem): Promise<Solved> {
  const solution = await ask('solve', problem, { language });
  const { text, notes } = solution.question;
  return { problem, solution, prompts: solution.steps.filter(({ supplement }) => !supplement), text, notes };
}

/** The steps that are asked for, and the solution's supplements that they are worked out from. */
export function withLeadingLines({ prompts, solution }: Pick<Solved, 'prompts' | 'solution'>): SolvedStep[] {
  const wanted = new Set(prompts.map(({ key }) => key));
  const asked = new Set(wanted);
  for (const { key, uses } of solution.steps.toReversed())
    if (wanted.has(key)) uses.forEach((used) => wanted.add(used));
  return solution.steps.filter(({ key, supplement }) => asked.has(key) || (supplement && wanted.has(key)));
}

/** One student's version of an assignment, with each question solved. */
export async function openPaper(context: Context, assignment: Assignment, student: string, revision?: string) {
  const options: OpenAssignmentOptions = { language: context.language, student: student || undefined, revision };
  const paper = await context.ask('openAssignment', assignment, options);
  const questions = paper.questions.map(async (question) => ({
    ...(await solve(context, question.problem)),
    ...question,
    prompts: question.steps,
  }));
  return { ...paper, questions: await Promise.all(questions) };
}

export type SolvedPaper = Awaited<ReturnType<typeof openPaper>>;

export const isPersonal = ({ questions }: Pick<Assignment, 'questions'>): boolean =>
  questions.some((question) => 'perStudent' in question && question.perStudent);

/** Safe as part of a file's name on every system. */
export const fileName = (...parts: (string | undefined)[]): string =>
  parts
    .filter(Boolean)
    .map((part) => part!.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-').slice(0, 40))
    .join('_');
