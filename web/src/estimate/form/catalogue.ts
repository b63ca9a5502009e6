// The forms on offer, and what each starts with. What a family is comes from bayeskit.
import type { Families } from 'bayeskit';
import families from 'virtual:families';
import { described } from '../../shared/families';
import { type Pair, strings } from '../../shared/language';
import { symbols } from '../../shared/symbols';

/** How a field's text is read, and for a number which values its slider takes. */
export type Kind = 'positive' | 'real' | 'count' | 'share' | 'text' | 'list' | 'pairs' | 'end' | 'pieces' | 'ranges';

export interface FieldSpec {
  /** Its name in bayeskit's options. `range[0]` is the first of a pair. */
  name: string;
  kind: Kind;
  initial: string;
}

const field = (name: string, kind: Kind, initial = ''): FieldSpec => ({ name, kind, initial });

interface PriorSpec {
  family: string;
  fields: FieldSpec[];
}

const shape = field('shape', 'positive', '3');
const scale = field('scale', 'positive', '2');
const centre = field('mean', 'real', '0');

export const PRIORS = {
  beta: { family: 'beta', fields: [field('alpha', 'positive', '2'), field('beta', 'positive', '2')] },
  dirichlet: { family: 'dirichlet', fields: [field('alpha', 'positive', '2')] },
  gamma: { family: 'gamma', fields: [shape, field('rate', 'positive', '2')] },
  gammaByScale: { family: 'gamma', fields: [shape, scale] },
  normal: { family: 'normal', fields: [centre, field('variance', 'positive', '4')] },
  normalByDeviation: { family: 'normal', fields: [centre, field('standardDeviation', 'positive', '2')] },
  inverseGamma: { family: 'inverse-gamma', fields: [shape, scale] },
  normalInverseGamma: {
    family: 'normal-inverse-gamma',
    fields: [centre, field('kappa', 'positive', '2'), shape, scale],
  },
  pareto: { family: 'pareto', fields: [shape, scale] },
  formula: { family: 'custom', fields: [field('density', 'text', 'exp(-θ)')] },
  hypotheses: {
    family: 'hypotheses',
    fields: [field('values', 'list', '0.3, 0.5, 0.8'), field('probabilities', 'list')],
  },
  flat: { family: 'flat', fields: [] },
  none: { family: '', fields: [] },
} satisfies Record<string, PriorSpec>;

export type PriorName = keyof typeof PRIORS;

export interface ModelSpec {
  title: Pair;
  /** The options that are not typed. */
  fixed: { family: string; from?: number; discrete?: boolean };
  settings: FieldSpec[];
  /** Besides a flat prior and none. The conjugate one comes first. */
  priors: PriorName[];
  /** The figures that stand in for the values. Empty where there are none. */
  summary: FieldSpec[];
  /** The true parameters, for drawing a sample. */
  truth: FieldSpec[];
  /** Data to start from. */
  values: string;
  counts: string;
  outcomes: 'labels' | 'whole' | 'real';
  /** The family names no parameters: it has one for each of the visitor's labels. */
  isPerLabel?: boolean;
  /** How to write what an estimate gives beside the parameters. */
  restated?: Record<string, string>;
}

const n = field('n', 'count', '5');
const sums = [n, field('sum', 'text', '15')];
const squares = [...sums, field('sumOfSquares', 'text', '55')];
const extremes = [n, field('min', 'text', '1'), field('max', 'text', '5')];
const parameter = field('parameter', 'text', 'θ');
const ends = (name: string, lower: string, upper: string) => [
  field(`${name}[0]`, 'end', lower),
  field(`${name}[1]`, 'end', upper),
];

const normalise = field('normalise', 'text');

const plain = { settings: [], summary: sums, values: '2, 3, 1, 4, 5', counts: '1: 4\n2: 7\n3: 5\n4: 2' };
const TRUTHS: Readonly<Partial<Record<string, string>>> = {
  p: '0.7',
  rate: '2',
  mean: '3',
  variance: '4',
  min: '0',
  max: '5',
  logVariance: '0.25',
  shape: '2',
  alpha: '2',
  beta: '5',
};

