import { BayesError, type Words } from '../error.js';
import type { Note } from '../wording.js';
import type { Detected } from './types.js';

type Details = Record<string, unknown>;

/** What one reading of a file has to say, in the caller's language. */
export class Report {
  readonly notes: Note[] = [];
  readonly detected: Detected = { format: 'delimited' };
  sheets?: string[];

  constructor(readonly chinese: boolean) {}

  note(code: string, words: Words, details: Details = {}): void {
    this.notes.push({ code, message: words[Number(this.chinese)], ...details });
  }

  /** For what may happen on many lines. */
  noteOnce(code: string, words: Words, details: Details): void {
    if (!this.notes.some((note) => note.code === code)) this.note(code, words, details);
  }

  error(code: string, words: Words, details: Details = {}): BayesError {
    return new BayesError(code, words[Number(this.chinese)], details);
  }

  /** `what` names the things counted, in the plural. */
  checkLimit(size: number, limit: number, what: Words): void {
    if (size <= limit) return;
    throw this.error(
      'limit-exceeded',
      [`Too many ${what[0]}: ${size}, where the limit is ${limit}.`, `${what[1]}过多：共 ${size}，上限为 ${limit}。`],
      { size, limit },
    );
  }
}

/** Text short enough to quote in a message. */
export function excerpt(text: string): string {
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}
