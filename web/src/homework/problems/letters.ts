import { labelsOf, numberOrText } from '../../estimate/form/lists';

type End = number | string | null;

const RANGED = /([^\s,;，；、]+?)\s*(?:∈|\sin\b|[:：])\s*[([（]([^,，]*)[,，]([^)\]）]*)[)\]）]/g;

export const endOf = (text: string): End =>
  /^([-−+]?(∞|inf(inity)?))?$/i.test(text.trim()) ? null : numberOrText(text.trim());

/** `a, b`, or with ranges, `c in (0, 1), k`. Beside a range, a letter that has none is positive. */
export function lettersOf(text: string): string[] | Record<string, [End, End]> {
  const ranged = [...text.matchAll(RANGED)].map(([, letter, lower, upper]) => [letter, [endOf(lower), endOf(upper)]]);
  const plain = labelsOf(text.replace(RANGED, ','));
  if (ranged.length === 0) return plain;
  return Object.fromEntries([...ranged, ...plain.map((letter) => [letter, [0, null]])]) as Record<string, [End, End]>;
}
