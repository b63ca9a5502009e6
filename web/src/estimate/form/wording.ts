// bayeskit's errors and notes, in terms of the form's fields.
import { described } from '../../shared/families';
import { language, strings } from '../../shared/language';
import { type Said, withName } from '../../shared/wording';
import { MODELS, fieldNames, modelNames, symbolOf } from './catalogue';
import type { Form } from './form';

const t = strings({
  custom: ['custom', '自定义'],
  data: ['the figures', '各汇总量'],
  choose: [(model: string) => `choose “${model}”`, (model: string) => `请选择“${model}”`],
  success: [(field: string) => `name one under “${field}”`, (field: string) => `请在“${field}”中填写其一`],
  noData: ['Give some values.', '请输入观测值。'],
  noLevels: [(field: string) => `Fill in “${field}”.`, (field: string) => `请填写“${field}”。`],
});

/** An error has its facts in `details`, and a note beside its message. */
interface Facts {
  parameter?: string;
  parameters?: string[];
}

export function reworded<T extends Said & { details?: { option?: string } }>(said: T, { model, entry }: Form): T {
  if (said.code === 'no-data' && said.details)
    return { ...said, message: said.message.includes('levels') ? t.noLevels(fieldNames.levels) : t.noData };
  const { family } = MODELS[model].fixed;
  const title = described(family)?.title[language.value] ?? t.custom;
  const { parameter, parameters = parameter ? [parameter] : [] } = { ...said, ...said.details } as Facts;
  const names = [
    // The message says "distribution" itself, which a Chinese title ends with.
    [family, title.replace(/分布$/, '')],
    ...parameters.map((name) => [name, symbolOf(model, name)]),
    ...['levels', 'normalise'].map((name) => [name, `“${fieldNames[name]}”`]),
    ...(entry === 'summary' && said.details?.option === 'data' ? [['data', t.data]] : []),
    ['Infinity', '∞'],
  ];
  const message = names
    .reduce((text, [identifier, name]) => withName(text, identifier, name), said.message)
    .replace(/set success to one of them|请用 success 指定其一/, t.success(fieldNames.success))
    .replace(/(set|请设) from: 0/, t.choose(modelNames.geometricFromZero))
    .replace('（hypotheses）', '');
  return { ...said, message };
}
