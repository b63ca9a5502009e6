import { JobStatus } from '../../shared/JobStatus';
import { Plot, type PlotLibrary } from '../../shared/Plot';
import { engine } from '../../shared/bayes';
import { lettersIn } from '../../shared/format';
import { useJob } from '../../shared/job';
import { strings } from '../../shared/language';
import { colours, names } from '../names';
import { Key } from '../parts';
import { type Study, ifDegenerate } from '../study';
import { type Fit, fitOf } from './fit';

const t = strings({
  label: ['The fitted distribution over the data', '拟合的分布与数据'],
  data: ['Data', '数据'],
  summary: [
    'A summary does not tell where the values lie, so only the fit is drawn.',
    '汇总量不含各个观测值，因此只画出拟合的分布。',
  ],
});

/** In pixels. */
const LETTER_WIDTH = 7;

function continuous(plot: PlotLibrary, { at, fitted, bars, ticks }: Fit) {
  return {
    x: { label: 'x' },
    y: { label: names.density, ticks: 5, zero: true },
    marks: [
      plot.rectY(bars, { x1: 'x1', x2: 'x2', y: 'y', fill: colours.data, fillOpacity: 0.45, insetLeft: 1 }),
      fitted.map(({ name, heights }) =>
        plot.lineY(heights, {
          x: at,
          stroke: colours[name],
          strokeWidth: 2.25,
          strokeDasharray: name === 'map' ? '7 5' : undefined,
        }),
      ),
      plot.dot(ticks, { x: (x: number) => x, y: 0, r: 4, fill: 'var(--ink)', fillOpacity: 0.6 }),
    ],
  };
}

function discrete(plot: PlotLibrary, { at, fitted, shares = [] }: Fit, width: number) {
  const x = at.map(String);
  const room = (width - 70) / x.length;
  const needed = LETTER_WIDTH * (Math.max(...x.map(lettersIn)) + 1);
  // Numbers can be told from their neighbours, so some are left out. Names cannot, so they slant.
  const slants = needed > room && x.some((name) => Number.isNaN(Number(name)));
  const every = Math.ceil((slants ? 16 : needed) / room);
  const apart = Math.min(9, width / x.length / 8) * (fitted.length - 1);
  return {
    ...(slants && { height: 380, marginBottom: 120 }),
    x: { type: 'band' as const, domain: x, label: null, padding: 0.3 },
    y: { label: names.probability, ticks: 5 },
    marks: [
      plot.axisX(
        x.filter((_, index) => index % every === 0),
        slants ? { tickRotate: -45, lineWidth: 12, textOverflow: 'ellipsis' } : {},
      ),
      plot.barY(shares, { x, fill: colours.data, fillOpacity: 0.45 }),
      fitted.map(({ name, heights }, index) => {
        const dx = index === 0 ? -apart : apart;
        return [
          plot.ruleX(heights, { x, y: heights, dx, stroke: colours[name], strokeWidth: 2 }),
          plot.dot(heights, { x, y: heights, dx, fill: colours[name], r: 4.5 }),
        ];
      }),
    ],
  };
}

export function FitPanel({ study }: { study: Study }) {
  const job = useJob(engine, () => fitOf(study).catch(ifDegenerate), [study]);
  const fit = job.error ? undefined : job.result;
  const hasData = !!(fit?.shares ?? fit?.bars?.length ?? 0) || !!fit?.ticks?.length;
  return (
    <>
      <JobStatus job={job} />
      {fit === null && <p class="muted">{names.needsEstimate}</p>}
      {fit && (
        <figure class="stack tight">
          <Key
            of={[...(hasData ? ['data' as const] : []), ...fit.fitted.map(({ name }) => name)]}
            called={{ data: t.data }}
          />
          <Plot
            label={t.label}
            height={300}
            options={(plot, width) => (fit.bars ? continuous(plot, fit) : discrete(plot, fit, width))}
          />
          {!hasData && study.form.entry === 'summary' && <figcaption class="hint">{t.summary}</figcaption>}
        </figure>
      )}
    </>
  );
}
