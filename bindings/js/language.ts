import type { LanguageOption } from './common.js';
import { BayesError, typeName } from './error.js';

/** Takes `language` out of a call's options, and says whether it is Chinese. */
export function splitLanguage<Options extends LanguageOption>(
  options: Options | undefined,
): [rest: Omit<Options, 'language'> | undefined, chinese: boolean] {
  // Whatever is not an object goes on as it is, for the core to name.
  if (typeof options !== 'object' || options === null || !('language' in options)) return [options, false];
  const { language, ...rest } = options;
  if (language != null && !(typeof language === 'string' && /^(en|zh)(-|$)/.test(language))) {
    const shown = typeof language === 'string' ? `"${language}"` : typeName(language);
    throw new BayesError('invalid-option', `language must be "en" or "zh", but is ${shown}.`, {
      option: 'language',
    });
  }
  return [rest, language?.startsWith('zh') ?? false];
}

/** Whether these are options that ask for Chinese, however wrong they are otherwise. */
export function asksForChinese(options: unknown): boolean {
  const language = (options as LanguageOption | null | undefined)?.language;
  return typeof language === 'string' && /^zh(-|$)/.test(language);
}
