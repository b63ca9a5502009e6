import type { Intervals } from 'bayeskit';
import { Decimal, Num } from '../shared/Maths';
import { Scroller } from '../shared/controls';
import { count, percent } from '../shared/format';
import { strings } from '../shared/language';
import { MODELS } from './form/catalogue';
import { names } from './names';
import { Dot, Figure, digitsOf, digitsWithin } from './parts';
import { MOST_PARAMETERS, type Study, entryOf } from './study';

const t = strings({
  estimates: ['Estimates', '估计值'],
  confidence: [(level: string) => `${level} confidence`, (level: string) => `${level} 置信区间`],
  wald: [(level: string) => `${level} Wald`, (level: string) => `${level} Wald 区间`],
  credible: [(level: string) => `${level} credible`, (level: string) => `${level} 可信区间`],
  more: [(n: string) => `and ${n} more values`, (n: string) => `另有 ${n} 个取值`],
  hypotheses: ['Hypotheses', '假设'],
});

export function Interval({ of, digits = digitsWithin(of) }: { of: Intervals[string]; digits?: number }) {
  return (
    <span class="number">
      [<Decimal value={of.lower} digits={digits} />, <Decimal value={of.upper} digits={digits} />]
    </span>
  );
}

function Letter({ children }: { children: string }) {
  return (
    <span class="number">
      <var>{children.replace('²', '')}</var>
      {children.endsWith('²') && <sup>2</sup>}
    </span>
  );
}

/** The MLE, the MAP and the posterior mean side by side. */
export function Estimates({ study: { estimate, symbol, form } }: { study: Study }) {
  const { parameters, level, unbiasedVariance } = estimate;
  const columns = form.prior === 'none' ? (['mle', 'moments'] as const) : (['mle', 'map', 'posteriorMean'] as const);
  const intervals = {
    mle: estimate.confidenceInterval
      ? ([estimate.confidenceInterval, t.confidence] as const)
      : ([estimate.waldInterval, t.wald] as const),
    posteriorMean: [estimate.credibleInterval, t.credible],
  } as const;
  const { isPerLabel } = MODELS[form.model];
  // A categorical's parameters are names, which need a column of their own width.
  const isMany = parameters.length > 2 || isPerLabel;
  const hasUnbiased = form.prior === 'none' && unbiasedVariance;
  return (
    <Scroller label={t.estimates}>
      <table class={isMany ? 'point-estimates many' : 'point-estimates'}>
        <thead>
          <tr>
            <th>
              <span class="visually-hidden">{names.parameter}</span>
            </th>
            {columns.map((column) => (
              <th scope="col">
                <Dot of={column} />
                {names[column]}
              </th>
            ))}
            {hasUnbiased && (
              <th scope="col">
                <Dot of="unbiasedVariance" />
                {names.unbiasedVariance}
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {parameters.slice(0, MOST_PARAMETERS).map((name, at) => (
            <tr>
              <th scope="row" class="maths">
                {isPerLabel ? symbol(name) : <Letter>{symbol(name)}</Letter>}
              </th>
              {columns.map((column) => {
                const [all, called] = entryOf(intervals, column) ?? [];
                const interval = parameters.length <= 3 && entryOf(all, name);
                return (
                  <td>
                    {' '}
                    <div>
                      <Figure of={entryOf(estimate[column], name)} digits={digitsOf(estimate, name)} />
                    </div>
                    {interval && (
                      <div class="hint">
                        {at === 0 && called!(percent(level))}{' '}
                        <Interval of={interval} digits={digitsOf(estimate, name)} />
                      </div>
                    )}
                  </td>
                );
              })}
              {hasUnbiased && (
                <td>
                  {at === parameters.length - 1 && (
                    <div>
                      <Figure of={unbiasedVariance} digits={digitsOf(estimate, name)} />
                    </div>
                  )}
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {parameters.length > MOST_PARAMETERS && <p class="hint">{t.more(count(parameters.length - MOST_PARAMETERS))}</p>}
    </Scroller>
  );
}

/** Bayes' rule over a finite list, a row for each candidate. */
export function Hypotheses({ study: { estimate, symbol } }: { study: Study }) {
  const { hypotheses = [], mostLikely, mostProbable } = estimate.posterior ?? {};
  const [parameter] = estimate.parameters;
  const best = { prior: [] as number[], likelihood: mostLikely, posterior: mostProbable };
  const columns = ['prior', 'likelihood', 'posterior'] as const;
  return (
    <Scroller label={t.hypotheses}>
      <table class="figures hypotheses">
        <thead>
          <tr>
            <th scope="col">{symbol(parameter)}</th>
            {columns.map((column) => (
              <th scope="col">
                <Dot of={column} />
                {names[column]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {hypotheses.slice(0, MOST_PARAMETERS).map((hypothesis, at) => (
            <tr>
              <th scope="row">
                <span class="maths">
                  <Num of={hypothesis.parameters[parameter]} />
                </span>
              </th>
              {columns.map((column) => {
                const value = hypothesis[column];
                const figure = <span class="maths">{value ? <Decimal {...value} /> : '—'}</span>;
                return <td>{best[column]?.includes(at) ? <mark>{figure}</mark> : figure}</td>;
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {hypotheses.length > MOST_PARAMETERS && <p class="hint">{t.more(count(hypotheses.length - MOST_PARAMETERS))}</p>}
    </Scroller>
  );
}
