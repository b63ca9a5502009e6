import type { DependentPair } from 'bayeskit';
import type { ComponentChildren } from 'preact';
import { JobStatus } from '../../shared/JobStatus';
import { Scroller, Select, asOptions } from '../../shared/controls';
import { download } from '../../shared/files';
import { percent } from '../../shared/format';
import { strings } from '../../shared/language';
import { ClassName } from '../Verdict';
import { setTabs, tabs } from '../work';
import { useDependence } from './DependenceWarning';
import { OnRequest, type PanelProps, Titled, classesInSight, useAnswer } from './parts';

const t = strings({
  about: [
    'Columns may go together overall just because both follow the class, which does no harm. Naive Bayes assumes only that they are independent within a class. The figures are Cramér’s V, from 0 to 1.',
    '两列总体上相关，可能只是因为它们都随类别变化，这并无妨碍。朴素贝叶斯只假设它们在给定类别时条件独立。表中数值为 Cramér’s V，取值 0 到 1。',
  ],
  pairs: ['Pair of columns', '列对'],
  overall: ['Overall', '总体'],
  within: ['Within a class', '类别内部'],
  dependent: ['dependent', '相关'],
  few: ['There are no two columns to compare.', '没有可以比较的两列。'],
  some: [(n: number) => `Only the first ${n} columns were compared.`, (n: number) => `仅比较了前 ${n} 列。`],
  experiment: ['Count a column twice', '实验：把一列算两次'],
  experimentAbout: [
    'A copy adds no information, yet it pushes the probabilities toward 0 and 1. Your table stays as it is.',
    '复制一列不会带来新信息，却会把概率推向 0 和 1。你的表格不会改变。',
  ],
  column: ['Column to copy', '要复制的列'],
  copy: ['Copy this column', '复制这一列'],
  once: ['Counted once', '算一次'],
  twice: ['Counted twice', '算两次'],
  mended: ['Twice, and calibrated', '算两次并校准'],
  unmoved: [
    'The query gives this column no say, so its copy has none either. Choose another column or value.',
    '在当前样本中这一列不影响结果，所以它的副本也没有影响。请换一列或换一个取值。',
  ],
  unchanged: [
    'No weights did better on the held-out rows, so every column keeps its weight of 1. A small table has too few rows to tell.',
    '没有哪组权重在留出的数据上表现更好，因此各列的权重仍为 1。表格较小时，数据不足以作出判断。',
  ],
  calibration: ['Calibration', '概率校准'],
  calibrationAbout: [
    'Each column gets a weight, fitted on held-out rows, so that repeated evidence counts once.',
    '在留出的数据上为每一列拟合一个权重，使重复的证据只算一次。',
  ],
  calibrate: ['Calibrate', '校准'],
  class: ['Class', '类别'],
  before: ['Before', '校准前'],
  after: ['After', '校准后'],
  logLoss: ['Held-out log loss', '留出对数损失'],
  prior: ['the prior', '先验'],
  weights: ['Weights: ', '权重：'],
  save: ['Save the calibrated model', '保存校准后的模型'],
});

function Meter({ value, colour }: { value: number; colour: string }) {
  return (
    <div class="meter">
      <span class="track">
        <span style={{ width: `${100 * value}%`, background: colour }} />
      </span>
      {value.toFixed(2)}
    </div>
  );
}

