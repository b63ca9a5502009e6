import { BayesError, inLanguage, typeName } from './error.js';
import type { LanguageOption } from './wording.js';

/** A model's own language, which the calls that take it follow. */
export const SPEAKS_CHINESE = Symbol('speaks Chinese');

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

/** Runs a call, whose errors are in the language of `options`. */
export function inLanguageOf<Result>(options: unknown, call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw inLanguage(error, asksForChinese(options));
  }
}

const isChinese = (value: unknown) =>
  asksForChinese(value) || (value as { [SPEAKS_CHINESE]?: boolean } | null | undefined)?.[SPEAKS_CHINESE] === true;

/** Makes each of the object's methods throw in the language of its options or its model. */
export function inCallersLanguage<Methods>(methods: Methods): Methods {
  for (const [name, field] of Object.entries(Object.getOwnPropertyDescriptors(methods))) {
    if (typeof field.value !== 'function' || name === 'constructor') continue;
    const method = field.value as (...args: unknown[]) => unknown;
    field.value = function (this: unknown, ...args: unknown[]) {
      try {
        return method.apply(this, args);
      } catch (error) {
        // A query may have a column called language, so a model's arguments have no say.
        throw inLanguage(error, SPEAKS_CHINESE in Object(this) ? isChinese(this) : args.some(isChinese));
      }
    };
    Object.defineProperty(methods, name, field);
  }
  return methods;
}
