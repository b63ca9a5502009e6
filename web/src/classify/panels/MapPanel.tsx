import type { DecisionMap } from 'bayeskit';
import { JobStatus } from '../../shared/JobStatus';
import { Legend, Plot } from '../../shared/Plot';
import { Callout, Select, asOptions } from '../../shared/controls';
import { seriesColour } from '../../shared/format';
import { strings } from '../../shared/language';
import { setTabs, tabs } from '../work';
import { type PanelProps, numericColumns, useAnswer } from './parts';

const t = strings({
  about: [
    'The class that wins at each point, from these two columns alone. Stronger colour is above 90%, and the ring is the query.',
    '仅凭这两列，每个位置上胜出的类别。颜色较浓处的后验超过 90%，圆环是当前样本。',
  ],
  across: ['Across', '横轴'],
  up: ['Up', '纵轴'],
  needsNumbers: [
    'A decision map needs two numeric columns. Under Examples, the penguins and the watermelons have them.',
    '决策区域需要两个数值列。可以试试“示例”中的企鹅或西瓜数据集。',
  ],
  label: [
    (x: string, y: string) => `The winning class over ${x} and ${y}`,
    (x: string, y: string) => `${x} 与 ${y} 平面上胜出的类别`,
  ],
});

const MOST_REGIONS = 40;
const SURE = 0.9;

/** One class's probability at each point, and its lead over the best of the others, which is zero on its border. */
function surfaces({ probabilities, labels }: DecisionMap, index: number) {
  const width = probabilities.length / labels.length;
  const own = labels.map((_, point) => probabilities[point * width + index]);
  const lead = own.map((probability, point) => {
    let rival = 0;
    for (let at = 0; at < width; at++) if (at !== index) rival = Math.max(rival, probabilities[point * width + at]);
    return probability === 0 ? -1 : probability - rival;
  });
  return { own, lead };
}

function Regions({ setup, numbers, x, y }: PanelProps & { x: string; y: string }) {
  const job = useAnswer(setup, 'decisionMap', x, y, { x: numbers.get(x), y: numbers.get(y) });
  if (!job.result || job.error) return <JobStatus job={job} />;
  const { map, dots, names, classes } = job.result;
  const [x1, x2, y1, y2] = [map.x[0], map.x.at(-1)!, map.y[0], map.y.at(-1)!];
  // Plot takes each sample to be the middle of a cell.
  const [dx, dy] = [(map.x[1] - x1) / 2, (map.y[1] - y1) / 2];
  const grid = {
    width: map.x.length,
    height: map.y.length,
    x1: x1 - dx,
    x2: x2 + dx,
    y1: y1 - dy,
    y2: y2 + dy,
    clip: true,
  };
  const winners = new Set(map.labels);
  const named = classes
    .map((label, index) => ({ label, index }))
    .filter(({ label }) => classes.length <= MOST_REGIONS || winners.has(label))
    .slice(0, MOST_REGIONS);
  const asked = [names.map((name) => numbers.get(name) ?? NaN)];
  return (
    <>
      <Legend of={named} />
      <JobStatus job={job} />
      <Plot
        label={t.label(x, y)}
        height={400}
        options={(plot, width) => ({
          x: { label: names[0], domain: [x1, x2], ticks: width / 90 },
          y: { label: names[1], domain: [y1, y2], ticks: 6 },
          color: { type: 'identity' },
          marks: [
            named.map(({ index }) => {
              const { own, lead } = surfaces(map, index);
              const tint = { ...grid, fill: seriesColour(index), fillOpacity: 0.13 };
              return [
                plot.contour(lead, { ...tint, thresholds: [0] }),
                plot.contour(own, { ...tint, thresholds: [SURE] }),
              ];
            }),
            plot.dot(dots, {
              x: 'x',
              y: 'y',
              r: dots.length > 100 ? 3 : 5,
              fill: ({ index }: { index: number }) => (index < 0 ? 'var(--line-strong)' : seriesColour(index)),
              stroke: 'var(--surface)',
              strokeWidth: 0.75,
              clip: true,
            }),
            plot.dot(asked, { r: 9, strokeWidth: 2.5, clip: true }),
          ],
        })}
      />
    </>
  );
}

export function MapPanel(props: PanelProps) {
  const columns = numericColumns(props.summary);
  const { across, up } = tabs();
  if (columns.length < 2) return <Callout>{t.needsNumbers}</Callout>;
  const x = columns.includes(across) ? across : columns[0];
  const others = columns.filter((name) => name !== x);
  const y = others.includes(up) ? up : others[0];
  return (
    <>
      <p class="hint">{t.about}</p>
      <div class="row fields">
        <Select
          label={t.across}
          value={x}
          options={asOptions(columns)}
          onChange={(name) => setTabs({ across: name, up: y })}
        />
        <Select
          label={t.up}
          value={y}
          options={asOptions(others)}
          onChange={(name) => setTabs({ across: x, up: name })}
        />
      </div>
      <Regions {...props} x={x} y={y} />
    </>
  );
}
