import type { Assignment, Override } from 'bayeskit';
import { ask } from '../shared/bayes';
import type { Failure } from '../shared/failure';
import { language, strings } from '../shared/language';
import * as shape from '../shared/shape';
import { Work } from '../shared/work';
import { type Course, assignmentOf, courseShape, draftOf, withEditor } from './course';
import { type Attempt, attemptShape } from './exercise/attempt';
import { askToKeep } from './paper/desk';
import { type Source, shownPart, sourceShape } from './problems/source';
import { themes } from './problems/themes';

const t = strings({
  noQuestion: ['Add a question first.', '请先添加题目。'],
  faulty: ['This assignment has a fault. Ask your teacher for a new link.', '这份作业有误，请向老师索取新的链接。'],
  unfinished: ['It can be handed out once every question is in order.', '所有题目都没有问题后才能发布。'],
});

export interface AnswerFile {
  name: string;
  text: string;
  /** When the file was last changed, which dates answers of version 1. */
  modified: number;
}

/** A book's conventions, which replace the options of the problem being practised on. */
export interface Adopted {
  message: string;
  options: Record<string, unknown>;
}

/** One piece of work is a problem to practise on, an assignment being set and marked, or one being answered. */
export interface HomeworkState {
  /** A marker is a teacher who has only the students' link, and so is shown no solution. */
  role: 'practice' | 'teacher' | 'marker' | 'student';
  /** For practice. */
  source: Source;
  /** An example's own words, which stand in for the standard text until the problem is changed. */
  wording: string;
  isEditing: boolean;
  /** Of a generated problem's names. They follow the page until there are answers that refer to them. */
  names: 'en' | 'zh' | null;
  adopted: Adopted | null;
  /** A figure from a book, and the key of the step that it is for. */
  book: { key: string; figure: string };
  /** For practice. A student's are on a desk, and here only in work of version 1 that has not been opened since. */
  attempts: readonly Attempt[];
  /** Only a teacher's has questions. */
  course: Course;
  /** As it was last handed out. */
  assignment: Assignment | null;
  student: string;
  /** For a teacher or a marker: what the class handed in, who should, one a line, and the teacher's own marks. */
  files: readonly AnswerFile[];
  classList: string;
  overrides: readonly Override[];
}

const NO_BOOK = { key: '', figure: '' };

export function newState(role: HomeworkState['role'], rest: Partial<HomeworkState> = {}): HomeworkState {
  return {
    role,
    source: { kind: 'generated', theme: 'categorical', seed: 1 },
    wording: '',
    isEditing: false,
    names: null,
    adopted: null,
    book: NO_BOOK,
    attempts: [],
    course: { title: '', language: language.peek(), help: 'checks', questions: [] },
    assignment: null,
    student: '',
    files: [],
    classList: '',
    overrides: [],
    ...rest,
  };
}

/** The assignment as it would be handed out now. */
export async function currentAssignment({ role, course, assignment }: HomeworkState): Promise<Assignment> {
  if (role === 'teacher' && course.questions.length === 0) throw new Error(t.noQuestion);
  if (role === 'teacher') return assignmentOf(course, assignment, language.peek());
  if (!assignment) throw new Error(t.faulty);
  return ask('createAssignment', assignment, { language: language.peek() }).catch((cause: Failure) => {
    throw cause.code ? new Error(t.faulty, { cause }) : cause;
  });
}

/** Every way out goes through here, so that later edits are revisions of what students have. */
export async function handOut(state = work.state.peek()): Promise<Assignment> {
  const assignment = await currentAssignment(state).catch((cause: unknown) => {
    throw new Error(state.course.questions.length > 0 ? t.unfinished : t.noQuestion, { cause });
  });
  if (state.role === 'teacher') {
    askToKeep();
    work.update({ assignment });
  }
  return { ...assignment, editor: undefined };
}

/** A link to an assignment is always the blank paper: it holds nobody's name, answers or marks. */
async function shared(state: HomeworkState): Promise<HomeworkState> {
  if (state.role === 'practice') return { ...state, source: shownPart(state.source), isEditing: false };
  return newState('student', { course: { ...state.course, questions: [] }, assignment: await handOut(state) });
}

/** Version 1 kept no record of what was handed out, so its questions are taken to have been. */
function upgrade(state: HomeworkState): HomeworkState {
  const { role, course } = state;
  if (course.questions.length === 0) return state;
  try {
    // bayeskit works out the id of version 1 from the questions.
    const assignment: Assignment = { format: 'bayeskit-assignment', version: 1, id: '', ...draftOf(course) };
    if (role === 'teacher') return { ...state, assignment };
    return { ...state, assignment: withEditor(assignment, course), course: { ...course, questions: [] } };
  } catch {
    // With a faulty question, it cannot have been answered.
    return state;
  }
}

/** For what bayeskit checks itself. */
const anyObject = <T>() => shape.when<T>((value) => value instanceof Object);

const stateShape = shape.object<HomeworkState>({
  role: shape.oneOf('practice', 'teacher', 'marker', 'student'),
  source: sourceShape,
  wording: shape.fallback(shape.text, ''),
  isEditing: shape.boolean,
  names: shape.nullable(shape.oneOf('en', 'zh')),
  adopted: shape.nullable(shape.object<Adopted>({ message: shape.text, options: anyObject() })),
  book: shape.like(NO_BOOK),
  attempts: shape.list(attemptShape),
  course: courseShape,
  assignment: shape.nullable(anyObject<Assignment>()),
  student: shape.text,
  files: shape.list(
    shape.object<AnswerFile>({ name: shape.text, text: shape.text, modified: shape.fallback(shape.number, 0) }),
  ),
  classList: shape.fallback(shape.text, ''),
  overrides: shape.fallback(shape.list(anyObject<Override>()), []),
});

export const work: Work<HomeworkState> = new Work({
  view: 'homework',
  version: 2,
  shape: stateShape,
  upgrade,
  initial: () => ({ title: themes.categorical.text.title, state: newState('practice') }),
  shared,
});

/** The saved pieces other than the one on screen, newest first. */
export async function* otherWork() {
  for (const entry of await work.entries().catch(() => [])) {
    const state = entry.id !== work.id && (await work.read(entry).catch(() => null));
    if (state) yield { entry, state };
  }
}

export async function findSaved(fits: (state: HomeworkState) => boolean | Promise<boolean>) {
  for await (const saved of otherWork()) if (await fits(saved.state)) return saved;
  return undefined;
}

/** Whether a piece of work is on any revision of this assignment. */
export async function isOn({ id }: Assignment, { assignment }: HomeworkState): Promise<boolean> {
  if (!assignment) return false;
  return id === (assignment.id || (await ask('createAssignment', assignment).catch(() => assignment)).id);
}

/** The teacher's side of an assignment, if this browser holds it. */
export const findMarks = (assignment: Assignment) =>
  findSaved(async (state) => state.role !== 'student' && (await isOn(assignment, state)));
