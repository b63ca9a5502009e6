// bayeskit's errors and notes, in terms of this page's controls.
import type { Failure } from '../shared/failure';
import { strings } from '../shared/language';
import { type Said, aboutReading, followedBy, withName } from '../shared/wording';
import { familyNames } from './names';

const t = strings({
  strength: ['Give a number or a fraction that is zero or more.', '请输入非负数，小数或分数均可。'],
  otherMark: [
    'This cell does not have the decimal mark that is chosen under Conventions.',
    '此单元格的小数点与“其他约定”中所选的不符。',
  ],
  complement: ['The complement model needs smoothing. Set it above zero.', '补集模型需要平滑，请把平滑值设为大于零。'],
  trials: ['A binomial column needs its number of trials. Give it below.', '二项分布需要试验次数，请在下方填写。'],
  levels: [
    'A Bernoulli column has two values, and this one does not. Choose Categorical.',
    '伯努利分布的列只能有两个取值，此列不符合。请改选“离散”。',
  ],
});

const FAMILY_LIST = ['The list is under its name.', '可在列名下方的列表中选择。'] as const;

/** By code: where the page has the control that a message calls for. */
const controls: Readonly<Partial<Record<string, string>>> = strings({
  'ambiguous-number': ['Choose a decimal mark under Conventions.', '请在“其他约定”中选择小数点。'],
  'spellings-merged': [
    'To keep them apart, see “Upper and lower case” under Conventions.',
    '如需区分，请在“其他约定”中修改“大小写”。',
  ],
  'missing-markers': [
    'To keep it as a value, see “Missing cells” under Conventions.',
    '如需当作取值，请在“其他约定”中修改“缺失值”。',
  ],
  'integers-as-categories': FAMILY_LIST,
  'identifier-ignored': FAMILY_LIST,
  'date-ignored': FAMILY_LIST,
  'undeclared-level': FAMILY_LIST,
});

export const isAboutSmoothing = (error?: Pick<Failure, 'details'>): boolean =>
  /^(\w+\.)?(alpha|m)$/.test(error?.details?.option ?? '');

/** For any page with a table: no options, and families by the names in its lists. */
export function inPlainWords<T extends Said & { details?: Failure['details'] }>(said: T): T {
  let { message } = aboutReading(said);
  for (const family of [said.details?.family, 'gaussian', 'categorical'] as (keyof typeof familyNames)[])
    if (family in familyNames) message = withName(message, family, familyNames[family]);
  return { ...said, message: withName(message, 'alpha', 'α') };
}

/** An error has its facts in `details`, and a note beside its message. */
export function reworded<T extends Said & { details?: Failure['details'] }>(said: T): T {
  const saying = (message: string) => ({ ...said, message });
  if (isAboutSmoothing(said)) return saying(t.strength);
  if (/option decimal|decimal 选项/.test(said.message)) return saying(t.otherMark);
  if (said.code === 'conflicting-options' && said.message.includes('complement')) return saying(t.complement);
  const [, column, lacking] = /^options\.columns\.(.+)\.(trials|levels)$/.exec(said.details?.option ?? '') ?? [];
  if (column) return { ...saying(t[lacking as 'trials' | 'levels']), details: { column } };
  return saying(followedBy(inPlainWords(said).message, controls[said.code ?? '']));
}
