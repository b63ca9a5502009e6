import type { Estimates, Intervals, NamedDistribution, Quantity } from 'bayeskit';
import type { ComponentChildren } from 'preact';
import { strings } from '../../shared/language';
import { Interval } from '../Estimates';
import { MODELS, fieldNames } from '../form/catalogue';
import { names } from '../names';
import { Figure, digitsOf } from '../parts';
import { MOST_PARAMETERS, type Study } from '../study';

const t = strings({
  n: ['Observations', '样本量'],
  standardError: ['Standard error', '标准误'],
  fisherInformation: ['Fisher information', '费希尔信息量'],
  confidence: ['95% confidence interval', '95% 置信区间'],
  credible: ['95% credible interval', '95% 可信区间'],
  wald: ['95% Wald interval', '95% Wald 区间'],
  logLikelihood: ['Greatest log-likelihood', '最大对数似然'],
  posteriorVariance: ['Posterior variance', '后验方差'],
  evidence: ['Evidence P(D)', '证据 P(D)'],
  predictive: ['The next observation', '后验预测分布'],
});

const lawNames: Readonly<Record<string, string>> = strings({
  bernoulli: ['Bernoulli', '伯努利分布'],
  beta: ['Beta', '贝塔分布'],
  'beta-binomial': ['Beta-binomial', '贝塔-二项分布'],
  'beta-geometric': ['Beta-geometric', '贝塔-几何分布'],
  categorical: ['Categorical', '类别分布'],
  dirichlet: ['Dirichlet', '狄利克雷分布'],
  'bilateral-pareto': ['Bilateral Pareto', '双边帕累托分布'],
  gamma: ['Gamma', '伽马分布'],
  'inverse-gamma': ['Inverse gamma', '逆伽马分布'],
  lognormal: ['Log-normal', '对数正态分布'],
  'log-student-t': ['Log-t', '对数 t 分布'],
  lomax: ['Lomax', 'Lomax 分布'],
  'negative-binomial': ['Negative binomial', '负二项分布'],
  normal: ['Normal', '正态分布'],
  'normal-inverse-gamma': ['Normal-inverse-gamma', '正态-逆伽马分布'],
  pareto: ['Pareto', '帕累托分布'],
  'student-t': ['Student’s t', 't 分布'],
});

const inexact = (value: number | null): Quantity | null => (value === null ? null : { value, exact: null });

export function DetailsPanel({ study: { form, estimate, symbol } }: { study: Study }) {
  function each<T>(
    values: Record<string, T> | null,
    draw: (value: T, name: string) => ComponentChildren,
    nameOf = symbol,
  ) {
    return (
      values &&
      Object.entries(values)
        .slice(0, MOST_PARAMETERS)
        .map(([name, value]) => (
          <span>
            {(nameOf !== symbol || Object.keys(values).length > 1) && <span class="muted">{nameOf(name)}: </span>}
            {draw(value, name)}
          </span>
        ))
    );
  }
  const one = (value: Quantity | null) => value && <Figure of={value} />;
  const figures = (values: Estimates | null) => each(values, one);
  const located = (values: Estimates | null) =>
    each(values, (value, name) => <Figure of={value} digits={digitsOf(estimate, name)} />);
  const intervals = (values: Intervals | null) =>
    each(values, (interval) => (
      <span class="maths">
        <Interval of={interval} />
      </span>
    ));
  const named = (law: NamedDistribution | null) =>
    law &&
    Object.keys(law.parameters).length > 0 && [
      <span>{lawNames[law.family] ?? law.family}</span>,
      each(
        law.parameters,
        (value) => (
          <Figure of={value} digits={Math.max(4, ...estimate.parameters.map((name) => digitsOf(estimate, name)))} />
        ),
        (name) => (Object.hasOwn(fieldNames, name) && !MODELS[form.model].isPerLabel ? fieldNames[name] : name),
      ),
    ];
  const rows: [string, ComponentChildren][] = [
    [t.n, one(estimate.n)],
    [names.mle, located(estimate.mle)],
    [names.unbiasedVariance, one(estimate.unbiasedVariance)],
    [names.moments, located(estimate.moments)],
    [t.standardError, figures(estimate.standardError)],
    [t.fisherInformation, figures(estimate.fisherInformation)],
    [t.confidence, intervals(estimate.confidenceInterval)],
    [t.wald, intervals(estimate.waldInterval)],
    [t.logLikelihood, one(inexact(estimate.logLikelihood))],
    ['AIC', one(inexact(estimate.aic))],
    ['BIC', one(inexact(estimate.bic))],
    [names.posterior, named(estimate.posterior)],
    [t.posteriorVariance, figures(estimate.posteriorVariance)],
    [t.credible, intervals(estimate.credibleInterval)],
    [t.evidence, one(estimate.evidence)],
    [t.predictive, named(estimate.predictive)],
  ];
  return (
    <dl class="details-list">
      {rows.map(
        ([name, value]) =>
          value && (
            <div>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