interface Variant extends Partial<Omit<ModelSpec, 'title' | 'fixed'>> {
  /** What follows the family's title. */
  aside?: Pair;
  from?: number;
  /** The parameter that a setting makes known, and any conjugate prior of the other. */
  known?: [parameter: string, prior?: string];
}

function builtIn(family: keyof Families, { aside, from, known, ...rest }: Variant = {}): ModelSpec {
  const { title, outcomes, parameters, priors } = families[family];
  const free = parameters.filter(({ name }) => name !== known?.[0]);
  const suited = [...(known ? [known[1]] : priors), ...(free.length === 1 ? ['hypotheses'] : [])];
  return {
    ...plain,
    title: aside ? [`${title.en}, ${aside[0]}`, `${title.zh}（${aside[1]}）`] : [title.en, title.zh],
    fixed: from === undefined ? { family } : { family, from },
    outcomes,
    isPerLabel: parameters.length === 0,
    priors: (Object.keys(PRIORS) as PriorName[]).filter((name) => suited.includes(PRIORS[name].family)),
    truth: free.map(({ name, lower, upper }) =>
      field(name, upper === 1 ? 'share' : lower === 0 ? 'positive' : 'real', TRUTHS[name] ?? '1'),
    ),
    ...rest,
  };
}

const own = {
  ...plain,
  fixed: { family: 'custom' },
  priors: ['formula', 'hypotheses'],
  summary: [],
} satisfies Partial<ModelSpec>;

