// bayeskit's errors and notes, in terms of the form's fields.
import families from 'virtual:families';
import { language, strings } from '../../shared/language';
import { type Said, withName, withRemedy } from '../../shared/wording';
import { MODELS, fieldNames, symbolOf } from './catalogue';
import type { Form } from './form';

const remedies = strings({
  'missing-value': ['', ''],
});

const t = strings({
  custom: ['custom', '自定义'],
  success: [(field: string) => `name one under “${field}”`, (field: string) => `请在“${field}”中填写其一`],
  noData: ['Give some values.', '请输入观测值。'],
});

/** An error has its facts in `details`, and a note beside its message. */
interface Facts {
  parameter?: string;
  parameters?: string[];
}

export function reworded<T extends Said & { details?: object }>(said: T, { model }: Form): T {
  if (said.code === 'no-data' && said.details) return { ...said, message: t.noData };
  const { family } = MODELS[model].fixed;
  const title = family in families ? families[family as keyof typeof families].title[language.value] : t.custom;
  const { parameter, parameters = parameter ? [parameter] : [] } = { ...said, ...said.details } as Facts;
  let { message } = withRemedy(said, remedies);
  // The message says "distribution" itself, which a Chinese title ends with.
  message = withName(message, family, title.replace(/分布$/, ''));
  message = message.replace(/set success to one of them|请用 success 指定其一/, t.success(fieldNames.success));
  for (const name of parameters) message = withName(message, name, symbolOf(model, name));
  return { ...said, message };
}
