import type { Curve } from 'bayeskit';
import { Decimal, Tex } from '../../shared/Maths';
import { Plot } from '../../shared/Plot';
import { strings } from '../../shared/language';
import { colours, names } from '../names';
import { Key, extent } from '../parts';
import { type Study, entryOf } from '../study';
import { BothWays } from './DerivationPanel';

const t = strings({
  likelihood: ['Loss', '损失'],
  prior: ['Regulariser', '正则项'],
  posterior: ['Objective', '目标函数'],
  atMap: ['At the MAP', '在最大后验估计处'],
  label: ['The loss, the regulariser and their sum', '损失、正则项及两者之和'],
  about: [
    'Each curve is lowered until it touches zero, which moves no minimum. The loss is least at the MLE, and the objective at the MAP.',
    '每条曲线都已下移至最低点为零，这不改变最小值点。损失在极大似然估计处最小，目标函数在最大后验估计处最小。',
  ],
  none: [
    'There is no MAP here, so there is no objective to split.',
    '此处不存在最大后验估计，因此没有可分解的目标函数。',
  ],
});

const SERIES = ['likelihood', 'prior', 'posterior'] as const;
const TOP = 8;

/** A curve upside down on a logarithmic scale, with its lowest point at zero. */
function valley(heights: Float64Array): Float64Array {
  const peak = extent(heights)[1];
  return heights.map((height) => Math.min(Math.log(peak / height), 10 * TOP));
}

function Valleys({ study, curve }: { study: Study; curve: Curve }) {
  const drawn = SERIES.filter((series) => curve[series]);
  return (
    <figure class="stack tight">
      <Key of={drawn} called={t} />
      <Plot
        label={t.label}
        height={260}
        options={(plot, width) => ({
          x: { label: study.symbol(curve.parameter), ticks: width / 90 },
          y: { domain: [0, TOP], ticks: 4 },
          marks: [
            plot.ruleY([0], { stroke: 'var(--line-strong)' }),
            drawn.map((series) =>
              plot.lineY(valley(curve[series]!), {
                x: curve.x,
                clip: true,
                stroke: colours[series],
                strokeWidth: 2.25,
                strokeDasharray: series === 'prior' ? '6 5' : undefined,
              }),
            ),
            (['mle', 'map'] as const).map((name) =>
              plot.dot([[entryOf(study.estimate[name], curve.parameter)?.value, 0]], { fill: colours[name], r: 4.5 }),
            ),
          ],
        })}
      />
      <figcaption class="hint">{t.about}</figcaption>
    </figure>
  );
}

export function ObjectivePanel({ study }: { study: Study }) {
  const { objective } = study.estimate;
  if (!objective) return <p class="muted">{study.form.prior === 'none' ? names.needsPrior : t.none}</p>;
  const term = (latex: string, name: string) => String.raw`\underbrace{\left[-\ln ${latex}\right]}_{\text{${name}}}`;
  return (
    <>
      <div class="objective-formula">
        <Tex display>
          {String.raw`${term(String.raw`p(\theta \mid D)`, t.posterior)} = ${term(String.raw`p(D \mid \theta)`, t.likelihood)} + ${term(String.raw`p(\theta)`, t.prior)} + C`}
        </Tex>
      </div>
      <p class="row at-map">
        <span class="muted">{t.atMap}</span>
        <span class="maths">
          <Decimal value={objective.total} /> = <Decimal value={objective.loss} />{' '}
          {objective.regularizer < 0 ? '−' : '+'} <Decimal value={Math.abs(objective.regularizer)} />
        </span>
      </p>
      {study.curves.length === 1 && <Valleys study={study} curve={study.curves[0]} />}
      <div>
        <p>{objective.penalty.explanation}</p>
        <BothWays equation={objective.penalty.equation} />
      </div>
    </>
  );
}
