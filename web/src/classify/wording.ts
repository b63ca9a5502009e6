// bayeskit's errors and notes, in terms of this page's controls.
import type { Failure } from '../shared/failure';
import { strings } from '../shared/language';
import { type Said, aboutReading, withName, withRemedy } from '../shared/wording';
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

const GIVE_FAMILY = [
  'To use it, choose a family in the list under its name.',
  '如需使用，请在列名下方的列表中选择分布。',
] as const;

const remedies = strings({
  'ambiguous-number': ['Choose a decimal mark under Conventions.', '请在“其他约定”中选择小数点。'],
  'spellings-merged': [
    'To keep them apart, see “Upper and lower case” under Conventions.',
    '如需区分，请在“其他约定”中修改“大小写”。',
  ],
  'missing-markers': [
    'To keep it as a value, see “Missing cells” under Conventions.',
    '如需当作取值，请在“其他约定”中修改“缺失值”。',
  ],
  'integers-as-categories': [
    'If they are measurements, choose Gaussian in the list under its name.',
    '若是测量值，请在列名下方的列表中选择“高斯”。',
  ],
  'identifier-ignored': GIVE_FAMILY,
  'date-ignored': GIVE_FAMILY,
  'undeclared-level': [
    'Correct it, or choose Categorical in the list under the column’s name.',
    '请更正，或在列名下方的列表中选择“离散”。',
  ],
  'all-scores-zero': ['Smoothing removes zero counts.', '平滑可以消除零计数。'],
  'em-not-converged': ['', ''],
});

export const isAboutSmoothing = (error?: Pick<Failure, 'details'>): boolean =>
  /^(\w+\.)?(alpha|m)$/.test(error?.details?.option ?? '');

/** An error has its facts in `details`, and a note beside its message. */
export function reworded<T extends Said & { details?: Failure['details'] }>(said: T): T {
  const saying = (message: string) => ({ ...said, message });
  if (isAboutSmoothing(said)) return saying(t.strength);
  if (/option decimal|decimal 选项/.test(said.message)) return saying(t.otherMark);
  if (said.code === 'conflicting-options' && said.message.includes('complement')) return saying(t.complement);
  const [, column, lacking] = /^options\.columns\.(.+)\.(trials|levels)$/.exec(said.details?.option ?? '') ?? [];
  if (column) return { ...saying(t[lacking as 'trials' | 'levels']), details: { column } };
  const family = said.details?.family as keyof typeof familyNames;
  if (family in familyNames) return saying(withName(said.message, family, familyNames[family]));
  return withRemedy(aboutReading(said), remedies);
}
