import type { Validation } from 'bayeskit';
import { JobStatus } from '../../shared/JobStatus';
import { Plot } from '../../shared/Plot';
import { Callout, Scroller, Segmented } from '../../shared/controls';
import { count, decimal, percent } from '../../shared/format';
import { strings } from '../../shared/language';
import { ClassName } from '../Verdict';
import { setConventions, setTabs, tabs } from '../work';
import { Figures, OnRequest, type PanelProps, Titled, useAnswer } from './parts';

const t = strings({
  about: ['Each row is predicted by a model that has not seen it.', '每一行都由未见过该行的模型来预测（交叉验证）。'],
  method: ['Folds', '折数'],
  five: ['5 folds', '5 折'],
  ten: ['10 folds', '10 折'],
  loo: ['Leave one out', '留一法'],
  accuracy: [
    (right: number, all: number) => `accuracy, ${count(right)} of ${count(all)}`,
    (right: number, all: number) => `准确率（${count(right)} / ${count(all)}）`,
  ],
  logLoss: ['log loss', '对数损失'],
  f1: ['mean F1', '宏平均 F1'],
  unanswered: [
    (n: number) => `Every score was zero for ${count(n)} of the rows, which count as wrong. Smoothing prevents that.`,
    (n: number) => `有 ${count(n)} 行的所有得分都为零，按错误计。平滑可以避免这种情况。`,
  ],
  confusion: ['Confusion matrix', '混淆矩阵'],
  confusionAbout: ['True classes down the side, predictions along the top.', '行是真实类别，列是预测类别。'],
  tooMany: ['There are too many classes to show.', '类别过多，无法显示。'],
  class: ['Class', '类别'],
  precision: ['Precision', '精确率'],
  recall: ['Recall', '召回率'],
  reliability: ['Reliability curve', '可靠性曲线'],
  reliabilityAbout: ['Below the diagonal, the model is surer than it should be.', '位于对角线下方，说明模型过于自信。'],
  claimed: ['Probability claimed', '模型给出的概率'],
  right: ['Share right', '实际正确率'],
  choose: ['Find the best α', '寻找最佳 α'],
  best: [
    (alpha: number, loss: string) => `Of the values tried, α = ${alpha} has the least log loss: ${loss}.`,
    (alpha: number, loss: string) => `在尝试过的取值中，α = ${alpha} 的对数损失最小：${loss}。`,
  ],
  tuned: [
    'The model was improved on these same rows, so these figures flatter it a little.',
    '模型正是在这些行上改进的，因此这里的数字会略微偏高。',
  ],
  use: ['Use it', '采用'],
});

const MOST_CLASSES = 30;
/** With more, the matrix takes the whole width, in small cells. */
const MOST_ROOMY = 5;
const FOLDS = { five: 5, ten: 10, loo: 'loo' } as const;

