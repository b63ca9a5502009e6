// Finding a student's work, and bringing it onto the paper in front of them.
import type { Assignment, Paper, Submission } from 'bayeskit';
import type { Failure } from '../../shared/failure';
import { type Attempt, NO_ATTEMPT, answersTo } from '../exercise/attempt';
import type { Context } from '../exercise/host';
import { openPaper } from '../exercise/open';
import type { Desk, Script } from './desk';

export interface Place extends Context {
  assignment: Assignment;
  desk: Desk;
}

/** Work that is all in one place: a script, or what version 1 of the site or the embed saved. */
export type Work = Pick<Script, 'student' | 'attempts'> & { revision?: string };

type Owner = Pick<Paper, 'student' | 'person' | 'revision'>;

export function scriptOn(desk: Desk, { student, person, revision }: Owner): Script {
  const held = desk.scripts().find((script) => script.person === person && script.revision === revision);
  return { person, revision, saved: 0, attempts: [], changes: [], setAside: [], ...held, student };
}

export const answersOn = ({ questions }: Pick<Paper, 'questions'>, attempts: readonly Attempt[]) =>
  questions.map(({ steps }, at) => answersTo(steps, (attempts[at] ?? NO_ATTEMPT).answers));

export async function submissionOf({ ask, language, assignment }: Place, work: Work): Promise<Submission> {
  // A submission needs a name, and a paper that was begun without one is the same for everybody.
  const { student, revision } = { ...work, student: work.student || '?' };
  const paper = await ask('openAssignment', assignment, { student, revision, language });
  const answers = answersOn(paper, work.attempts);
  return ask('createSubmission', assignment, { student, revision, answers }, { language });
}

export function submissionIn(text: string): Submission | undefined {
  try {
    const submission = JSON.parse(text) as Submission;
    return submission.format === 'bayeskit-answers' ? submission : undefined;
  } catch {
    return undefined;
  }
}

/** A person's name as their work so far spells it, where their numbers follow the spelling. */
async function ownerOf({ ask, language, assignment, desk }: Place, name: string, revision?: string): Promise<Owner> {
  const paper = await ask('openAssignment', assignment, { student: name || undefined, revision, language });
  const begun = desk.scripts().find(({ person }) => person === paper.person);
  return begun && (assignment.version === 1 || assignment.exactNames) ? { ...paper, student: begun.student } : paper;
}

/**
 * Adds the answers that still apply to `name`'s paper. Where a step has one already, `prefers` says which stands, and
 * one that is replaced is set aside.
 */
export async function takeIn(place: Place, name: string, resume: Submission, prefers: 'held' | 'new' = 'held') {
  const { ask, language, assignment, desk } = place;
  const owner = await ownerOf(place, name);
  const paper = await ask('openAssignment', assignment, { student: owner.student || undefined, resume, language });
  const script = scriptOn(desk, owner);
  const setAside = [...script.setAside, ...paper.dropped];
  const attempts = paper.questions.map(({ steps }, at) => {
    const held = script.attempts[at] ?? NO_ATTEMPT;
    const answers = { ...held.answers };
    for (const { key, title, answer } of steps) {
      const other = answers[key]?.trim();
      if (!answer || answer.trim() === other || (other && prefers === 'held')) continue;
      if (other) setAside.push({ question: at + 1, title, answer: other });
      answers[key] = answer;
    }
    return { ...held, answers };
  });
  // A paper that has been seen before, or that differs only by being another student's, has no news.
  const isRevised = script.saved === 0 && (resume.revision ?? resume.assignment) !== paper.revision;
  return desk.save({
    ...script,
    saved: Date.now(),
    attempts,
    changes: isRevised ? paper.questions.map(({ change }) => change ?? null) : script.changes,
    setAside: [...new Map(setAside.map((each) => [JSON.stringify(each), each])).values()],
  });
}

/** Keeps work that version 1 saved, under the revision that it answers. Gives a refusal if it could not. */
export async function keepOldWork(place: Place, work: Work) {
  const { student, person, revision } = await ownerOf(place, work.student, work.revision);
  if (scriptOn(place.desk, { student, person, revision }).saved > 0)
    return takeIn(place, student, await submissionOf(place, work));
  // It is older than anything saved since, whenever it is found.
  return place.desk.save({ student, person, revision, saved: 1, attempts: work.attempts, changes: [], setAside: [] });
}

/** Says whether it could, which it cannot from a revision that is later than this copy of the assignment. */
async function carry(place: Place, name: string, script: Script): Promise<boolean> {
  try {
    await takeIn(place, name, await submissionOf(place, script));
    return true;
  } catch (error) {
    if ((error as Failure).code === 'unknown-revision') return false;
    throw error;
  }
}

/** Opens a student's paper, with their latest work on any revision and whatever was typed before a name was given. */
export async function sitDown(place: Place, name: string) {
  const { desk } = place;
  const { student, person, revision } = await ownerOf(place, name);
  let hasNewer = false;
  for (const script of desk.scripts().filter((each) => each.person === person)) {
    if (script.revision === revision || (await carry(place, student, script))) break;
    hasNewer = true;
  }
  for (const script of desk.scripts().filter((each) => person && !each.person)) {
    if (await carry(place, student, script)) desk.remove?.(script);
  }
  return { ...(await openPaper(place, place.assignment, student)), hasNewer };
}
