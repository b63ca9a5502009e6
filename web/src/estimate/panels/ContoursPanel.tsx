import type { Contours, Ring } from 'bayeskit';
import { JobStatus } from '../../shared/JobStatus';
import { Plot } from '../../shared/Plot';
import { ask, engine } from '../../shared/bayes';
import { Segmented } from '../../shared/controls';
import { tickText } from '../../shared/format';
import { useJob } from '../../shared/job';
import { strings } from '../../shared/language';
import { colours, names } from '../names';
import { Key, extent } from '../parts';
import { type Study, pointOf } from '../study';
import { setTabs, tabs } from '../work';

const t = strings({
  label: ['Contours of the likelihood, prior and posterior', '似然、先验与后验的等高线'],
  about: [
    'Each ring joins the points at 10%, 30%, 60% or 90% of its surface’s peak.',
    '各圈等高线分别位于峰值的 10%、30%、60% 和 90% 处。',
  ],
  product: ['The posterior is the likelihood times the prior.', '后验正比于似然与先验之积。'],
  zoom: ['Look at', '查看范围'],
  all: ['Together', '整体'],
  logarithmic: [' (log scale)', '（对数刻度）'],
});

type Axis = 'x' | 'y';

const extentOf = (rings: Ring[], axis: Axis) => extent(rings.flatMap((ring) => [...ring[axis]]));

/** A view with a margin. It is logarithmic where a surface would otherwise be a line at the foot of another. */
function scaleOf([from, to]: [number, number], rings: Ring[], axis: Axis, symbol: string) {
  const isSqueezed = rings.some((ring) => {
    const [least, most] = extentOf([ring], axis);
    return ring.share === 0.1 && least >= from && most - least < (to - from) / 12;
  });
  if (from > 0 && to > 30 * from && isSqueezed) {
    const margin = (to / from) ** 0.07;
    const powers = Array.from({ length: 201 }, (_, at) => 10 ** (at - 100)).filter(
      (tick) => tick >= from && tick <= to,
    );
    const ticks = powers.filter((_, at) => at % Math.ceil(powers.length / 6) === 0);
    return {
      type: 'log',
      ticks,
      tickFormat: tickText,
      label: symbol + t.logarithmic,
      domain: [from / margin, to * margin],
    } as const;
  }
  const margin = (to - from) * 0.08;
  return { label: symbol, domain: [from - margin, to + margin], tickFormat: tickText };
}

function Rings({ study, contours }: { study: Study; contours: Contours }) {
  const { parameters, rings } = contours;
  const surfaces = [...new Set(rings.map(({ surface }) => surface))];
  const zoom = surfaces.find((surface) => surface === tabs().zoom);
  const framed = rings.filter(({ surface }) => !zoom || surface === zoom);
  const [x, y] = (['x', 'y'] as const).map((axis, at) =>
    scaleOf(zoom ? extentOf(framed, axis) : contours[axis]!, framed, axis, study.symbol(parameters[at])),
  );
  return (
    <figure class="stack tight">
      <div class="row spread">
        <Key of={surfaces} />
        {surfaces.length > 1 && (
          <Segmented<string>
            label={t.zoom}
            value={zoom ?? 'all'}
            options={{ all: t.all, ...Object.fromEntries(surfaces.map((surface) => [surface, names[surface]])) }}
            onChange={(chosen) => setTabs({ zoom: chosen })}
          />
        )}
      </div>
      <Plot
        label={t.label}
        height={400}
        options={(plot, width) => ({
          x: { ticks: width / 110, ...x },
          y: { ticks: 6, ...y },
          marks: [
            rings.map((ring) =>
              plot.line(ring.x, {
                x: ring.x,
                y: ring.y,
                clip: true,
                stroke: colours[ring.surface],
                strokeWidth: 1.5,
                fill: colours[ring.surface],
                fillOpacity: 0.07,
                strokeDasharray: ring.surface === 'prior' ? '5 4' : undefined,
              }),
            ),
            plot.frame({ stroke: 'var(--line-strong)' }),
            (['mle', 'map'] as const).map((name) => {
              const point = pointOf(study.estimate, study.estimate[name]);
              const at = point ? [parameters.map((parameter) => point[parameter])] : [];
              const text = () => names[name];
              return [
                plot.dot(at, { fill: colours[name], r: 4, stroke: 'var(--surface)', clip: true }),
                plot.text(at, {
                  text,
                  dy: name === 'mle' ? 16 : -14,
                  fill: 'var(--ink)',
                  stroke: 'var(--surface)',
                  fontWeight: 600,
                  clip: true,
                }),
              ];
            }),
          ],
        })}
      />
      <figcaption class="hint">
        {t.about} {surfaces.includes('posterior') && t.product}
      </figcaption>
    </figure>
  );
}

export function ContoursPanel({ study }: { study: Study }) {
  const job = useJob(
    engine,
    async () => ({ study, contours: await ask('estimateContours', study.data, study.options) }),
    [study],
  );
  const found = job.error ? undefined : job.result;
  return (
    <>
      <JobStatus job={job} />
      {found && (found.contours.rings.length > 0 ? <Rings {...found} /> : <p class="muted">{names.needsEstimate}</p>)}
    </>
  );
}
