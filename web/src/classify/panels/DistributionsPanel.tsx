import type { ClassDensities, FittedColumn } from 'bayeskit';
import { JobStatus } from '../../shared/JobStatus';
import { Legend, Plot } from '../../shared/Plot';
import { percent, seriesColour } from '../../shared/format';
import { strings } from '../../shared/language';
import { isWord } from '../words';
import { setTabs, tabs } from '../work';
import { ClassesLeftOut, type PanelProps, classesInSight, useAnswer } from './parts';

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

type Classes = ReturnType<typeof classesInSight>;

/** The query's value and the commonest others, in the model's order. */
function chosenRows({ family, rows = [] }: FittedColumn, asked: string) {
  const rank = ({ level, probabilities }: (typeof rows)[number]) =>
    Math.max(...probabilities.map(({ value }) => value)) +
    Number(String(level) === asked) +
    Number(family === 'text' && isWord(String(level)));
  const chosen = new Set(rows.toSorted((a, b) => rank(b) - rank(a)).slice(0, LEVELS_SHOWN));
  return rows.filter((row) => chosen.has(row));
}

function Shares({ fitted, asked, classes }: { fitted: FittedColumn; asked: string; classes: Classes }) {
  const shown = chosenRows(fitted, asked);
  const largest = Math.max(...shown.flatMap((row) => classes.map(({ index }) => row.probabilities[index]?.value ?? 0)));
  return (
    <ul class="shares">
      {shown.map(({ level, probabilities }) => (
        <li class={String(level) === asked ? 'asked' : undefined}>
          <span>{String(level)}</span>
          <div>
            {classes.map(({ label, index }) => {
              const share = probabilities[index]?.value ?? 0;
              return (
                <div role="img" aria-label={`${label}: ${percent(share)}`}>
                  <span style={{ width: `${(78 * share) / largest}%`, background: seriesColour(index) }} />
                  {percent(share)}
                </div>
              );
            })}
          </div>
        </li>
      ))}
      {(fitted.levels ?? 0) > shown.length && <li>…</li>}
    </ul>
  );
}

interface CurvesProps {
  column: string;
  curves: ClassDensities;
  asked: number;
  classes: Classes;
}

function Curves({ column, curves, asked, classes }: CurvesProps) {
  const { x, discrete } = curves;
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
          classes.map(({ index }) => {
            const along = { x, y: curves.classes[index]?.density ?? [], curve: discrete ? 'step' : 'linear' } as const;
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

export function DistributionsPanel(props: PanelProps) {
  const { setup, query, summary, numbers } = props;
  const job = useAnswer(setup, 'distributions');
  const limit = tabs().distributionsShown;
  const columns = job.result ?? [];
  const classes = classesInSight(props);
  return (
    <>
      <p class="hint">{t.about}</p>
      <ClassesLeftOut summary={summary} />
      <Legend of={classes} />
      <JobStatus job={job} />
      <div class="small-multiples">
        {columns.slice(0, limit).map(({ fitted, curves }) => (
          <figure key={fitted.column}>
            <figcaption>{fitted.column}</figcaption>
            {curves ? (
              <Curves
                curves={curves}
                column={fitted.column}
                asked={numbers.get(fitted.column) ?? NaN}
                classes={classes}
              />
            ) : (
              <Shares fitted={fitted} asked={query[fitted.column]} classes={classes} />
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
