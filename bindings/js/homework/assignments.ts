import type { Cell, Label, Language, LanguageOption, Note } from '../common.js';
import type { Answer, MarkingRules, Problem, StepAddress, Theme } from './problems.js';
import type { Mark, Prompt, Total } from './results.js';

export interface AskedSteps extends StepAddress {
  /** For each step that this names. 1 by default. */
  marks?: number;
}

export type AssignmentQuestion = MarkingRules & {
  title?: string;
  /** The teacher's own words, with mathematics between `$` signs. They come before the problem's standard text. */
  wording?: string;
  /** Whether `wording` says everything, so that the standard text is left out. */
  hidesText?: boolean;
  /** The steps to answer. `{ step: 'prior' }` asks for every prior. By default, all of the working. */
  ask?: readonly AskedSteps[];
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
  /** Any JSON that the program which edits the assignment wants kept with it. */
  editor?: unknown;
}

/** The questions as they were once handed out. */
export interface Revision {
  language?: Language;
  /** A number is the position of the same question in the assignment's own `questions`. */
  questions: readonly (AssignmentQuestion | number)[];
}

/** Plain JSON. Whoever has it can solve it, so it keeps no answer secret. */
export interface Assignment extends AssignmentDraft {
  format: 'bayeskit-assignment';
  version: number;
  /** It stays the same through revisions. */
  id: string;
  /** A fingerprint of the questions, which ties answers to them. Version 1 has only `id`. */
  revision?: string;
  /** Oldest first. */
  earlier?: readonly Revision[];
  /** Set where it began in version 1, whose variants follow a name exactly as it was typed. */
  exactNames?: boolean;
}

export interface CreateAssignmentOptions extends LanguageOption {
  /** The assignment as it was last handed out. Answers to it, and to all that it revises, are still marked. */
  revises?: Assignment | null;
}

export interface OpenAssignmentOptions extends LanguageOption {
  /** Needed when a question has a variant for each student, unless `resume` names them. */
  student?: Label;
  /** An earlier revision to open in place of the latest. */
  revision?: string;
  /** Work on any revision, whose answers are carried into the paper. */
  resume?: Submission;
}

export interface AskedPrompt extends Prompt {
  marks: number;
  /** With `resume`: the earlier answer, if it still applies. */
  answer?: string;
}

export interface PaperQuestion {
  title: string;
  wording: string;
  problem: Problem;
  /** The problem's standard text. Empty under `hidesText`. */
  text: string;
  /** Values of the query that match nothing. */
  notes: Note[];
  steps: AskedPrompt[];
  outOf: number;
  /** With `resume`: set unless the question is as the student saw it. */
  change?: 'changed' | 'new';
}

/** An assignment as one student sees it. */
export interface Paper {
  title: string;
  student: string;
  /** The name without case or spaces, which is the same for every spelling of one student. */
  person: string;
  revision: string;
  questions: PaperQuestion[];
  outOf: number;
  /** With `resume`: the answers that no longer apply. `question` counts from 1 on the earlier paper. */
  dropped: { question: number; title: string; answer: string }[];
}

export interface StudentWork {
  student: Label;
  /** A list for each question. */
  answers: readonly (readonly Answer[])[];
  /** The revision that was answered. By default, the latest. */
  revision?: string;
  /** In milliseconds since 1970. By default, now. */
  time?: number;
}

/** One student's answers, as plain JSON. */
export interface Submission {
  format: 'bayeskit-answers';
  version: number;
  /** The assignment's `id`. */
  assignment: string;
  /** Version 1 has only `assignment`. */
  revision?: string;
  student: string;
  /** When it was made, by the student's clock, in milliseconds since 1970. */
  time?: number;
  /** By question. */
  answers: (Answer & { answer: string })[][];
}

/** One student's answers as a spreadsheet row. The other headings are a question's number and a step's key: `'1 prior Yes'`. */
export interface AnswerRow {
  student: Label;
  [heading: string]: Cell;
}

/** The teacher's own mark or comment for one step. */
export interface Override {
  student: Label;
  /** From 1, on the student's paper. */
  question: number;
  key: string;
  /** With this, it holds only while the student's answer is the same. `''` is no answer. */
  answer?: string;
  score?: number;
  comment?: string;
}

export interface MarkClassOptions extends LanguageOption {
  /** Everyone who should hand in. */
  classList?: readonly Label[];
  overrides?: readonly Override[];
}

export interface MarkedStep extends Omit<Mark, 'verdict' | 'score'>, Total {
  key: string;
  title: string;
  answer: string | null;
  verdict: Mark['verdict'] | 'unanswered';
  /** Where the teacher has overridden `score`: what the checker gave. */
  checkerScore?: number;
  comment?: string;
}

export interface MarkedQuestion extends Total {
  /** Its number in the latest revision, from 1, or `null` if it has been withdrawn. */
  number: number | null;
  steps: MarkedStep[];
}

export interface StudentMarks extends Total {
  student: string;
  /** The position of the submission or row that counts. */
  index: number;
  /** The one that the student answered. */
  revision: string;
  /** As the student saw them. */
  questions: MarkedQuestion[];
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
  /** One for each person. */
  students: StudentMarks[];
  /** Those on `classList` who have handed in nothing. */
  missing: string[];
  /** Those made by the most students first. */
  mistakes: CommonMistake[];
  /** Each submission, heading or override that was left out, and why. `index` is a submission's position. */
  notes: Note[];
}
