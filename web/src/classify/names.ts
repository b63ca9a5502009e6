// What families, parameters and factors are called.
import type { Factor } from 'bayeskit';
import { strings } from '../shared/language';
import { symbols } from '../shared/symbols';

export const familyNames = strings({
  categorical: ['Categorical', '离散'],
  bernoulli: ['Bernoulli', '伯努利'],
  gaussian: ['Gaussian', '高斯'],
  text: ['Text', '文本'],
  lognormal: ['Log-normal', '对数正态'],
  exponential: ['Exponential', '指数'],
  poisson: ['Poisson', '泊松'],
  geometric: ['Geometric', '几何'],
  binomial: ['Binomial', '二项'],
  uniform: ['Uniform', '均匀'],
  gamma: ['Gamma', '伽马'],
  beta: ['Beta', '贝塔'],
  binned: ['Binned', '分箱'],
  kernel: ['Kernel', '核密度'],
  student: ['Student’s t', 't 分布'],
  joint: ['Joint', '联合'],
  ignore: ['Ignored', '忽略'],
});

export const symbolOf = symbols({ bandwidth: 'h', trials: 'n', location: 'μ', scale: 's', degreesOfFreedom: 'ν' });

const t = strings({
  absentWords: ['absent words', '未出现的词'],
  absent: [(word: string) => `no ${word}`, (word: string) => `不含 ${word}`],
});

/** What a factor is the probability of. In a sentence, a word needs quotation marks. */
export function eventOf(
  { column, family, level, absent }: Pick<Factor, 'column' | 'family' | 'level' | 'absent'>,
  quoted = false,
): string {
  if (level === null) return t.absentWords;
  // A joint factor's level names its own columns.
  if (family === 'joint') return String(level);
  if (family !== 'text') return `${column} ${family === 'binned' ? '∈' : '='} ${level}`;
  const word = quoted ? `“${level}”` : String(level);
  return absent ? t.absent(word) : word;
}
