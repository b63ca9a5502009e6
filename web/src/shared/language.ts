import { preference } from './preference';

export type Language = 'en' | 'zh';

const preferred = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag));

/** Pass `language.value` to bayeskit as the option `language`. */
export const language = preference<Language>('language', ['en', 'zh'], preferred?.startsWith('zh') ? 'zh' : 'en');

export type Pair = readonly [english: string, chinese: string];
type Phrase = string | ((...values: never[]) => string);
type Widened<Text> = Text extends string ? string : Text;

/**
 * Texts as `[English, Chinese]` pairs, kept beside the code that shows them. Reading one gives the current language,
 * and a component that reads one is drawn again when the language changes.
 *
 *     const t = strings({ undo: ['Undo', '撤销'], row: [(n: number) => `Row ${n}`, (n: number) => `第 ${n} 行`] });
 */
export function strings<Pairs extends Record<string, readonly [Phrase, Phrase]>>(
  pairs: Pairs,
  current = () => language.value,
) {
  const texts = {};
  for (const [key, [en, zh]] of Object.entries(pairs)) {
    Object.defineProperty(texts, key, { enumerable: true, get: () => (current() === 'zh' ? zh : en) });
  }
  return texts as { readonly [Key in keyof Pairs]: Widened<Pairs[Key][0]> };
}
