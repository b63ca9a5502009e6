import type { Assignment, Problem, Prompt } from 'bayeskit';
import type { Ask } from '../../shared/bayes';
import type { Language } from '../../shared/language';
import type { Solved } from './Exercise';

interface Context {
  ask: Ask;
  language: Language;
}

export async function solve(
  { ask, language }: Context,
  problem: Problem,
  prompts?: readonly Prompt[],
): Promise<Solved> {
  const solution = await ask('solve', problem, { language });
  return { problem, solution, prompts: prompts ?? solution.steps };
}

/** One student's version of an assignment, with each question solved. */
export async function openPaper(context: Context, assignment: Assignment, student: string) {
  const paper = await context.ask('openAssignment', assignment, {
    language: context.language,
    student: student || undefined,
  });
  const questions = paper.questions.map(async ({ title, problem, steps }) => ({
    title,
    ...(await solve(context, problem, steps)),
  }));
  return { ...paper, questions: await Promise.all(questions) };
}

export const isPersonal = ({ questions }: Pick<Assignment, 'questions'>): boolean =>
  questions.some((question) => 'perStudent' in question && question.perStudent);

/** Safe as part of a file's name on every system. */
export const fileName = (...parts: (string | undefined)[]): string =>
  parts
    .filter(Boolean)
    .map((part) => part!.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-').slice(0, 40))
    .join('_');
