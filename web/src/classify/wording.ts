// Some of bayeskit's errors name an option as their remedy. Here the remedy is a control.
import type { Failure } from '../shared/failure';
import { strings } from '../shared/language';

const t = strings({
  strength: ['Give a number or a fraction that is zero or more.', '请输入非负数，小数或分数均可。'],
  ambiguous: [
    'It is unclear whether this column’s comma or point is a decimal mark. Choose one under Conventions.',
    '无法确定此列中的逗号或句点是不是小数点。请在“其他约定”中选择。',
  ],
  trials: ['A binomial column needs its number of trials. Give it below.', '二项分布需要试验次数，请在下方填写。'],
  levels: [
    'A Bernoulli column has two values, and this one does not. Choose Categorical.',
    '伯努利分布的列只能有两个取值，此列不符合。请改选“离散”。',
  ],
});

export const isAboutSmoothing = (error?: Failure): boolean => /^(\w+\.)?(alpha|m)$/.test(error?.details?.option ?? '');

export function reworded(error: Failure | undefined): Failure | undefined {
  if (!error) return undefined;
  if (isAboutSmoothing(error)) return { ...error, message: t.strength };
  if (error.code === 'ambiguous-number') return { ...error, message: t.ambiguous };
  const [, column, lacking] = /^options\.columns\.(.+)\.(trials|levels)$/.exec(error.details?.option ?? '') ?? [];
  return column ? { ...error, message: t[lacking as 'trials' | 'levels'], details: { column } } : error;
}
