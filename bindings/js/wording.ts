// What bayeskit says to people, and in which language.

/** Something that was decided for you. Further fields hold what the message mentions, such as `column`. */
export interface Note {
  code: string;
  message: string;
  [detail: string]: unknown;
}

/** English or Simplified Chinese. A region, as in `'zh-CN'`, is accepted. */
export type Language = 'en' | 'zh' | `en-${string}` | `zh-${string}`;

export interface LanguageOption {
  /** The language of notes and errors. English by default. */
  language?: Language;
}
