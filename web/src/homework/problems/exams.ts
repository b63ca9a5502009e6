// A question of each kind, worded as an exam would word it, and set up in its editor.
import type { Form } from '../../estimate/form/form';
import { type Pair, strings } from '../../shared/language';
import { type FormSource, formSource } from './formula';
import type { OwnSource } from './source';

const tex = String.raw;

const exam = (title: Pair, about: Pair, wording: Pair, start: () => OwnSource) => ({
  text: strings({ title, about, wording }),
  start,
});

/** `typed` is by the name of one of the distribution's fields, or by a whole key. */
function posed(kind: FormSource['kind'], { typed = {}, ...form }: Partial<Form>, rest?: Partial<FormSource>) {
  const keyed = Object.entries(typed).map(([name, text]) => [
    name.includes('.') ? name : `${form.model}.${name}`,
    text,
  ]);
  return () => formSource(kind, { ...form, typed: Object.fromEntries(keyed) as Form['typed'] }, rest);
}

export const exams = {
  pieces: exam(
    ['A density in pieces', '分段的概率密度'],
    ['With a letter for a count.', '用字母表示落入某段的个数。'],
    [
      tex`$X$ has density $\theta$ on $(0, 1)$ and $1 - \theta$ on $[1, 2)$, where $0 < \theta < 1$. Of a sample $x_1, \dots, x_n$, $N$ values are below 1. Find the moment estimator and the maximum-likelihood estimator of $\theta$.`,
      tex`设总体 $X$ 的概率密度在 $(0, 1)$ 上为 $\theta$，在 $[1, 2)$ 上为 $1 - \theta$，其中 $0 < \theta < 1$。记 $N$ 为样本值 $x_1, \dots, x_n$ 中小于 1 的个数。求 $\theta$ 的矩估计量与极大似然估计量。`,
    ],
    posed('letters', { model: 'pieces' }, { counts: 'N: x < 1', ask: ['mle', 'moments'] }),
  ),
  cdf: exam(
    ['From a distribution function', '已知分布函数'],
    ['Differentiate it first.', '先求导得到密度。'],
    [
      tex`$X$ has the distribution function $F(x) = 1 - x^{-\theta}$ for $x > 1$, where $\theta > 1$. From a sample $x_1, \dots, x_n$, find the moment estimator and the maximum-likelihood estimator of $\theta$.`,
      tex`设总体 $X$ 的分布函数为 $F(x) = 1 - x^{-\theta}$（$x > 1$），其中 $\theta > 1$，$x_1, \dots, x_n$ 为样本。求 $\theta$ 的矩估计量与极大似然估计量。`,
    ],
    posed('letters', { model: 'cdf', typed: { 'range[0]': '1' } }, { ask: ['mle', 'moments'] }),
  ),
  constant: exam(
    ['An unknown constant', '含待定常数的密度'],
    ['With σ² as the parameter, and μ known.', '以 σ² 为参数，μ 已知。'],
    [
      tex`$X$ has density $f(x) = \frac{A}{\sigma} e^{-(x-\mu)^2/(2\sigma^2)}$ for $x \ge \mu$, where $\mu$ is known. Find $A$, and the maximum-likelihood estimator of $\sigma^2$ from a sample $x_1, \dots, x_n$.`,
      tex`设总体 $X$ 的概率密度为 $f(x) = \frac{A}{\sigma} e^{-(x-\mu)^2/(2\sigma^2)}$（$x \ge \mu$），其中 $\mu$ 已知，$x_1, \dots, x_n$ 为样本。求常数 $A$，以及 $\sigma^2$ 的极大似然估计量。`,
    ],
    posed(
      'letters',
      {
        model: 'density',
        typed: {
          parameter: 'σ^2',
          density: 'A/σ e^(-(x-μ)^2/(2σ^2))',
          'support[0]': 'μ',
          'support[1]': '∞',
          normalise: 'A',
        },
      },
      { constants: 'μ', ask: ['constant', 'mle'] },
    ),
  ),
  several: exam(
    ['Two parameters', '两个未知参数'],
    ['One of them ends the support.', '其中一个是取值范围的端点。'],
    [
      tex`$X$ has density $f(x) = \frac{1}{\theta} e^{-(x-\mu)/\theta}$ for $x \ge \mu$, where $\theta > 0$. Find the maximum-likelihood estimators of $\mu$ and $\theta$ from a sample $x_1, \dots, x_n$.`,
      tex`设总体 $X$ 的概率密度为 $f(x) = \frac{1}{\theta} e^{-(x-\mu)/\theta}$（$x \ge \mu$），其中 $\theta > 0$，$x_1, \dots, x_n$ 为样本。求 $\mu$ 与 $\theta$ 的极大似然估计量。`,
    ],
    posed('letters', { model: 'several' }, { ask: ['mle'] }),
  ),
  whole: exam(
    ['A whole-number parameter', '取整数值的参数'],
    ['Serial numbers from 1 to θ.', '编号从 1 到 θ。'],
    [
      tex`A town’s taxis are numbered $1, 2, \dots, \theta$, and each is equally likely to pass. You see numbers 3, 14 and 60. Estimate $\theta$.`,
      tex`某市的出租车编号为 $1, 2, \dots, \theta$，每辆车经过的可能性相同。现观察到编号 3、14、60，试估计 $\theta$。`,
    ],
    posed('estimate', {
      model: 'mass',
      typed: { 'range[0]': '1', 'range[1]': '∞', density: '1/θ', 'support[1]': 'θ', 'values.': '3, 14, 60' },
    }),
  ),
  root: exam(
    ['A root to reject', '需要舍去一个根'],
    ['A table of probabilities, line by line.', '由分布律逐步推导。'],
    [
      tex`$X$ takes the values 0, 1, 2, 3 with probabilities $\theta^2$, $2\theta(1-\theta)$, $\theta^2$, $1-2\theta$, where $0 < \theta < \frac12$. From the sample 3, 1, 3, 0, 3, 1, 2, 3, derive the maximum-likelihood estimate of $\theta$.`,
      tex`设总体 $X$ 取 0、1、2、3 的概率依次为 $\theta^2$、$2\theta(1-\theta)$、$\theta^2$、$1-2\theta$，其中 $0 < \theta < \frac12$。利用样本值 3, 1, 3, 0, 3, 1, 2, 3，求 $\theta$ 的极大似然估计值。`,
    ],
    posed('derivation', {
      model: 'probabilities',
      typed: {
        'range[1]': '1/2',
        probabilities: '0: θ^2\n1: 2θ(1-θ)\n2: θ^2\n3: 1-2θ',
        'values.': '3, 1, 3, 0, 3, 1, 2, 3',
      },
    }),
  ),
  bias: exam(
    ['Bias, variance and information', '偏差、方差与信息量'],
    ['How good is the estimator?', '评价一个估计量。'],
    [
      tex`$x_1, \dots, x_n$ is a sample from a Poisson distribution of rate $\lambda$. Find the maximum-likelihood estimator of $\lambda$, its bias and its variance, and the sample’s Fisher information.`,
      tex`设 $x_1, \dots, x_n$ 是来自参数为 $\lambda$ 的泊松分布的样本。求 $\lambda$ 的极大似然估计量及其偏差与方差，并求样本的 Fisher 信息量。`,
    ],
    posed('letters', { model: 'poisson' }, { ask: ['mle', 'samplingVariance', 'bias', 'fisherInformation'] }),
  ),
  posterior: exam(
    ['The posterior', '求后验分布'],
    ['From a single observation.', '只有一个观测值。'],
    [
      tex`One count $y$ is Poisson with rate $\lambda$, whose prior is exponential with rate $\mu$. Find the posterior distribution of $\lambda$, and the MAP estimate.`,
      tex`设观测值 $y$ 服从参数为 $\lambda$ 的泊松分布，$\lambda$ 的先验是参数为 $\mu$ 的指数分布。求 $\lambda$ 的后验分布与最大后验估计。`,
    ],
    posed(
      'letters',
      { model: 'poisson', prior: 'gamma', typed: { 'gamma.shape': '1', 'gamma.rate': 'μ' } },
      { variable: 'y', n: '1', ask: ['posterior', 'map'] },
    ),
  ),
  predictive: exam(
    ['The next observation', '预测下一次观测'],
    ['The rule of succession.', '后验预测概率。'],
    [
      tex`A coin gives $k$ heads in $n$ tosses. Under a flat prior on its chance of a head, find the probability that the next toss is a head.`,
      tex`一枚硬币抛掷 $n$ 次，出现 $k$ 次正面。设正面概率的先验为均匀分布，求下一次出现正面的概率。`,
    ],
    posed('letters', { model: 'bernoulli', prior: 'flat' }, { ask: ['posterior', 'predictive'] }),
  ),
};
