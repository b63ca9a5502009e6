// The themes of generated problems.
import type { Theme } from 'bayeskit';
import { type Pair, strings } from '../../shared/language';

export const called = (title: Pair, about: Pair) => ({ text: strings({ title, about }) });

export const themes = {
  categorical: called(
    ['Classify from a table', '根据表格分类'],
    ['Count, multiply and normalise.', '计数、相乘、归一化。'],
  ),
  'zero-frequency': called(
    ['Zero frequency', '零频问题'],
    ['One zero count wipes out a class.', '一个为零的计数就能排除一个类别。'],
  ),
  smoothing: called(['Laplace smoothing', '拉普拉斯平滑'], ['Add one to every count.', '每个计数都加一。']),
  mixed: called(['Mixed columns', '混合特征'], ['Categories beside a Gaussian.', '类别特征与高斯特征并存。']),
  text: called(['Documents, by word counts', '文本分类：多项式模型'], ['The multinomial model.', '按词频计数。']),
  'bernoulli-text': called(
    ['Documents, by presence', '文本分类：伯努利模型'],
    ['Absent words count too.', '未出现的词也要计入。'],
  ),
  tables: called(['The fitted tables', '估计全部参数'], ['Every parameter, with no query.', '不做预测，只填概率表。']),
  mle: called(['Maximum likelihood', '极大似然估计'], ['An estimate from a small sample.', '由小样本求估计值。']),
  map: called(['MAP', '最大后验估计'], ['The same, with a conjugate prior.', '加入共轭先验。']),
  derivation: called(
    ['A derivation', '推导题'],
    ['The log-likelihood, its derivative and its root.', '写出对数似然，求导并求解。'],
  ),
  density: called(
    ['A density in letters', '由密度求估计量'],
    ['The MLE and the moment estimator as formulas.', '用公式写出极大似然估计量和矩估计量。'],
  ),
  bias: called(['Bias and variance', '估计量的偏差与方差'], ['How good is the MLE?', '评价极大似然估计量。']),
  posterior: called(
    ['A posterior in letters', '求后验分布'],
    ['Name it, and find its mode and its mean.', '写出后验分布，再求众数和均值。'],
  ),
  boundary: called(
    ['A decision boundary', '决策边界'],
    ['Two densities, and their error rates.', '两个类条件密度及其错误率。'],
  ),
} satisfies Record<Theme, unknown>;
