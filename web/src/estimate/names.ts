import { seriesColour } from '../shared/format';
import { strings } from '../shared/language';

export const names = strings({
  mle: ['MLE', '极大似然估计'],
  map: ['MAP', '最大后验估计'],
  posteriorMean: ['Posterior mean', '后验均值'],
  moments: ['Method of moments', '矩估计'],
  unbiasedVariance: ['S/(n − 1)', 'S/(n − 1)'],
  likelihood: ['Likelihood', '似然'],
  prior: ['Prior', '先验'],
  posterior: ['Posterior', '后验'],
  truth: ['True value', '真值'],
  parameter: ['Parameter', '参数'],
  density: ['Density', '密度'],
  probability: ['Probability', '概率'],
  needsPrior: ['Choose a prior to see this.', '选择一个先验后即可查看。'],
  needsEstimate: [
    'These data are too few, or too alike, to give a distribution to work from.',
    '当前数据太少或彼此相同，得不到可用的分布。',
  ],
});

/** An estimate has the colour of the curve that it is the peak of, in every plot. */
export const colours = {
  likelihood: seriesColour(0),
  mle: seriesColour(0),
  prior: seriesColour(1),
  posterior: seriesColour(2),
  map: seriesColour(2),
  posteriorMean: seriesColour(3),
  moments: seriesColour(4),
  unbiasedVariance: seriesColour(5),
  truth: 'var(--ink)',
  data: 'var(--line-strong)',
};
