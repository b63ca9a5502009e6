// A question of each kind, worded as an exam would word it, and set up in its editor.
import type { Form } from '../../estimate/form/form';
import { sheetOf } from '../../grid/sheet';
import { type Pair, strings } from '../../shared/language';
import { COUNTS } from './counts';
import { type FormSource, formSource } from './formula';
import { type GivenSource, givenSource } from './given';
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

const t = strings({
  feature: ['Feature', '特征'],
  value: ['Value', '取值'],
  fair: ['Fair', '均匀'],
  twoHeaded: ['Two-headed', '两面都是正面'],
  tosses: ['All heads', '全是正面'],
  yes: ['yes', '是'],
});

/** The classes' columns have the ids 2 and 3. */
const given = (classes: string[], rows: string[][], rest: Partial<GivenSource>) =>
  givenSource(sheetOf([t.feature, t.value, ...classes], rows), rest);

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
  unbiased: exam(
    ['Is it unbiased?', '判断无偏性'],
    ['An estimator that the question gives.', '题目给出的估计量。'],
    [
      tex`$x_1, \dots, x_n$ is a sample from the uniform distribution on $(0, \theta)$, and $4\bar{x}^2$ is proposed as an estimator of $\theta^2$. Find its expected value, and so decide whether it is unbiased.`,
      tex`设 $x_1, \dots, x_n$ 是来自 $(0, \theta)$ 上均匀分布的样本，用 $4\bar{x}^2$ 估计 $\theta^2$。求它的数学期望，并由此判断它是否为无偏估计量。`,
    ],
    posed('letters', { model: 'uniformMax' }, { ask: ['expectedValue'], judged: 'formula', estimator: '4x̄^2' }),
  ),
  invariance: exam(
    ['The MLE of a probability', '概率的极大似然估计'],
    ['By invariance, in letters.', '利用极大似然估计的不变性。'],
    [
      tex`$x_1, \dots, x_n$ is a sample from a Poisson distribution of rate $\lambda$. Find the maximum-likelihood estimators of $\lambda$ and of $P(X = 0) = e^{-\lambda}$.`,
      tex`设 $x_1, \dots, x_n$ 是来自参数为 $\lambda$ 的泊松分布的样本。求 $\lambda$ 以及 $P(X = 0) = e^{-\lambda}$ 的极大似然估计量。`,
    ],
    posed('letters', { model: 'poisson' }, { ask: ['mle'], of: 'e^(-λ)' }),
  ),
  summaries: exam(
    ['Mean, variance and mode', '均值、方差与众数'],
    ['With a known letter in a range.', '含有已知范围的常数。'],
    [
      tex`$X$ has density $f(x) = \theta^2 (x - c) e^{-\theta (x - c)}$ for $x > c$, where $\theta > 0$ and $0 < c < 1$ is known. Find its mean, variance and mode, and the moment estimator of $\theta$.`,
      tex`设总体 $X$ 的概率密度为 $f(x) = \theta^2 (x - c) e^{-\theta (x - c)}$（$x > c$），其中 $\theta > 0$，$0 < c < 1$ 已知。求 $X$ 的均值、方差与众数，以及 $\theta$ 的矩估计量。`,
    ],
    posed(
      'letters',
      { model: 'density', typed: { density: 'θ^2 (x-c) e^(-θ(x-c))', 'support[0]': 'c', 'support[1]': '∞' } },
      { constants: 'c in (0, 1)', ask: ['mean', 'variance', 'mode', 'moments'] },
    ),
  ),
  function: exam(
    ['A function of the parameter', '参数的函数'],
    ['Its posterior mean.', '求它的后验均值。'],
    [
      tex`Calls come at a Poisson rate of $\lambda$ an hour, with the prior $\mathrm{Gamma}(2, 1)$. Two hours have 20 and 22 calls. Find the posterior mean of $2\lambda$, the number expected in the next two hours.`,
      tex`每小时的来电次数服从参数为 $\lambda$ 的泊松分布，$\lambda$ 的先验为 $\mathrm{Gamma}(2, 1)$。两个小时分别观测到 20 次和 22 次。求今后两小时的期望来电次数 $2\lambda$ 的后验均值。`,
    ],
    posed(
      'estimate',
      { model: 'poisson', prior: 'gamma', typed: { 'gamma.shape': '2', 'gamma.rate': '1', 'values.': '20, 22' } },
      { of: '2λ' },
    ),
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
  coins: exam(
    ['Probabilities in letters', '含字母的概率'],
    ['Bayes’ rule as a formula.', '用字母写出贝叶斯公式。'],
    [
      tex`A bag holds $k$ fair coins and one with two heads. One is drawn at random, and gives heads on all of $n$ tosses. Find the probability that it is fair.`,
      tex`袋中有 $k$ 枚均匀硬币和一枚两面都是正面的硬币。任取一枚抛掷 $n$ 次，结果全是正面。求这枚硬币是均匀硬币的概率。`,
    ],
    () =>
      given([t.fair, t.twoHeaded], [[t.tosses, t.yes, '1/2^n', '1']], {
        priors: { 2: 'k/(k+1)' },
        query: { [t.tosses]: t.yes },
        letters: 'k, n',
      }),
  ),
  threshold: exam(
    ['A threshold under a loss', '最小风险决策的阈值'],
    ['How sure must you be?', '后验概率多大才作此决策？'],
    [
      tex`Choosing A wrongly costs 10, and choosing B wrongly costs 1. Above what posterior probability should each class be chosen?`,
      tex`误判为 A 的损失为 10，误判为 B 的损失为 1。按最小风险准则，后验概率分别超过多少时应判为该类？`,
    ],
    () => given(['A', 'B'], [], { loss: { '2 3': '10' } }),
  ),
  densities: exam(
    ['Typed class densities', '自定义的类条件密度'],
    ['The boundary between two Cauchy classes.', '两个柯西分布之间的决策边界。'],
    [
      tex`Two equally likely classes have Cauchy densities of scale 1, centred at $a$ and at $b$. Find the decision boundary of least error.`,
      tex`两类的先验概率相等，类条件密度是尺度为 1、中心分别在 $a$ 和 $b$ 的柯西分布。求最小错误率的决策边界。`,
    ],
    () =>
      given(['A', 'B'], [['x', '', '1/(π(1+(x-a)^2))', '1/(π(1+(x-b)^2))']], { priors: { 2: '1/2' }, letters: 'a, b' }),
  ),
  plane: exam(
    ['A boundary over two features', '两个特征的决策边界'],
    ['The equation of a line.', '写出直线方程。'],
    [
      tex`Two classes are equally likely. Within each, $x_1$ and $x_2$ are independent and normal with variance 1, about $(1, 1)$ in A and $(5, 5)$ in B. Find the equation of the decision boundary.`,
      tex`两类的先验概率相等。每一类中 $x_1$ 与 $x_2$ 相互独立，均服从方差为 1 的正态分布，A 类的均值为 $(1, 1)$，B 类为 $(5, 5)$。求决策边界的方程。`,
    ],
    () =>
      given(
        ['A', 'B'],
        ['x1', 'x2'].map((name) => [name, '', 'N(1, 1)', 'N(5, 1)']),
        { priors: { 2: '1/2' } },
      ),
  ),
  counts: exam(
    ['Naive Bayes in counts', '推导朴素贝叶斯的参数估计'],
    ['Its own log-likelihood and estimates.', '写出对数似然，用计数表示估计量。'],
    [
      tex`Write down the log-likelihood of a Naive Bayes model with Bernoulli features, and find the maximum-likelihood estimates of its parameters in terms of counts.`,
      tex`写出特征服从伯努利分布的朴素贝叶斯模型的对数似然函数，并用计数表示各参数的极大似然估计。`,
    ],
    () => COUNTS,
  ),
};