const models = {
  bernoulli: builtIn('bernoulli', {
    settings: [field('success', 'text')],
    summary: [field('successes', 'count', '7'), field('failures', 'count', '3')],
    values: '1, 1, 0, 1, 0, 1, 1, 1, 0, 1',
    counts: '1: 7\n0: 3',
  }),
  binomial: builtIn('binomial', { settings: [field('trials', 'count', '10')] }),
  categorical: builtIn('categorical', {
    settings: [field('levels', 'list')],
    summary: [],
    truth: [field('', 'pairs', 'A: 0.5\nB: 0.3\nC: 0.2')],
    values: 'A, B, A, C, A, B',
    counts: 'A: 3\nB: 2\nC: 0',
  }),
  gaussian: builtIn('gaussian', { summary: squares }),
  gaussianMean: builtIn('gaussian', {
    aside: ['σ² known', 'σ² 已知'],
    known: ['variance', 'normal'],
    settings: [field('knownVariance', 'positive', '4')],
  }),
  gaussianVariance: builtIn('gaussian', {
    aside: ['μ known', 'μ 已知'],
    known: ['mean', 'inverse-gamma'],
    settings: [field('knownMean', 'real', '3')],
    summary: squares,
  }),
  exponential: builtIn('exponential', { restated: { mean: '1/λ' } }),
  poisson: builtIn('poisson'),
  geometric: builtIn('geometric', { aside: ['from 1', '从 1 起'], from: 1 }),
  geometricFromZero: builtIn('geometric', { aside: ['from 0', '从 0 起'], from: 0 }),
  uniform: builtIn('uniform', { summary: extremes }),
  uniformMax: builtIn('uniform', {
    aside: ['lower end known', '下端已知'],
    known: ['min', 'pareto'],
    settings: [field('knownMin', 'real', '0')],
    summary: [n, extremes[2]],
  }),
  lognormal: builtIn('lognormal', {
    summary: [n, field('sumOfLogs', 'text', '4.8'), field('sumOfSquaredLogs', 'text', '6.2')],
  }),
  gamma: builtIn('gamma', { summary: [...sums, field('sumOfLogs', 'text', '4.8')] }),
  gammaRate: builtIn('gamma', {
    aside: ['shape known', '形状参数已知'],
    known: ['shape', 'gamma'],
    settings: [field('knownShape', 'positive', '2')],
  }),
  beta: builtIn('beta', {
    summary: [n, field('sumOfLogs', 'text', '-4.8'), field('sumOfLogComplements', 'text', '-2.8')],
    values: '0.2, 0.5, 0.35, 0.6, 0.4',
    counts: '0.2: 2\n0.5: 3',
  }),
  weibull: builtIn('weibull', { summary: [] }),
  weibullScale: builtIn('weibull', {
    aside: ['shape known', '形状参数已知'],
    known: ['shape'],
    settings: [field('knownShape', 'positive', '2')],
    summary: [],
  }),
  density: {
    ...own,
    title: ['Your own density', '自定义概率密度'],
    outcomes: 'real',
    settings: [
      parameter,
      ...ends('range', '0', '∞'),
      field('density', 'text', 'θ x^(θ-1)'),
      ...ends('support', '0', '1'),
      normalise,
    ],
    truth: [field('parameter', 'positive', '3')],
    values: '0.5, 0.9, 0.7, 0.8, 0.6',
    counts: '0.5: 1\n0.8: 3',
  },
  pieces: {
    ...own,
    title: ['Your own density, in pieces', '自定义概率密度（分段）'],
    outcomes: 'real',
    settings: [parameter, ...ends('range', '0', '1'), field('density', 'pieces', '0, 1: θ\n1, 2: 1-θ'), normalise],
    truth: [field('parameter', 'share', '0.6')],
    values: '0.3, 0.8, 1.4, 0.6, 1.9',
    counts: '0.5: 3\n1.5: 2',
  },
  cdf: {
    ...own,
    title: ['Your own distribution function', '自定义分布函数'],
    outcomes: 'real',
    settings: [parameter, ...ends('range', '0', '∞'), field('cdf', 'text', '1-x^(-θ)'), ...ends('support', '1', '∞')],
    truth: [field('parameter', 'positive', '3')],
    values: '1.2, 1.5, 1.1, 2.4, 1.3',
    counts: '1.5: 3\n2: 1',
  },
  several: {
    ...own,
    title: ['Your own density, in several parameters', '自定义概率密度（多个参数）'],
    outcomes: 'real',
    priors: ['formula'],
    settings: [
      field('parameters', 'ranges', 'μ: -∞, ∞\nθ: 0, ∞'),
      field('density', 'text', 'e^(-(x-μ)/θ)/θ'),
      ...ends('support', 'μ', '∞'),
      normalise,
    ],
    truth: [field('', 'pairs', 'μ: 2\nθ: 1.5')],
    values: '2.5, 3, 4.5, 2, 6',
    counts: '2: 3\n4: 1',
  },
  mass: {
    ...own,
    title: ['Your own formula, on whole numbers', '自定义分布律（公式）'],
    outcomes: 'whole',
    fixed: { family: 'custom', discrete: true },
    settings: [
      parameter,
      ...ends('range', '0', '1'),
      field('density', 'text', 'θ (1-θ)^(x-1)'),
      ...ends('support', '1', '∞'),
      normalise,
    ],
    truth: [field('parameter', 'positive', '0.4')],
  },
  probabilities: {
    ...own,
    title: ['Your own table of probabilities', '自定义分布律（列表）'],
    settings: [parameter, ...ends('range', '0', '1/3'), field('probabilities', 'pairs', 'a: θ\nb: 2θ\nc: 1-3θ')],
    truth: [field('parameter', 'positive', '0.2')],
    values: 'a, b, b, c, c, c',
    counts: 'a: 1\nb: 2\nc: 3',
    outcomes: 'labels',
  },
} satisfies Record<string, ModelSpec> & Record<keyof Families, ModelSpec>;

export type ModelName = keyof typeof models;
export const MODELS: Readonly<Record<ModelName, ModelSpec>> = models;

export const DRAW_FIELDS = [field('n', 'count', '20'), field('seed', 'text', '1')];

export const modelNames = strings(
  Object.fromEntries(Object.entries(MODELS).map(([name, { title }]) => [name, title])) as Record<ModelName, Pair>,
);

