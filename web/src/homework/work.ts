import { language } from '../shared/language';
import * as shape from '../shared/shape';
import { readState } from '../shared/storage';
import { Work } from '../shared/work';
import { type Course, courseShape } from './course';
import type { Script } from './exercise/Paper';
import { attemptShape } from './exercise/attempt';
import { type Source, shownPart, sourceShape } from './problems/source';
import { themes } from './problems/starters';

export interface AnswerFile {
  name: string;
  text: string;
}

/** One piece of work is a problem to practise on, an assignment being set and marked, or one being answered. */
export interface HomeworkState extends Script {
  role: 'practice' | 'teacher' | 'student';
  /** For practice. */
  source: Source;
  isEditing: boolean;
  /** Of a generated problem's names. They follow the page until there are answers that refer to them. */
  names: 'en' | 'zh' | null;
  /** For a teacher and a student. */
  course: Course;
  /** For a teacher: what the class handed in. */
  files: readonly AnswerFile[];
}

export function newState(role: HomeworkState['role'], rest: Partial<HomeworkState> = {}): HomeworkState {
  return {
    role,
    source: { kind: 'generated', theme: 'categorical', seed: 1 },
    isEditing: false,
    names: null,
    course: { title: '', language: language.peek(), help: 'checks', statesRules: true, questions: [] },
    student: '',
    attempts: [],
    files: [],
    ...rest,
  };
}

/** A link to an assignment is always the blank paper: it holds nobody's name, answers or marks. */
function shared(state: HomeworkState): HomeworkState {
  if (state.role === 'practice') return { ...state, source: shownPart(state.source), isEditing: false };
  const questions = state.course.questions.map((question) => ({ ...question, source: shownPart(question.source) }));
  return newState('student', { course: { ...state.course, questions } });
}

const stateShape = shape.object<HomeworkState>({
  role: shape.oneOf('practice', 'teacher', 'student'),
  source: sourceShape,
  isEditing: shape.boolean,
  names: shape.nullable(shape.oneOf('en', 'zh')),
  course: courseShape,
  student: shape.text,
  attempts: shape.list(attemptShape),
  files: shape.list(shape.object<AnswerFile>({ name: shape.text, text: shape.text })),
});

const VERSION = 1;

export const work = new Work<HomeworkState>({
  view: 'homework',
  version: VERSION,
  shape: stateShape,
  initial: () => ({ title: themes.categorical.text.title, state: newState('practice') }),
  shared,
});

/** The newest saved piece that fits, other than the one on screen. */
export async function findSaved(fits: (state: HomeworkState) => boolean) {
  for (const entry of await work.entries().catch(() => [])) {
    if (entry.id === work.id || entry.version !== VERSION) continue;
    const state = await readState(entry.id)
      .then(stateShape)
      .catch(() => null);
    if (state && fits(state)) return { entry, state };
  }
  return undefined;
}
