// What families and their parameters are called.
import { strings } from '../shared/language';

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
  binned: ['Binned', '分箱'],
  kernel: ['Kernel', '核密度'],
  ignore: ['Ignored', '忽略'],
});

const SYMBOLS: Record<string, string> = {
  mean: 'μ',
  variance: 'σ²',
  standardDeviation: 'σ',
  rate: 'λ',
  bandwidth: 'h',
  trials: 'n',
  min: 'a',
  max: 'b',
};

export const symbolOf = (parameter: string): string => SYMBOLS[parameter] ?? parameter;