export const priorNames: Readonly<Record<PriorName, string>> = strings({
  beta: ['Beta', '贝塔分布'],
  dirichlet: ['Dirichlet', '狄利克雷分布'],
  gamma: ['Gamma, by rate', '伽马分布（速率）'],
  gammaByScale: ['Gamma, by scale', '伽马分布（尺度）'],
  normal: ['Normal, by variance', '正态分布（方差）'],
  normalByDeviation: ['Normal, by standard deviation', '正态分布（标准差）'],
  inverseGamma: ['Inverse gamma', '逆伽马分布'],
  normalInverseGamma: ['Normal-inverse-gamma', '正态-逆伽马分布'],
  pareto: ['Pareto', '帕累托分布'],
  formula: ['Your own formula', '自定义公式'],
  hypotheses: ['A list of hypotheses', '有限个假设'],
  flat: ['Flat', '平坦先验'],
  none: ['None', '无先验'],
});

export const fieldNames: Readonly<Record<string, string>> = strings({
  alpha: ['α', 'α'],
  beta: ['β', 'β'],
  shape: ['Shape', '形状'],
  rate: ['Rate', '速率'],
  scale: ['Scale', '尺度'],
  mean: ['Mean', '均值'],
  variance: ['Variance', '方差'],
  standardDeviation: ['Standard deviation', '标准差'],
  kappa: ['Weight κ', '权重 κ'],
  density: ['Formula', '公式'],
  cdf: ['F(x)', 'F(x)'],
  normalise: ['Constant to find', '待定常数'],
  parameters: ['Parameters, each with its range', '各参数及其范围'],
  knownShape: ['Known shape', '已知的形状参数'],
  sumOfLogComplements: ['Σ ln(1 − x)', 'Σ ln(1 − x)'],
  values: ['Candidates', '候选值'],
  probabilities: ['Probabilities', '概率'],
  n: ['Sample size n', '样本量 n'],
  sum: ['Σx', 'Σx'],
  sumOfSquares: ['Σx²', 'Σx²'],
  sumOfLogs: ['Σ ln x', 'Σ ln x'],
  sumOfSquaredLogs: ['Σ (ln x)²', 'Σ (ln x)²'],
  min: ['Least', '最小值'],
  max: ['Greatest', '最大值'],
  successes: ['Successes', '成功次数'],
  failures: ['Failures', '失败次数'],
  success: ['What counts as a success', '记为成功的取值'],
  trials: ['Trials', '试验次数'],
  levels: ['All possible values', '全部可能取值'],
  knownVariance: ['Known σ²', '已知的 σ²'],
  knownMean: ['Known μ', '已知的 μ'],
  knownMin: ['Known lower end', '已知的下端'],
  parameter: ['Parameter', '参数'],
  'range[0]': ['Parameter from', '参数下限'],
  'range[1]': ['Parameter to', '参数上限'],
  'support[0]': ['x from', 'x 的下限'],
  'support[1]': ['x to', 'x 的上限'],
  location: ['Location', '位置'],
  degreesOfFreedom: ['Degrees of freedom', '自由度'],
  size: ['r', 'r'],
  seed: ['Seed', '随机种子'],
});

/** What an optional field means when it is left empty. */
export const placeholders: Readonly<Record<string, string>> = strings({
  success: ['1', '1'],
  normalise: ['None', '无'],
  levels: ['Those in the data', '数据中出现的取值'],
  probabilities: ['All equal', '各假设等可能'],
});

/** A parameter's usual letter. A categorical's parameters are its values, which are the visitor's own text. */
export function symbolOf(model: ModelName, name: string): string {
  if (MODELS[model].isPerLabel) return `p(${name})`;
  const { fixed, restated } = MODELS[model];
  const parameters = described(fixed.family)?.parameters;
  if (!parameters) return name;
  return parameters.find((parameter) => parameter.name === name)?.symbol ?? symbols(restated)(name);
}
