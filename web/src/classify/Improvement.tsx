import { Callout, Notes, Progress, Segmented } from '../shared/controls';
import { count, percent } from '../shared/format';
import { strings } from '../shared/language';
import type { Improving } from './improving';
import type { ClassifyState } from './state';
import { reworded } from './wording';
import { work } from './work';

const t = strings({
  improve: ['Improve this model', '改进此模型'],
  title: ['The improved model', '改进后的模型'],
  undo: ['Back to the plain model', '恢复普通模型'],
  running: [
    'Trying other models. The working shows the plain one meanwhile.',
    '正在尝试其他模型，其间显示的仍是普通模型。',
  ],
  aim: ['Aim for', '改进目标'],
  rightClass: ['The right class', '分类正确'],
  honest: ['Honest probabilities', '概率可靠'],
  accuracy: ['Accuracy', '准确率'],
  logLoss: ['Log loss (less is better)', '对数损失（越小越好）'],
  before: ['Before', '改进前'],
  after: ['After', '改进后'],
  about: [
    (rows: string) =>
      `Measured on ${rows} held-out rows. The answer and the working now use this model, and it follows the table.`,
    (rows: string) => `在 ${rows} 个留出样本上测得。结果与计算过程均已改用此模型，并随表格更新。`,
  ],
});

const improveBy = (improvedBy: ClassifyState['improvedBy']) => work.update({ improvedBy });

export function ImproveButton() {
  return (
    <button type="button" class="alone no-print" onClick={() => improveBy('accuracy')}>
      {t.improve}
    </button>
  );
}

/** What tuning is doing, or what it chose and gained. */
export function Improvement({ job, done, by }: Improving & { by: 'accuracy' | 'logLoss' }) {
  const report = job.slow || job.error ? undefined : job.result;
  return (
    <section class="card stack tight" aria-labelledby="improvement-title">
      <div class="row spread">
        <h2 id="improvement-title">{t.title}</h2>
        <div class="row no-print">
          <Segmented
            label={t.aim}
            value={by}
            options={{ accuracy: t.rightClass, logLoss: t.honest }}
            onChange={improveBy}
          />
          <button type="button" onClick={() => improveBy(null)}>
            {t.undo}
          </button>
        </div>
      </div>
      {job.slow && <Progress label={t.running} done={done.value} onCancel={() => improveBy(null)} />}
      {job.error && <Callout tone="warn">{reworded(job.error).message}</Callout>}
      {report && (
        <div class="columns">
          <div class="stack tight">
            <table class="figures improvement">
              <thead>
                <tr>
                  <td />
                  <th scope="col">{t.before}</th>
                  <th scope="col">{t.after}</th>
                </tr>
              </thead>
              <tbody>
                {(['accuracy', 'logLoss'] as const).map((measure) => (
                  <tr>
                    <th scope="row">{t[measure]}</th>
                    {[report.before, report.after].map((score) => (
                      <td>{measure === 'accuracy' ? percent(score.accuracy) : score.logLoss.toFixed(3)}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
            <p class="hint">{t.about(count(report.after.total))}</p>
          </div>
          <Notes notes={report.choices.map(({ kind, message }) => ({ code: kind, message }))} />
        </div>
      )}
    </section>
  );
}
