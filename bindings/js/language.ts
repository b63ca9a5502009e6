import type { LanguageOption } from './common.js';
import { BayesError } from './error.js';

/** Takes `language` out of a call's options, and says whether it is Chinese. */
export function splitLanguage<Options extends LanguageOption>(
  options: Options | undefined,
): [rest: Omit<Options, 'language'> | undefined, chinese: boolean] {
  // Whatever is not an object goes on as it is, for the core to name.
  if (typeof options !== 'object' || options === null || !('language' in options)) return [options, false];
  const { language, ...rest } = options;
  if (language != null && !/^(en|zh)(-|$)/.test(language)) {
    throw new BayesError('invalid-option', `language must be "en" or "zh", but is "${language}".`, {
      option: 'language',
    });
  }
  return [rest, language?.startsWith('zh') ?? false];
}
