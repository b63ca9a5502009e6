import type { Cell, Label, Language, Note } from '../common.js';
import type { Answer, Problem, StepAddress, Theme } from './problems.js';
import type { Mark, Prompt, Total } from './results.js';

export type AssignmentQuestion = {
  title?: string;
  /** The steps to answer, a mark each. `{ step: 'prior' }` asks for every prior. By default, all of the working. */
  ask?: readonly StepAddress[];
} & (
  | { problem: Problem }
  | {
      generate: { seed: number | string; theme?: Theme };
      /** Whether each student gets a variant of their own, made from their name. */
      perStudent?: boolean;
    }
);

export interface AssignmentDraft {
  title?: string;
  /** The language of the names in generated problems. */
  language?: Language;
  questions: readonly AssignmentQuestion[];
}

/** Plain JSON. Whoever has it can solve it, so it keeps no answer secret. */
export interface Assignment extends AssignmentDraft {
  format: 'bayeskit-assignment';
  version: number;
  /** A fingerprint of the questions, which ties answers to them. */
  id: string;
}

/** An assignment as one student sees it. */
export interface Paper {
  title: string;
  student: string;
  questions: { title: string; problem: Problem; text: string; steps: Prompt[] }[];
  outOf: number;
}

/** One student's answers, as plain JSON. */
export interface Submission {
  format: 'bayeskit-answers';
  version: number;
  /** The assignment's `id`. */
  assignment: string;
  student: string;
  /** By question. */
  answers: Answer[][];
}

/** One student's answers as a spreadsheet row. The other headings are a question's number and a step's key: `'1 prior Yes'`. */
export interface AnswerRow {
  student: Label;
  [heading: string]: Cell;
}

export interface MarkedStep extends Omit<Mark, 'verdict'> {
  key: string;
  title: string;
  answer: Label | null;
  verdict: Mark['verdict'] | 'unanswered';
}

export interface StudentMarks extends Total {
  student: string;
  questions: (Total & { steps: MarkedStep[] })[];
}

export interface CommonMistake {
  cause: string;
  message: string;
  /** Who made it. */
  students: string[];
  /** In how many answers. */
  count: number;
}

export interface ClassMarks {
  students: StudentMarks[];
  /** Those made by the most students first. */
  mistakes: CommonMistake[];
  /** Each submission or heading that was left out, and why. `index` is a submission's position. */
  notes: Note[];
}
