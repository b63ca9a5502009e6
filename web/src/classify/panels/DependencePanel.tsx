import type { DependentPair } from 'bayeskit';
import { useState } from 'preact/hooks';
import { addColumn, rowCount, withinLimits } from '../../grid/sheet';
import { JobStatus } from '../../shared/JobStatus';
import { Scroller, Select, asOptions } from '../../shared/controls';
import { download } from '../../shared/files';
import { percent } from '../../shared/format';
import { strings } from '../../shared/language';
import { ClassName } from '../Verdict';
import { work } from '../work';
import { useDependence } from './DependenceWarning';
import { OnRequest, type PanelProps, Titled, useAnswer } from './parts';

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
    'A copy adds no information, yet it pushes the probabilities toward 0 and 1. Undo takes it away.',
    '复制一列不会带来新信息，却会把概率推向 0 和 1。可用“撤销”恢复。',
  ],
  column: ['Column to copy', '要复制的列'],
  copy: ['Copy this column', '复制这一列'],
  copyOf: [(name: string) => `${name} copy`, (name: string) => `${name}副本`],
  now: ['For the query: ', '当前样本：'],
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
  weights: ['Weights: ', '权重：'],
  save: ['Save the calibrated model', '保存校准后的模型'],
});

const CLASSES_SHOWN = 20;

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

function copyColumn(name: string): void {
  const state = work.state.peek();
  const original = state.sheet.find((column) => column.name === name)!;
  const sheet = addColumn(state.sheet, t.copyOf(name), original.cells);
  const alike = <Value,>(byId: Readonly<Record<string, Value>>) =>
    original.id in byId ? { ...byId, [sheet.at(-1)!.id]: byId[original.id] } : byId;
  const { families, textModels, trials, query } = state;
  work.update({
    sheet,
    families: alike(families),
    textModels: alike(textModels),
    trials: alike(trials),
    query: alike(query),
  });
}

function Experiment({ setup: { sheet }, summary, explanation }: PanelProps) {
  const names = summary.columns.filter(({ family }) => family !== 'ignore').map(({ name }) => name);
  const [chosen, setChosen] = useState('');
  const name = names.includes(chosen) ? chosen : names[0];
  const leader = explanation?.classes.find(({ label }) => label === explanation.best[0]);
  return (
    <Titled title={t.experiment} about={t.experimentAbout}>
      <div class="row fields">
        <Select label={t.column} value={name} options={asOptions(names)} onChange={setChosen} />
        <button
          type="button"
          disabled={!name || !withinLimits(rowCount(sheet), sheet.length + 1)}
          onClick={() => copyColumn(name)}
        >
          {t.copy}
        </button>
      </div>
      {leader?.posterior && (
        <p>
          <span class="hint">{t.now}</span>
          <span class="maths">
            <var>P</var>({String(leader.label)} | <var>x</var>) = <strong>{percent(leader.posterior.value)}</strong>
          </span>
        </p>
      )}
    </Titled>
  );
}

function Calibrated({ setup, query, summary }: PanelProps) {
  const job = useAnswer(setup, 'calibration', query);
  if (!job.result || job.error) return <JobStatus job={job} />;
  const { weights, logLoss, before, after, file } = job.result;
  return (
    <>
      <JobStatus job={job} />
      <table class="figures calibrated">
        <thead>
          <tr>
            {[t.class, t.before, t.after].map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {summary.classes.slice(0, CLASSES_SHOWN).map((label, index) => (
            <tr>
              <th scope="row">
                <ClassName of={{ label, index }} />
              </th>
              {[before, after].map((probabilities) => (
                <td>{probabilities ? percent(probabilities[String(label)]) : '–'}</td>
              ))}
            </tr>
          ))}
          <tr>
            <th scope="row">{t.logLoss}</th>
            <td>{logLoss.before.toFixed(3)}</td>
            <td>{logLoss.after.toFixed(3)}</td>
          </tr>
        </tbody>
      </table>
      <p class="hint">
        {t.weights}
        {Object.entries(weights)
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
          <OnRequest label={t.calibrate}>
            <Calibrated {...props} />
          </OnRequest>
        </Titled>
      </div>
    </>
  );
}
