import { useEffect, useState } from 'preact/hooks';
import { type Attempt, NO_ATTEMPT, withEdit } from '../exercise/attempt';
import type { Refusal } from './desk';

/**
 * Attempts that other tabs may be changing too. `read` gives them as they are now, and only the edit itself is
 * written over them.
 */
export function useStoredAttempts(read: () => readonly Attempt[], write: (attempts: Attempt[]) => Refusal) {
  const [{ refusal }, setOutcome] = useState<{ refusal?: Refusal }>({});
  useEffect(() => {
    const redraw = () => setOutcome((outcome) => ({ ...outcome }));
    addEventListener('storage', redraw);
    return () => removeEventListener('storage', redraw);
  }, []);
  const attempts = read();
  function change(at: number, attempt: Attempt) {
    const held = read();
    const next = Array.from({ length: Math.max(held.length, at + 1) }, (_, each) => held[each] ?? NO_ATTEMPT);
    next[at] = withEdit(next[at], attempts[at] ?? NO_ATTEMPT, attempt);
    setOutcome({ refusal: write(next) });
  }
  return { attempts, refusal, change };
}
