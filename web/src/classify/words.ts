// Shares out a text's evidence among the words that a reader sees, whatever features the model counts.
import type { Column, Evidence } from 'bayeskit';

export interface Piece {
  text: string;
  /** Absent where no feature was found in it. */
  logOdds?: number;
}

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** A letter of a script that is written with spaces. */
const IN_WORD = /^(?![\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}])[\p{L}\p{N}_]/u;

const joins = (left = '', right = '') => IN_WORD.test(left) && IN_WORD.test(right);

/** Only for finding a feature again, which the model gives in its own spelling. */
const loosely = (text: string) => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');

function placesOf(feature: string, text: string, withinWords: boolean): number[] {
  const places = [];
  // A run of characters marks a word's edge with a space, where the text may have punctuation.
  const sought = feature.trim();
  const [starts, ends] = [!withinWords || feature.startsWith(' '), !withinWords || feature.endsWith(' ')];
  for (let at = text.indexOf(sought); sought && at >= 0; at = text.indexOf(sought, at + 1)) {
    const end = at + sought.length;
    if (!(starts && joins(text[at - 1], text[at])) && !(ends && joins(text[end - 1], text[end]))) places.push(at);
  }
  return places;
}

/**
 * The message cut into pieces, and the features that are nowhere in it, such as absent words. Their log-odds add up to
 * the column's.
 */
export function shareOut(message: string, column: Column, evidence: readonly Evidence[]) {
  const features = evidence.filter((item) => item.column === column.name);
  const withinWords = 'characters' in column && !!column.characters;
  const pieces: Piece[] = Array.from(segmenter.segment(message), ({ segment }) => ({ text: segment }));
  const spellings = pieces.map(({ text }) => loosely(text));
  const owners = pieces.flatMap((piece, at) => Array<Piece>(spellings[at].length).fill(piece));
  const searched = spellings.join('');
  const elsewhere = features.filter(({ level, absent, logOdds }) => {
    const feature = level === null || absent ? '' : loosely(String(level));
    const places = placesOf(feature, searched, withinWords);
    const covered = places
      .flatMap((at) => owners.slice(at, at + feature.trim().length))
      .filter(({ text }) => text.trim());
    for (const piece of covered) piece.logOdds = (piece.logOdds ?? 0) + logOdds / covered.length;
    return covered.length === 0;
  });
  return { pieces, elsewhere };
}

const isLoneCharacter = (piece?: Piece) => /^\p{Script=Han}$/u.test(piece?.text ?? '');

/** A model of Chinese counts each character and each pair of them, most of which a reader would not call words. */
export const isWord = (term: string): boolean =>
  !/^\p{Script=Han}+$/u.test(term) || ([...term].length > 1 && [...segmenter.segment(term)].length === 1);

/** A browser's dictionary lacks many Chinese words, so neighbouring lone characters that lean one way are joined. */
function inPhrases(pieces: readonly Piece[]): Piece[] {
  const phrases: Piece[] = [];
  pieces.forEach((piece, at) => {
    const last = phrases.at(-1)!;
    if (isLoneCharacter(piece) && isLoneCharacter(pieces[at - 1]) && (piece.logOdds ?? 0) * (last.logOdds ?? 0) > 0) {
      phrases[phrases.length - 1] = { text: last.text + piece.text, logOdds: last.logOdds! + piece.logOdds! };
    } else {
      phrases.push(piece);
    }
  });
  return phrases;
}

/** A text column's evidence, added up by word. */
export function byWord(message: string, column: Column, evidence: readonly Evidence[]): Evidence[] {
  const { pieces, elsewhere } = shareOut(message, column, evidence);
  const sums = new Map<string, number>();
  for (const { text, logOdds } of inPhrases(pieces)) {
    if (logOdds !== undefined) sums.set(loosely(text), (sums.get(loosely(text)) ?? 0) + logOdds);
  }
  const [{ label, against }] = evidence;
  return [
    ...[...sums].map(([level, logOdds]) => ({ column: column.name, level, label, against, logOdds })),
    ...elsewhere,
  ];
}
