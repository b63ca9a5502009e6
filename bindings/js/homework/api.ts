import type { LanguageOption, Table } from '../common.js';
import type { Core } from '../core.js';
import { splitLanguage } from '../language.js';
import type {
  AnswerRow,
  Assignment,
  AssignmentDraft,
  ClassMarks,
  CreateAssignmentOptions,
  MarkClassOptions,
  OpenAssignmentOptions,
  Paper,
  StudentWork,
  Submission,
} from './assignments.js';
import type { Answer, GenerateOptions, Problem, StepAddress } from './problems.js';
import type { ConventionMatch, Hints, Mark, Marks, ReadAnswer, Solution, Total } from './results.js';
import { plainDraft, plainProblem, plainTable } from './tables.js';

export interface SolveOptions extends LanguageOption {
  /** Whether a classify problem with a query lists every cell of the fitted tables too. */
  tables?: boolean;
}

export interface HomeworkApi {
  /** The worked solution, step by step. */
  solve(problem: Problem, options?: SolveOptions): Solution;
  /** Marks answers to any of the steps, and says what went wrong. */
  check(problem: Problem, answers: readonly Answer[], options?: LanguageOption): Marks;
  /** Three hints for a step, each giving more away. */
  hints(problem: Problem, step: StepAddress, options?: LanguageOption): Hints;
  /** The conventions under which a book's or a tool's figure is right, those nearest to the problem's own first. */
  findConventions(problem: Problem, answer: Answer, options?: LanguageOption): ConventionMatch[];
  /** Reads a typed number as `check` does. The error for an unreadable one has `details.position`. */
  readAnswer(typed: string, options?: LanguageOption): ReadAnswer;
  /** A problem with small fractions, made from a seed. */
  generate(options: GenerateOptions): Problem;
  /** Checks a draft, states each rule that its questions leave open, and gives it its version and `id`. */
  createAssignment(draft: AssignmentDraft, options?: CreateAssignmentOptions): Assignment;
  /** The problems and the steps to answer. With `resume`, a student's earlier answers too. */
  openAssignment(assignment: Assignment, options?: OpenAssignmentOptions): Paper;
  /** What a student hands in. */
  createSubmission(assignment: Assignment, work: StudentWork, options?: LanguageOption): Submission;
  /** Marks a whole class, from their submissions or from a table with a row for each student. */
  markClass(
    assignment: Assignment,
    answers: readonly Submission[] | readonly AnswerRow[] | Table,
    options?: MarkClassOptions,
  ): ClassMarks;
}

/** @internal */
export function homeworkApi(core: Core): HomeworkApi {
  // Two files made within a millisecond are still in order.
  let latest = 0;
  const now = () => (latest = Math.max(Date.now(), latest + 1));

  function call<Result>(operation: string, request: object, given: LanguageOption | undefined): Result {
    const [options, chinese] = splitLanguage(given);
    return core.call(operation, { ...request, options, chinese }, { chinese });
  }

  return {
    solve: (problem, options) => call('solve', { problem: plainProblem(problem) }, options),
    check(problem, answers, options) {
      const { marks, ...total } = call<Pick<Marks, keyof Total | 'notes'> & { marks: Mark[] }>(
        'check',
        { problem: plainProblem(problem), answers },
        options,
      );
      return Object.assign(marks, total);
    },
    hints: (problem, step, options) => call('hints', { problem: plainProblem(problem), step }, options),
    findConventions: (problem, answer, options) =>
      call('findConventions', { problem: plainProblem(problem), answer }, options),
    readAnswer: (typed, options) => call('readAnswer', { typed }, options),
    generate: (options) => call('generate', {}, options),
    createAssignment: (draft, options) => call('createAssignment', { draft: plainDraft(draft) }, options),
    openAssignment: (assignment, options) => call('openAssignment', { assignment }, options),
    createSubmission: (assignment, work, options) =>
      call('createSubmission', { assignment, work, now: now() }, options),
    markClass: (assignment, answers, options) =>
      call('markClass', { assignment, answers: plainTable(answers) }, options),
  };
}
