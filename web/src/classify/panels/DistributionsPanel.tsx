import type { ClassDensities, FittedColumn } from 'bayeskit';
import { JobStatus } from '../../shared/JobStatus';
import { Legend, Plot } from '../../shared/Plot';
import { percent, seriesColour } from '../../shared/format';
import { strings } from '../../shared/language';
import { setTabs, tabs } from '../work';
import { type PanelProps, useAnswer } from './parts';

const t = strings({
  about: [
    'Each column’s distribution within each class. The less they overlap, the more the column tells. The query’s value is marked.',
    '每一列在各类别中的分布。重叠越少，该列的区分力越强。图中标出了当前样本的取值。',
  ],
  of: [(name: string) => `${name} in each class`, (name: string) => `${name} 在各类别中的分布`],
  more: ['Show more columns', '显示更多列'],
});

const COLUMNS_AT_A_TIME = 8;
const LEVELS_SHOWN = 10;
const CLASSES_SHOWN = 8;

function Shares({ fitted: { rows = [] }, asked, names }: { fitted: FittedColumn; asked: string; names: string[] }) {
  const shown = rows.slice(0, LEVELS_SHOWN);
  const largest = Math.max(...shown.flatMap(({ probabilities }) => probabilities.map(({ value }) => value)));
  return (
    <ul class="shares">
      {shown.map(({ level, probabilities }) => (
        <li class={String(level) === asked ? 'asked' : undefined}>
          <span>{String(level)}</span>
          <div>
            {probabilities.slice(0, CLASSES_SHOWN).map(({ value }, index) => (
              <div role="img" aria-label={`${names[index]}: ${percent(value)}`}>
                <span style={{ width: `${(78 * value) / largest}%`, background: seriesColour(index) }} />
                {percent(value)}
              </div>
            ))}
          </div>
        </li>
      ))}
      {rows.length > shown.length && <li>…</li>}
    </ul>
  );
}

function Curves({
  column,
  curves: { x, classes, discrete },
  asked,
}: {
  column: string;
  curves: ClassDensities;
  asked: number;
}) {
  return (
    <Plot
      label={t.of(column)}
      height={170}
      options={(plot) => ({
        marginTop: 8,
        marginBottom: 24,
        marginLeft: 12,
        x: { ticks: 5 },
        y: { axis: null },
        marks: [
          classes.slice(0, CLASSES_SHOWN).map(({ density: y }, index) => {
            const along = { x, y, curve: discrete ? 'step' : 'linear' } as const;
            return [
              plot.areaY(x, { ...along, fill: seriesColour(index), fillOpacity: 0.14 }),
              plot.lineY(x, { ...along, stroke: seriesColour(index), strokeWidth: 2 }),
            ];
          }),
          plot.ruleY([0], { stroke: 'var(--line-strong)' }),
          plot.ruleX(asked >= x[0] && asked <= x[x.length - 1] ? [asked] : [], { strokeDasharray: '4 3' }),
        ],
      })}
    />
  );
}

export function DistributionsPanel({ setup, query, summary, numbers }: PanelProps) {
  const job = useAnswer(setup, 'distributions');
  const limit = tabs().distributionsShown;
  const columns = job.result ?? [];
  const names = summary.classes.slice(0, CLASSES_SHOWN).map(String);
  return (
    <>
      <p class="hint">{t.about}</p>
      <Legend names={names} />
      <JobStatus job={job} />
      <div class="small-multiples">
        {columns.slice(0, limit).map(({ fitted, curves }) => (
          <figure key={fitted.column}>
            <figcaption>{fitted.column}</figcaption>
            {curves ? (
              <Curves curves={curves} column={fitted.column} asked={numbers.get(fitted.column) ?? NaN} />
            ) : (
              <Shares fitted={fitted} asked={query[fitted.column]} names={names} />
            )}
          </figure>
        ))}
      </div>
      {columns.length > limit && (
        <button
          type="button"
          class="quiet alone"
          onClick={() => setTabs({ distributionsShown: limit + COLUMNS_AT_A_TIME })}
        >
          {t.more}
        </button>
      )}
    </>
  );
}
