import type { SamplingDistribution } from 'bayeskit';
import { messageAt } from '../../shared/Entry';
import { JobStatus } from '../../shared/JobStatus';
import { Decimal } from '../../shared/Maths';
import { Plot } from '../../shared/Plot';
import { askHeavy, heavyEngine } from '../../shared/bayes';
import { Scroller } from '../../shared/controls';
import { count, decimal } from '../../shared/format';
import { useJob } from '../../shared/job';
import { strings } from '../../shared/language';
import { Slider } from '../form/Slider';
import { drawnAt } from '../form/form';
import { numberOrText } from '../form/lists';
import { colours, names } from '../names';
import { Dot, digitsFor, extent, histogram, parameterChoice } from '../parts';
import { type Study, ifDegenerate, worldOf } from '../study';
import { setTabs, tabs } from '../work';

const t = strings({
  n: ['Size of each sample', '每个样本的容量'],
  estimator: ['Estimator', '估计量'],
  mean: ['Average', '平均值'],
  bias: ['Bias', '偏差'],
  meanSquaredError: ['Mean squared error', '均方误差'],
  label: ['How each estimator spreads over repeated samples', '各估计量在重复抽样中的分布'],
  about: [
    (repeats: string, truth: string) =>
      `${repeats} samples were drawn with ${truth}, the dashed line. A solid line is an estimator’s average, and the gap between them is its bias, give or take some chance.`,
    (repeats: string, truth: string) =>
      `以 ${truth}（虚线）为真值抽取了 ${repeats} 个样本。实线是估计量的平均值，两线之差就是偏差（含少量随机误差）。`,
  ],
  variance: [
    'S/n measures spread about the sample’s own mean, which sits closer to the values than the true mean does. It falls short by the factor (n − 1)/n, and S/(n − 1) makes that up.',
    'S/n 度量的是相对于样本均值的离散程度，而样本均值比真实均值更靠近这些观测值，所以 S/n 平均只有真实方差的 (n − 1)/n；改用 S/(n − 1) 恰好补足。',
  ],
});

const FIGURES = ['mean', 'bias', 'meanSquaredError'] as const;

function Spreads({
  rows,
  symbol,
  nameOf,
}: {
  rows: SamplingDistribution[];
  symbol: string;
  nameOf: (row: SamplingDistribution) => string;
}) {
  const [{ truth }] = rows;
  // A long tail would squeeze the rest into a bar or two.
  const ends = rows.flatMap(({ values, mean }) => {
    const sorted = values.toSorted();
    return [truth, mean, ...[0.002, 0.985].map((share) => sorted[Math.floor(sorted.length * share)])];
  });
  const [from, to] = extent(ends);
  const domain: [number, number] = from < to ? [from, to] : [from - 1, to + 1];
  return (
    <Plot
      label={t.label}
      height={60 + 100 * rows.length}
      options={(plot, width) => ({
        marginLeft: 12,
        marginTop: 8,
        x: { label: symbol, domain, ticks: width / 90 },
        y: { axis: null, domain: [0, rows.length] },
        marks: [
          rows.map((row, index) => {
            const bars = histogram(row.values, domain, Math.min(48, Math.ceil(1.5 * Math.sqrt(row.values.length))));
            const [floor, peak, colour] = [
              rows.length - 1 - index,
              Math.max(...bars.map(({ y }) => y)),
              colours[row.estimator],
            ];
            return [
              plot.rect(bars, {
                x1: 'x1',
                x2: 'x2',
                y1: floor,
                y2: ({ y }: { y: number }) => floor + (0.8 * y) / peak,
                fill: colour,
                fillOpacity: 0.35,
                insetLeft: 0.5,
              }),
              plot.ruleX([row.mean], { y1: floor, y2: floor + 0.88, stroke: colour, strokeWidth: 3 }),
              plot.text([[domain[1], floor + 0.7]], {
                text: () => nameOf(row),
                textAnchor: 'end',
                fill: 'var(--ink)',
                stroke: 'var(--surface)',
                fontWeight: 600,
              }),
            ];
          }),
          plot.ruleX([truth], { stroke: colours.truth, strokeDasharray: '4 4', strokeWidth: 1.5 }),
        ],
      })}
    />
  );
}

export function BiasPanel({ study }: { study: Study }) {
  const n = tabs().biasSize;
  const [parameter, control] = parameterChoice(study, 'biasOf', study.estimate.parameters.length === 2 ? -1 : 0);
  const repeats = study.family.family === 'custom' ? 200 : 10_000;
  const job = useJob(heavyEngine, async () => {
    const parameters = worldOf(study);
    return parameters
      ? askHeavy('simulate', {
          ...drawnAt(study.drawing, parameters),
          prior: study.options.prior,
          n: numberOrText(n.trim()) as number,
          repeats,
        }).catch(ifDegenerate)
      : null;
  }, [study, n]);
  const sizeError = messageAt(job.error, 'options.n', t.n);
  const all = (!job.error && job.result?.filter((row) => row.parameter === parameter)) || [];
  // An estimator that is the MLE under another name gets no row.
  const rows = all.filter(
    ({ estimator, mean }) =>
      !['moments', 'unbiasedVariance'].includes(estimator) || Math.abs(mean - all[0].mean) > 1e-9 * Math.abs(mean),
  );
  const isVariance = rows.some(({ estimator }) => estimator === 'unbiasedVariance');
  const digits = rows.length > 0 ? digitsFor(rows[0].truth, Math.sqrt(rows[0].meanSquaredError)) : 4;
  const nameOf = ({ estimator }: SamplingDistribution) =>
    isVariance && estimator === 'mle' ? `${names.mle} S/n` : names[estimator];
  const symbol = study.symbol(parameter);
  return (
    <>
      <div class="row fields">
        <Slider kind="count" label={t.n} value={n} onInput={(biasSize) => setTabs({ biasSize })} error={sizeError} />
        {control}
      </div>
      {!sizeError && <JobStatus job={job} />}
      {job.result === null && <p class="muted">{names.needsEstimate}</p>}
      {rows.length > 0 && (
        <>
          <figure class="stack tight">
            <Spreads rows={rows} symbol={symbol} nameOf={nameOf} />
            <figcaption class="hint">
              {t.about(count(repeats), `${symbol} = ${decimal(rows[0].truth, digits)}`)}
            </figcaption>
          </figure>
          <Scroller label={t.bias}>
            <table class="figures">
              <thead>
                <tr>
                  {(['estimator', ...FIGURES] as const).map((name) => (
                    <th scope="col">{t[name]}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map((row) => (
                  <tr>
                    <th scope="row">
                      <Dot of={row.estimator} />
                      {nameOf(row)}
                    </th>
                    {FIGURES.map((name) => (
                      <td>
                        <Decimal value={row[name]} digits={name === 'mean' ? digits : 3} />
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </Scroller>
          {isVariance && <p class="prose">{t.variance}</p>}
        </>
      )}
    </>
  );
}
