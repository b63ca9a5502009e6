// An assignment as its teacher edits it, and as a link carries it to the class.
import type { Assignment, AssignmentQuestion, StepName } from 'bayeskit';
import { ask } from '../shared/bayes';
import type { Language } from '../shared/language';
import * as shape from '../shared/shape';
import { HELPS, type Help } from './exercise/attempt';
import { type Source, ownProblem, sourceShape } from './problems/source';

export interface Question {
  /** Tells questions apart while they are moved about. */
  id: number;
  title: string;
  source: Source;
  perStudent: boolean;
  /** The kinds of step to answer, or `null` for all of the working. */
  asked: readonly string[] | null;
}

export interface Course {
  title: string;
  /** Of the names in generated problems. */
  language: Language;
  help: Help;
  questions: readonly Question[];
  /** Absent from a stored course whose questions were handed out with their unstated rules open. */
  statesRules: boolean | null;
}

export const courseShape = shape.object<Course>({
  title: shape.text,
  language: shape.oneOf('en', 'zh'),
  help: shape.oneOf(...HELPS),
  statesRules: shape.nullable(shape.boolean),
  questions: shape.list(
    shape.object<Question>({
      id: shape.number,
      title: shape.text,
      source: sourceShape,
      perStudent: shape.boolean,
      asked: shape.nullable(shape.list(shape.text)),
    }),
  ),
});

function questionOf({ title, source, perStudent, asked }: Question): AssignmentQuestion {
  const common = { title, ask: asked?.map((step) => ({ step: step as StepName })) };
  if (source.kind !== 'generated') return { ...common, problem: ownProblem(source) };
  return { ...common, generate: { seed: source.seed, theme: source.theme }, perStudent };
}

/** The same questions give the same `id` on the teacher's computer and on each student's. */
export async function assignmentOf(course: Course, language: Language): Promise<Assignment> {
  const draft = { title: course.title, language: course.language, questions: course.questions.map(questionOf) };
  const handedOut = { format: 'bayeskit-assignment', version: 1 };
  return ask('createAssignment', course.statesRules ? draft : { ...handedOut, ...draft }, { language });
}
