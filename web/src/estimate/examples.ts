import { type Pair, strings } from '../shared/language';
import type { Form } from './form/form';

export type PanelName = 'derivation' | 'fit' | 'contours' | 'objective' | 'growth' | 'bias' | 'details';

/** `panel` is the one that makes the example's point. */
function example(title: Pair, about: Pair, panel: PanelName, form: Form) {
  return { text: strings({ title, about }), panel, form };
}

export const examples = {
  coin: example(
    ['Is the coin fair?', '硬币是均匀的吗？'],
    [
      'Seven heads in ten tosses, against a prior belief that coins are about fair.',
      '抛 10 次得到 7 次正面，而先验认为硬币大致均匀。',
    ],
    'derivation',
    { model: 'bernoulli', prior: 'beta', entry: 'summary', typed: { 'beta.alpha': '5', 'beta.beta': '5' } },
  ),
  twoHeads: example(
    ['Two heads in two tosses', '两次都是正面'],
    [
      'The MLE says that tails never come. A mild prior knows better.',
      '极大似然估计断定永远不会出现反面，一个温和的先验就能纠正它。',
    ],
    'derivation',
    {
      model: 'bernoulli',
      prior: 'beta',
      entry: 'summary',
      typed: { 'summary.successes': '2', 'summary.failures': '0' },
    },
  ),
  gaussian: example(
    ['A Gaussian’s mean and variance', '高斯分布的均值与方差'],
    ['The posterior’s peak lies between the likelihood’s and the prior’s.', '后验的峰位于似然的峰与先验的峰之间。'],
    'contours',
    {
      model: 'gaussian',
      prior: 'normalInverseGamma',
      entry: 'values',
      typed: {
        'values.': '4.2, 6.1, 5.3, 7.4, 3.6, 5.8, 6.6, 4.9, 5.1, 7',
        'normalInverseGamma.mean': '3',
        'normalInverseGamma.kappa': '3',
        'normalInverseGamma.shape': '5',
        'normalInverseGamma.scale': '9',
      },
    },
  ),
  ridge: example(
    ['A prior is a penalty', '先验就是正则项'],
    [
      'A normal prior at zero pulls the mean in, exactly as an L2 penalty does.',
      '以零为中心的正态先验把均值拉向零，这正是 L2 正则化。',
    ],
    'objective',
    { model: 'gaussianMean', prior: 'normal', entry: 'values', typed: { 'normal.variance': '1' } },
  ),
  fading: example(
    ['The prior fades', '先验的影响逐渐消失'],
    ['A confident and wrong prior is overruled as the sample grows.', '随着样本增多，自信却错误的先验会被数据推翻。'],
    'growth',
    {
      model: 'bernoulli',
      prior: 'beta',
      entry: 'draw',
      typed: { 'draw.n': '500', 'beta.alpha': '4', 'beta.beta': '15' },
    },
  ),
  bias: example(
    ['Why divide by n − 1?', '为什么除以 n − 1？'],
    ['Over many small samples, S/n falls short of the true variance.', '在大量小样本中，S/n 平均而言小于真实方差。'],
    'bias',
    { model: 'gaussian', prior: 'none', entry: 'draw', typed: { 'draw.n': '5', 'draw.seed': '3' } },
  ),
  waiting: example(
    ['Waiting for the bus', '等公交车'],
    [
      'Exponential waiting times, in minutes, with a Gamma prior on their rate.',
      '等待时间（分钟）服从指数分布，其速率的先验为伽马分布。',
    ],
    'fit',
    {
      model: 'exponential',
      prior: 'gamma',
      entry: 'values',
      typed: { 'values.': '3, 12, 1, 7, 4, 19, 2, 6, 9, 1, 5, 3', 'gamma.shape': '4', 'gamma.rate': '40' },
    },
  ),
  smoothing: example(
    ['A face that never came up', '从未出现的点数'],
    [
      'Laplace smoothing is the MAP under a Dirichlet prior with α = 2.',
      '拉普拉斯平滑就是 α = 2 的狄利克雷先验下的最大后验估计。',
    ],
    'fit',
    {
      model: 'categorical',
      prior: 'dirichlet',
      entry: 'counts',
      typed: { 'counts.': '1: 3, 2: 1, 3: 2, 4: 0, 5: 4, 6: 2' },
    },
  ),
  coins: example(
    ['Which of three coins?', '是三枚硬币中的哪一枚？'],
    ['The most likely hypothesis need not be the most probable.', '似然最大的假设，后验概率未必最大。'],
    'derivation',
    {
      model: 'bernoulli',
      prior: 'hypotheses',
      entry: 'summary',
      typed: { 'hypotheses.probabilities': '0.1, 0.8, 0.1' },
    },
  ),
  edge: example(
    ['A maximum at the edge', '在边界上取得的最大值'],
    ['For a uniform distribution, no derivative is zero at the MLE.', '对均匀分布，极大似然估计处的导数并不为零。'],
    'derivation',
    { model: 'uniformMax', prior: 'none', entry: 'values', typed: { 'values.': '2.1, 6.4, 3.3, 7.5, 0.8' } },
  ),
  density: example(
    ['A density of your own', '自定义概率密度'],
    [
      'Type any density with one parameter, as an exam question gives it.',
      '像考题那样，输入任意含一个参数的概率密度。',
    ],
    'fit',
    { model: 'density', prior: 'none', entry: 'values', typed: {} },
  ),
  pieces: example(
    ['A density in pieces', '分段的概率密度'],
    [
      'X has density θ on (0, 1) and 1 − θ on [1, 2). Find the MLE of θ.',
      '设 X 的概率密度在 (0, 1) 上为 θ，在 [1, 2) 上为 1 − θ。求 θ 的极大似然估计。',
    ],
    'derivation',
    { model: 'pieces', prior: 'none', entry: 'values', typed: {} },
  ),
  cdf: example(
    ['From a distribution function', '由分布函数出发'],
    [
      'F(x) = 1 − x^(−θ) for x > 1. Find the moment estimate and the MLE of θ.',
      '设 x > 1 时 F(x) = 1 − x^(−θ)。求 θ 的矩估计和极大似然估计。',
    ],
    'derivation',
    { model: 'cdf', prior: 'none', entry: 'values', typed: {} },
  ),
  constant: example(
    ['A constant to find', '先求常数'],
    [
      'X has density A x e^(−θx) for x > 0. Find A, and then the MLE of θ.',
      '设 x > 0 时 X 的概率密度为 A x e^(−θx)。先求 A，再求 θ 的极大似然估计。',
    ],
    'derivation',
    {
      model: 'density',
      prior: 'none',
      entry: 'values',
      typed: {
        'density.density': 'A x e^(-θx)',
        'density.support[1]': '∞',
        'density.normalise': 'A',
        'values.': '1, 3, 2, 6',
      },
    },
  ),
  shifted: example(
    ['Two parameters at once', '同时估计两个参数'],
    [
      'A part lasts at least μ, and then an exponential time of mean θ. Find both MLEs.',
      '某元件的寿命至少为 μ，超出的部分服从均值为 θ 的指数分布。求两者的极大似然估计。',
    ],
    'derivation',
    { model: 'several', prior: 'none', entry: 'values', typed: {} },
  ),
  lifetimes: example(
    ['No formula for the MLE', '没有解析解的极大似然估计'],
    [
      'Ten lifetimes, in thousands of hours. A Weibull’s shape is found by search.',
      '十个寿命数据（千小时）。韦布尔分布的形状参数只能用数值方法求出。',
    ],
    'contours',
    {
      model: 'weibull',
      prior: 'none',
      entry: 'values',
      typed: { 'values.': '1.2, 2.9, 2.1, 3.8, 0.7, 2.5, 1.8, 3.1, 4.4, 2.3' },
    },
  ),
};

export type ExampleName = keyof typeof examples;
