import type { Preset } from '../classifier/options.js';
import type { Counted } from '../classifier/results.js';
import type { Label, Note, Quantity } from '../common.js';
import type { StepAddress } from './problems.js';

/** A step as it is asked, without its answer. Add `answer` to it and it is an `Answer`. */
export interface Prompt extends StepAddress {
  /** Unique within a problem and the same in every language, such as `'likelihood Yes Color'`. */
  key: string;
  /** What kind of step it is, in words, such as `'Prior'`. */
  name: string;
  /** Plain text, such as `'P(Color = Black | Yes)'`. */
  title: string;
  /** The same for math mode, with the table's own text escaped. */
  latex: string;
  /** What is to be typed. */
  input: 'number' | 'label' | 'formula';
  /** For a label: the classes. */
  choices?: Label[];
  /** For a label: the answer that says that several tie. It is `'tie'` unless a class is called that. */
  tie?: string;
  /** For a label: the answer that says that no class is possible. It is `'none'` unless a class is called that. */
  none?: string;
  /** For a formula: the letters that it may use, in a sentence. */
  notation?: string;
  /** The solution shows this step, but the question asks it only where `ask` names it. */
  supplement?: boolean;
}

/** The idea, then what to count or combine, then the answer. */
export type Hints = [idea: string, method: string, answer: string];

export interface SolvedStep extends Prompt, Pick<Counted, 'count' | 'total' | 'pseudoCount' | 'levels'> {
  /** The answer as it would be typed: a fraction where there is a short one. It always passes `check`. */
  answer: string;
  /** For a number: the same to four significant digits, which passes too. */
  decimal?: string;
  /** For a number. */
  quantity?: Quantity;
  /** The calculation and its result, such as `'(0 + 1)/(3 + 2) = 1/5'`. */
  working: { text: string; latex: string };
  /** The table's rows behind `count`, from 0. */
  rows?: number[];
  /** The rows behind `total`. */
  totalRows?: number[];
  /** The keys of the steps that this one is worked out from. */
  uses: string[];
  hints: Hints;
  /** Why the answer is right, where the working does not show it: a rejected root, or the edge of a support. */
  explanation?: string;
}

export interface Documents {
  markdown: string;
  /** A fragment that needs `amsmath`, and for Chinese `ctex`. */
  latex: string;
}

/** `markdown` and `latex` hold the question and the whole working. */
export interface Solution extends Documents {
  /** The question alone. `text` is its wording, and the documents add the table and a blank for each step. */
  question: Documents & {
    text: string;
    /** Values of the query that match nothing, which `text` points out too. */
    notes: Note[];
  };
  steps: SolvedStep[];
  notes: Note[];
}

export type Verdict =
  /** The exact value to the digits typed, or within 5% of it through rounding on the way. */
  | 'correct'
  /** It follows from the student's own earlier figures, which were wrong or rounded too far. */
  | 'carried'
  /** It is right under another course's rules. */
  | 'convention'
  | 'wrong'
  | 'unreadable';

export interface Mark {
  verdict: Verdict;
  /** The stable code of the mistake or convention, or of how a correct answer was rounded. */
  cause?: string;
  /** Where several mistakes give this answer, or a convention has several parts: all of them, `cause` first. */
  causes?: string[];
  /** Set where the causes fit fewer than three digits, and so are only possibilities. */
  tentative?: true;
  /** It never gives the answer away. */
  message: string;
  /** 1 when correct or carried, or for a convention that the problem leaves open and the answers bear out. */
  score: 0 | 1;
  /** For an unreadable answer: the index in the typed string at which reading stopped. */
  position?: number;
  /** For a formula that could be read: the reading, for math mode. */
  latex?: string;
}

export interface Total {
  score: number;
  outOf: number;
}

/** One mark an answer, in order. The total is on the array itself, so `JSON.stringify` leaves it out. */
export type Marks = Mark[] & Total & Pick<Solution['question'], 'notes'>;

/** A set of rules under which a figure is right. */
export interface ConventionMatch {
  /** How it departs from the problem as given. Empty when it does not. */
  causes: string[];
  message: string;
  /** The problem's options under these rules, ready for `solve` or `fit`. */
  options: Record<string, unknown>;
  /** The courses and tools that smooth and take variances in this way. Listed only beside `causes`. */
  presets: Preset[];
  /** Whether the figure needs intermediate results to have been rounded. */
  rounded: boolean;
}

/** How a typed number was understood. */
export interface ReadAnswer extends Quantity {
  latex: string;
}
