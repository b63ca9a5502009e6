import { JobStatus } from '../../shared/JobStatus';
import { Plot } from '../../shared/Plot';
import { ask, engine } from '../../shared/bayes';
import { useJob } from '../../shared/job';
import { strings } from '../../shared/language';
import { colours, names } from '../names';
import { Key, extent } from '../parts';
import { type Study, pointOf } from '../study';

const t = strings({
  label: ['Contours of the likelihood, prior and posterior', '似然、先验与后验的等高线'],
  about: [
    'Each ring joins the points at 10%, 30%, 60% or 90% of its surface’s peak. The posterior is the likelihood times the prior, so it is high only where both are.',
    '各圈等高线分别位于峰值的 10%、30%、60% 和 90% 处。后验正比于似然与先验之积，因此只有两者都高的地方，后验才高。',
  ],
});

const LEVELS = [0.1, 0.3, 0.6, 0.9];

const SURFACES = ['likelihood', 'prior', 'posterior'] as const;

/** A first grid finds where the rings are, and a second is laid over just that part. */
async function closeUp({ data, options }: Study) {
  const wide = await ask('estimateGrid', data, options);
  const { x, y, parameters } = wide;
  const isRinged = (cell: number) => SURFACES.some((name) => (wide[name]?.[cell] ?? 0) >= LEVELS[0] / 2);
  const cells = [...wide.likelihood.keys()].filter(isRinged);
  if (cells.length === 0) return wide;
  const around = (axis: Float64Array, [first, last]: number[]) =>
    [axis[Math.max(0, first - 2)], axis[Math.min(axis.length - 1, last + 2)]] as const;
  const window = {
    [parameters[0]]: around(x, extent(cells.map((cell) => cell % x.length))),
    [parameters[1]]: around(y, extent(cells.map((cell) => Math.floor(cell / x.length)))),
  };
  return ask('estimateGrid', data, { ...options, window, points: 100 });
}

export function ContoursPanel({ study }: { study: Study }) {
  const job = useJob(engine, async () => ({ of: study, grid: await closeUp(study) }), [study]);
  if (!job.result || job.error) return <JobStatus job={job} />;
  const { grid, of } = job.result;
  const { x, y, parameters } = grid;
  const surfaces = SURFACES.filter((name) => grid[name]);
  const frame = {
    width: x.length,
    height: y.length,
    x1: x[0],
    x2: x.at(-1),
    y1: y[0],
    y2: y.at(-1),
    thresholds: LEVELS,
  };
  return (
    <figure class="stack tight">
      <JobStatus job={job} />
      <Key of={surfaces} />
      <Plot
        label={t.label}
        height={400}
        options={(plot, width) => ({
          x: { label: of.symbol(parameters[0]), ticks: width / 90 },
          y: { label: of.symbol(parameters[1]), ticks: 6 },
          marks: [
            surfaces.map((name) =>
              plot.contour(grid[name]!, {
                ...frame,
                stroke: colours[name],
                strokeWidth: 1.5,
                fill: colours[name],
                fillOpacity: 0.07,
                strokeDasharray: name === 'prior' ? '5 4' : undefined,
              }),
            ),
            plot.frame({ stroke: 'var(--line-strong)' }),
            (['mle', 'map'] as const).map((name) => {
              const point = pointOf(of.estimate, of.estimate[name]);
              const at = point ? [parameters.map((parameter) => point[parameter])] : [];
              return [
                plot.dot(at, { fill: colours[name], r: 5, stroke: 'var(--surface)' }),
                plot.text(at, {
                  text: () => names[name],
                  dy: name === 'mle' ? 16 : -14,
                  fill: 'var(--ink)',
                  stroke: 'var(--surface)',
                  fontWeight: 600,
                }),
              ];
            }),
          ],
        })}
      />
      <figcaption class="hint">{t.about}</figcaption>
    </figure>
  );
}
