// Where a student's work on an assignment is kept.
import type { Paper, Total } from 'bayeskit';
import * as shape from '../../shared/shape';
import { type Attempt, attemptShape } from '../exercise/attempt';
import type { Texts } from '../exercise/texts';

/** One person's work on one revision. */
export interface Script {
  /** Both are empty until a name has been given. */
  student: string;
  person: string;
  revision: string;
  /** In milliseconds since 1970. */
  saved: number;
  /** By question. */
  attempts: readonly Attempt[];
  /** By question: how it differs from the revision that the student worked on before. */
  changes: readonly ('changed' | 'new' | null)[];
  /** Earlier answers that have no place on this paper, which the student can still look up. */
  setAside: readonly Paper['dropped'][number][];
}

const scriptShape = shape.object<Script>({
  student: shape.text,
  person: shape.text,
  revision: shape.text,
  saved: shape.number,
  attempts: shape.list(attemptShape),
  changes: shape.list(shape.nullable(shape.oneOf('changed', 'new'))),
  setAside: shape.list(shape.object({ question: shape.number, title: shape.text, answer: shape.text })),
});

/** The name of the text that says why something was not kept, if it was not. */
export type Refusal = keyof Pick<Texts, 'notSaved' | 'courseRefused' | 'tooLongForCourse'> | undefined;

export interface Desk {
  /** Newest first. */
  scripts(): Script[];
  save(script: Script): Refusal;
  /** Absent where the work is not the student's to erase. */
  remove?(script: Script): void;
  /** Where marks go to a course system. */
  report?(total: Total, isHandedIn: boolean): Refusal;
}

/** What the page's storage holds under a key, unless it is blocked or holds something else. */
export function readStored<T>(key: string, check: shape.Shape<T>): T | undefined {
  try {
    return check(JSON.parse(localStorage.getItem(key)!));
  } catch {
    return undefined;
  }
}

let hasAskedToKeep = false;

/** Asks the browser not to erase this site's storage when it runs short. Firefox asks the visitor, so do it only for work that matters. */
export function askToKeep(): void {
  // Only secure pages have `storage`. A refusal changes nothing, since everyone is told to keep a download.
  if (!hasAskedToKeep) (navigator.storage as StorageManager | undefined)?.persist().catch(() => {});
  hasAskedToKeep = true;
}

export function store(key: string, value: unknown): Refusal {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    return 'notSaved';
  }
  return undefined;
}

/** What storage has refused lasts as long as the page. */
const refused = new Map<string, Script>();

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/**
 * In the page's own storage, under a key for each person and revision, so that no paper ever replaces another. The
 * version is part of the key too, so an older script never overwrites what a newer one has stored.
 */
export function browserDesk(assignmentId: string, place = ''): Desk {
  const prefix = `bayeskit.answers.2 ${assignmentId} ${encodeURIComponent(place)} `;
  const keyOf = ({ revision, person }: Script) => `${prefix}${revision} ${person}`;
  return {
    scripts: () =>
      [...new Set([...storedKeys(), ...refused.keys()])]
        .filter((key) => key.startsWith(prefix))
        .flatMap((key) => refused.get(key) ?? readStored(key, scriptShape) ?? [])
        .sort((a, b) => b.saved - a.saved),
    save(script) {
      askToKeep();
      const refusal = store(keyOf(script), script);
      if (refusal) refused.set(keyOf(script), script);
      else refused.delete(keyOf(script));
      return refusal;
    },
    remove(script) {
      refused.delete(keyOf(script));
      if (storedKeys().includes(keyOf(script))) localStorage.removeItem(keyOf(script));
    },
  };
}
