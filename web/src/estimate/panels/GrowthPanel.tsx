import { JobStatus } from '../../shared/JobStatus';
import { Plot } from '../../shared/Plot';
import { askHeavy, heavyEngine } from '../../shared/bayes';
import { Segmented } from '../../shared/controls';
import { count } from '../../shared/format';
import { useJob } from '../../shared/job';
import { strings } from '../../shared/language';
import { drawnAt } from '../form/form';
import { colours, names } from '../names';
import { Key, parameterChoice } from '../parts';
import { type Study, entryOf, ifDegenerate, isRaw, worldOf } from '../study';
import { setTabs, tabs } from '../work';

const t = strings({
  source: ['Data to follow', '所用数据'],
  own: ['Your data', '当前数据'],
  simulated: ['A long simulated sample', '模拟的大样本'],
  again: ['Draw again', '重新抽样'],
  n: ['Values seen, N', '已观测的样本数 N'],
  label: ['The estimates as the data accumulate', '估计值随数据增多的变化'],
  about: [
    'The prior decides while data are few. Its weight stays fixed while theirs grows, so the MAP approaches the MLE.',
    '数据很少时，先验起决定作用。先验的分量固定不变，而数据的分量不断增加，因此最大后验估计趋近于极大似然估计。',
  ],
  hypotheses: [
    'The MAP can only be one of the candidates. As data accumulate it settles on the one that fits them best, while the MLE may be any value.',
    '最大后验估计只能是某个候选值。随着数据增多，它会稳定在与数据最相符的那一个上，而极大似然估计可以取任何值。',
  ],
  flat: [
    'A flat prior favours no value, so the MAP is the MLE at every size.',
    '平坦先验不偏向任何取值，因此最大后验估计始终等于极大似然估计。',
  ],
  fromEstimate: ['The sample is drawn with your estimate as the true value.', '模拟时以当前的估计值作为真值。'],
  noPrior: [
    'Choose a prior to see the MAP approach the MLE.',
    '选择一个先验，即可看到最大后验估计趋近于极大似然估计。',
  ],
});

const captionFor = (prior: string) =>
  prior === 'none' ? t.noPrior : prior === 'flat' || prior === 'hypotheses' ? t[prior] : t.about;

/** Fewer values than this show no trend. */
const ENOUGH = 30;

async function pathOf(study: Study, isOwn: boolean, seed: number) {
  // A typed formula is maximised by search at every point.
  const [n, points] = study.family.family === 'custom' ? [300, 30] : [1000, 200];
  const truth = isOwn ? study.truth : worldOf(study);
  if (!isOwn && !truth) return null;
  const data =
    isOwn && isRaw(study.data) ? study.data : await askHeavy('sample', { ...drawnAt(study.drawing, truth!), n, seed });
  const options = isOwn ? study.options : { ...study.drawing, prior: study.options.prior };
  return {
    truth,
    path: await askHeavy('estimatePath', data, { ...options, points }),
  };
}

export function GrowthPanel({ study }: { study: Study }) {
  const size = isRaw(study.data) ? study.data.length : 0;
  const { growthSource, growthSeed: seed } = tabs();
  const [parameter, control] = parameterChoice(study, 'growthOf');
  const source = size >= 2 && (growthSource ? growthSource === 'own' : size >= ENOUGH) ? 'own' : 'simulated';
  const job = useJob(heavyEngine, () => pathOf(study, source === 'own', seed).catch(ifDegenerate), [
    study,
    source,
    seed,
  ]);
  const { path, truth } = (!job.error && job.result) || {};
  const drawn = (['mle', 'map'] as const).filter((name) => entryOf(path?.[name], parameter));
  const level = [Number(entryOf(truth, parameter))].filter(Number.isFinite);
  return (
    <>
      <div class="row fields no-print">
        {size >= 2 && (
          <Segmented
            label={t.source}
            value={source}
            options={{ own: t.own, simulated: t.simulated }}
            onChange={(chosen) => setTabs({ growthSource: chosen })}
          />
        )}
        {control}
        {source === 'simulated' && (
          <button type="button" onClick={() => setTabs({ growthSeed: seed + 1 })}>
            {t.again}
          </button>
        )}
      </div>
      <JobStatus job={job} />
      {job.result === null && <p class="muted">{names.needsEstimate}</p>}
      {path && (
        <figure class="stack tight">
          <Key of={[...drawn, ...level.map(() => 'truth' as const)]} />
          <Plot
            label={t.label}
            height={300}
            options={(plot) => ({
              marginLeft: 64,
              x: {
                type: 'log',
                label: t.n,
                ticks: [1, 3, 10, 30, 100, 300, 1e3, 1e4, 1e5, 1e6].filter((n) => n <= path.n.at(-1)!),
                tickFormat: count,
              },
              y: { label: study.symbol(parameter), grid: true, ticks: 5, nice: true },
              marks: [
                plot.ruleY(level, { stroke: colours.truth, strokeDasharray: '2 4' }),
                drawn.map((name) =>
                  plot.lineY(path[name]![parameter].slice(1), {
                    x: path.n.slice(1),
                    stroke: colours[name],
                    strokeWidth: 2.25,
                  }),
                ),
              ],
            })}
          />
          <figcaption class="hint">
            {captionFor(study.form.prior)} {source === 'simulated' && !study.truth && t.fromEstimate}
          </figcaption>
        </figure>
      )}
    </>
  );
}