function Confusion({ classes, confusion, perClass }: Pick<Validation, 'classes' | 'confusion' | 'perClass'>) {
  if (classes.length > MOST_CLASSES) return <p class="hint">{t.tooMany}</p>;
  const shade = (truth: number, guess: number) => {
    const share = confusion[truth][guess] / (perClass[truth].support || 1);
    const colour = truth === guess ? 'var(--good)' : 'var(--bad)';
    return `color-mix(in srgb, ${colour} ${share > 0 ? 8 + 30 * share : 0}%, var(--sunken))`;
  };
  return (
    <div class="stack">
      <Scroller label={t.confusion}>
        <table class={classes.length > MOST_ROOMY ? 'confusion many' : 'confusion'}>
          <thead>
            <tr>
              <td />
              {classes.map((label) => (
                <th scope="col">
                  <span>{String(label)}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {confusion.map((row, truth) => (
              <tr>
                <th scope="row">{String(classes[truth])}</th>
                {row.map((rows, guess) => (
                  <td class={rows === 0 ? 'muted' : undefined} style={{ background: shade(truth, guess) }}>
                    {count(rows)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <Scroller label={t.class}>
        <table class="figures">
          <thead>
            <tr>
              {[t.class, t.precision, t.recall, 'F1'].map((name) => (
                <th scope="col">{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {perClass.map(({ label, precision, recall, f1 }, index) => (
              <tr>
                <th scope="row">
                  <ClassName of={{ label, index }} />
                </th>
                <td>{percent(precision)}</td>
                <td>{percent(recall)}</td>
                <td>{f1.toFixed(3)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </div>
  );
}

function Reliability({ reliability }: Pick<Validation, 'reliability'>) {
  const bins = reliability.filter((bin) => bin.count > 0);
  const axis = { domain: [0, 1], ticks: 5, tickFormat: percent, grid: true };
  const at = { x: 'confidence', y: 'accuracy' };
  return (
    <Plot
      label={
        bins.map((bin) => `${t.claimed} ${percent(bin.confidence)}, ${t.right} ${percent(bin.accuracy)}`).join('; ') ||
        t.reliability
      }
      height={300}
      options={(plot) => ({
        marginTop: 36,
        x: { ...axis, label: t.claimed },
        y: { ...axis, label: t.right },
        r: { range: [2, 9] },
        marks: [
          plot.line([0, 1], { x: [0, 1], y: [0, 1], stroke: 'var(--line-strong)', strokeDasharray: '4 3' }),
          plot.line(bins, { ...at, stroke: 'var(--accent)' }),
          plot.dot(bins, { ...at, r: 'count', fill: 'var(--accent)', stroke: 'var(--surface)' }),
        ],
      })}
    />
  );
}

function BestAlpha({ setup, folds }: Pick<PanelProps, 'setup'> & { folds: number | 'loo' }) {
  const job = useAnswer(setup, 'bestAlpha', folds);
  if (!job.result || job.error || job.slow) return <JobStatus job={job} />;
  const { alpha, tried } = job.result;
  const use = () => setConventions({ smoothing: 'alpha', strength: String(alpha) });
  return (
    <Callout action={<button onClick={use}>{t.use}</button>}>
      {t.best(alpha, decimal(tried.find((trial) => trial.alpha === alpha)!.logLoss, 3))}
    </Callout>
  );
}

export function ValidationPanel({ setup }: PanelProps) {
  const method = (Object.hasOwn(FOLDS, tabs().folds) ? tabs().folds : 'five') as keyof typeof FOLDS;
  const job = useAnswer(setup, 'validation', FOLDS[method]);
  const found = job.error ? undefined : job.result;
  return (
    <>
      <div class="row spread">
        <p class="hint">{t.about}</p>
        <Segmented
          label={t.method}
          value={method}
          options={{ five: t.five, ten: t.ten, loo: t.loo }}
          onChange={(folds) => setTabs({ folds })}
        />
      </div>
      <JobStatus job={job} />
      {found && (
        <>
          <Figures
            of={[
              [t.accuracy(found.correct, found.total), percent(found.accuracy)],
              [t.logLoss, found.logLoss.toFixed(3)],
              [t.f1, found.macro.f1.toFixed(3)],
            ]}
          />
          {found.unanswered > 0 && <Callout tone="warn">{t.unanswered(found.unanswered)}</Callout>}
          <div class={found.classes.length > MOST_ROOMY ? 'stack' : 'columns'}>
            <Titled title={t.confusion} about={t.confusionAbout}>
              <Confusion {...found} />
            </Titled>
            <Titled title={t.reliability} about={t.reliabilityAbout}>
              <Reliability {...found} />
            </Titled>
          </div>
          {setup.tuned ? (
            <p class="hint">{t.tuned}</p>
          ) : (
            <OnRequest label={t.choose} turnsOn="findsAlpha">
              <BestAlpha setup={setup} folds={FOLDS[method]} />
            </OnRequest>
          )}
        </>
      )}
    </>
  );
}
