// An assignment as its teacher edits it.
import type { AskedSteps, Assignment, AssignmentDraft, AssignmentQuestion } from 'bayeskit';
import { ask } from '../shared/bayes';
import type { Language } from '../shared/language';
import * as shape from '../shared/shape';
import { HELPS, type Help } from './exercise/attempt';
import { type Source, jsonSource, ownProblem, shownPart, sourceShape } from './problems/source';

export interface Question {
  /** Tells questions apart while they are moved about. */
  id: number;
  title: string;
  wording: string;
  hidesText: boolean;
  source: Source;
  perStudent: boolean;
  isStrict: boolean;
  /** The steps to answer, or `null` for all of the working at a mark each. */
  asked: readonly AskedSteps[] | null;
}

export interface Course {
  title: string;
  /** Of the names in generated problems. */
  language: Language;
  help: Help;
  questions: readonly Question[];
}

/** Version 1 has only the name of a kind of step. The rest of an address is for bayeskit to check. */
const askedShape: shape.Shape<AskedSteps> = (value) =>
  shape.when<AskedSteps>((steps) => typeof (steps as AskedSteps).step === 'string')(
    typeof value === 'string' ? { step: value } : value,
  );

export const courseShape = shape.object<Course>({
  title: shape.text,
  language: shape.oneOf('en', 'zh'),
  help: shape.oneOf(...HELPS),
  questions: shape.list(
    shape.object<Question>({
      id: shape.number,
      title: shape.text,
      wording: shape.fallback(shape.text, ''),
      hidesText: shape.fallback(shape.boolean, false),
      source: sourceShape,
      perStudent: shape.boolean,
      isStrict: shape.fallback(shape.boolean, false),
      asked: shape.nullable(shape.list(askedShape)),
    }),
  ),
});

export function newQuestion(id: number, source: Source): Question {
  const perStudent = source.kind === 'generated';
  return { id, title: '', wording: '', hidesText: false, source, perStudent, isStrict: false, asked: null };
}

/** What is not set is left out, since a link of version 1 must give the very JSON that its answers are tied to. */
function questionOf({ title, wording, hidesText, source, perStudent, isStrict, asked }: Question): AssignmentQuestion {
  const common = {
    title,
    ...(wording.trim() && { wording, ...(hidesText && { hidesText }) }),
    ...(isStrict && { rounding: 'strict' as const }),
    ...(asked && { ask: asked }),
  };
  if (source.kind !== 'generated') return { ...common, problem: ownProblem(source) };
  return { ...common, generate: { seed: source.seed, theme: source.theme }, perStudent };
}

/** Throws where something typed cannot be passed on. */
export const draftOf = ({ title, language, questions }: Course): AssignmentDraft => ({
  title,
  language,
  questions: questions.map(questionOf),
});

export const assignmentOf = async (course: Course, revises: Assignment | null, language: Language) =>
  ask('createAssignment', draftOf(course), { revises, language });

/** With the questions as they were typed, so that the site can edit it again. */
export const withEditor = (assignment: Assignment, course: Course): Assignment => ({
  ...assignment,
  editor: { ...course, questions: course.questions.map((each) => ({ ...each, source: shownPart(each.source) })) },
});

function editableQuestion(question: AssignmentQuestion, at: number): Question {
  const { title = '', wording = '', hidesText = false, rounding, ask: asked = null } = question;
  const source: Source =
    'generate' in question
      ? { kind: 'generated', theme: question.generate.theme ?? 'categorical', seed: question.generate.seed }
      : jsonSource(question.problem);
  const perStudent = 'generate' in question && !!question.perStudent;
  return { id: at + 1, title, wording, hidesText, source, perStudent, isStrict: rounding === 'strict', asked };
}

/** In the editors that it was typed in, if it has their state and has not been changed since. Otherwise as JSON. */
export async function courseOf(assignment: Assignment, help: Help): Promise<Course> {
  const { title = '', language = 'en', questions, revision = assignment.id } = assignment;
  try {
    const course = courseShape(assignment.editor);
    if ((await assignmentOf(course, assignment, 'en')).revision === revision) return { ...course, title };
  } catch {
    // It was made by another program.
  }
  return { title, language: language.startsWith('zh') ? 'zh' : 'en', help, questions: questions.map(editableQuestion) };
}