function Pairs({ pairs }: { pairs: DependentPair[] }) {
  if (pairs.length === 0) return <p>{t.few}</p>;
  return (
    <Scroller label={t.pairs}>
      <table class="figures pairs">
        <thead>
          <tr>
            {[t.pairs, t.overall, t.within].map((name) => (
              <th scope="col" class="text">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {pairs.map(({ columns, overall, within, dependent }) => (
            <tr>
              <th scope="row">
                {columns.join(' · ')} {dependent && <span class="tag">{t.dependent}</span>}
              </th>
              <td>
                <Meter value={overall} colour="var(--line-strong)" />
              </td>
              <td>
                <Meter value={within} colour={dependent ? 'var(--warn)' : 'var(--accent)'} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

interface ComparedProps {
  classes: ReturnType<typeof classesInSight>;
  /** The query's probabilities under each of several models, by heading. */
  of: [heading: string, probabilities: Record<string, number> | null][];
  children?: ComponentChildren;
}

function Compared({ classes, of, children }: ComparedProps) {
  return (
    <table class="figures compared">
      <thead>
        <tr>
          {[t.class, ...of.map(([heading]) => heading)].map((name) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {classes.map(({ label, index }) => (
          <tr>
            <th scope="row">
              <ClassName of={{ label, index }} />
            </th>
            {of.map(([, probabilities]) => (
              <td>{probabilities ? percent(probabilities[String(label)]) : '–'}</td>
            ))}
          </tr>
        ))}
        {children}
      </tbody>
    </table>
  );
}

function CountedTwice(props: PanelProps & { name: string }) {
  const job = useAnswer(props.setup, 'countedTwice', props.name, props.query);
  if (!job.result || job.error) return <JobStatus job={job} />;
  const [once, twice, mended] = job.result;
  const likeTwice = (other: typeof once) =>
    Object.entries(other ?? {}).every(([label, share]) => Math.abs(share - (twice?.[label] ?? 0)) < 1e-9);
  return (
    <>
      <JobStatus job={job} />
      <Compared
        classes={classesInSight(props)}
        of={[
          [t.once, once],
          [t.twice, twice],
          [t.mended, mended],
        ]}
      />
      {likeTwice(once) ? <p class="hint">{t.unmoved}</p> : likeTwice(mended) && <p class="hint">{t.unchanged}</p>}
    </>
  );
}

function Experiment(props: PanelProps) {
  const names = props.summary.columns
    .filter(({ family }) => family !== 'ignore' && family !== 'joint')
    .map(({ name }) => name);
  const name = names.includes(tabs().copied) ? tabs().copied : names[0];
  if (!name) return null;
  return (
    <Titled title={t.experiment} about={t.experimentAbout}>
      <div class="row">
        <Select label={t.column} value={name} options={asOptions(names)} onChange={(copied) => setTabs({ copied })} />
      </div>
      <OnRequest label={t.copy} turnsOn="copies">
        <CountedTwice {...props} name={name} />
      </OnRequest>
    </Titled>
  );
}

function Calibrated(props: PanelProps) {
  const job = useAnswer(props.setup, 'calibration', props.query);
  if (!job.result || job.error) return <JobStatus job={job} />;
  const { weights, priorWeight, logLoss, before, after, file } = job.result;
  return (
    <>
      <JobStatus job={job} />
      <Compared
        classes={classesInSight(props)}
        of={[
          [t.before, before],
          [t.after, after],
        ]}
      >
        <tr>
          <th scope="row">{t.logLoss}</th>
          <td>{logLoss.before.toFixed(3)}</td>
          <td>{logLoss.after.toFixed(3)}</td>
        </tr>
      </Compared>
      {[priorWeight, ...Object.values(weights)].every((weight) => weight === 1) && <p>{t.unchanged}</p>}
      <p class="hint">
        {t.weights}
        {[...Object.entries(weights), ...(priorWeight === 1 ? [] : [[t.prior, priorWeight] as const])]
          .map(([name, weight]) => `${name}\u00a0${weight.toFixed(2)}`)
          .join(' · ')}
      </p>
      <button
        type="button"
        class="quiet alone"
        onClick={() => download('calibrated-model.json', file, 'application/json')}
      >
        {t.save}
      </button>
    </>
  );
}

export function DependencePanel(props: PanelProps) {
  const job = useDependence(props);
  const found = job.error ? undefined : job.result;
  return (
    <>
      <p class="hint">{t.about}</p>
      <JobStatus job={job} />
      {found && <Pairs pairs={found.pairs} />}
      {found && found.compared < found.comparable && <p class="hint">{t.some(found.compared)}</p>}
      <div class="columns">
        <Experiment {...props} />
        <Titled title={t.calibration} about={t.calibrationAbout}>
          <OnRequest label={t.calibrate} turnsOn="calibrates">
            <Calibrated {...props} />
          </OnRequest>
        </Titled>
      </div>
    </>
  );
}
