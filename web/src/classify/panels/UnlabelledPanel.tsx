import { type SheetColumn, targetOf } from '../../grid/sheet';
import { JobStatus } from '../../shared/JobStatus';
import { Plot } from '../../shared/Plot';
import { Field, Notes } from '../../shared/controls';
import { count, decimal } from '../../shared/format';
import { strings } from '../../shared/language';
import { toast } from '../../shared/toast';
import { ClassName } from '../Verdict';
import { reworded } from '../wording';
import { setTabs, tabs, work } from '../work';
import { OnRequest, type PanelProps, Titled, useAnswer } from './parts';

const MOST_CLASSES = 50;

const t = strings({
  about: [
    'EM learns from rows without a class too. It shares each among the classes by its posterior, estimates again, and repeats.',
    'EM 算法也能利用没有类别的行：按后验概率把每一行分给各个类别，重新估计参数，如此反复。',
  ],
  none: [
    'Every row has a class. To try it, hide most of them from EM. Your table stays as it is.',
    '每一行都有类别。可以对 EM 隐藏大部分类别来试一试，你的表格不会改变。',
  ],
  hide: ['Hide most of the classes', '隐藏大部分类别'],
  stop: ['End the experiment', '结束实验'],
  recovered: [
    (right: number, all: number) => `Of the ${count(all)} hidden classes, EM found ${count(right)} again.`,
    (right: number, all: number) => `被隐藏的 ${count(all)} 个类别中，EM 找回了 ${count(right)} 个。`,
  ],
  filled: ['The classes were filled in.', '已填入类别。'],
  badCount: [
    (least: number) => `Give a whole number from ${least} to ${MOST_CLASSES}.`,
    (least: number) => `请输入 ${least} 到 ${MOST_CLASSES} 之间的整数。`,
  ],
  some: [
    (n: number, all: number) => `Rows without a class: ${count(n)} of ${count(all)}.`,
    (n: number, all: number) => `${count(all)} 行中有 ${count(n)} 行没有类别。`,
  ],
  classes: ['Number of classes', '类别数'],
  run: ['Run EM', '运行 EM'],
  trace: ['The log-likelihood never falls', '对数似然单调不减'],
  step: ['Step', '迭代次数'],
  found: ['Where the rows went', '这些行的归属'],
  class: ['Class', '类别'],
  rows: ['Rows', '行数'],
  fill: ['Fill in these classes', '填入这些类别'],
});

function fillIn(cells: readonly string[]): void {
  const state = work.state.peek();
  const target = targetOf(state);
  const sheet = state.sheet.map((column) => (column === target ? { ...column, cells } : column));
  work.update({ sheet, tabs: { ...state.tabs, runsEm: false } });
  const putBack = (column: SheetColumn) => (column.cells === cells ? { ...column, cells: target.cells } : column);
  toast(t.filled, () => work.update({ sheet: work.state.peek().sheet.map(putBack) }));
}

function Mixture({ setup, classes, hides = false }: Pick<PanelProps, 'setup'> & { classes: number; hides?: boolean }) {
  const job = useAnswer(setup, 'mixture', classes, hides);
  if (!job.result || job.error || job.slow || job.cancelled) return <JobStatus job={job} />;
  const { trace, notes, filled, gained, trial } = job.result;
  const along = { x: trace.map((_, step) => step + 1), y: trace };
  return (
    <div class="columns">
      <Titled title={t.trace}>
        <Plot
          label={`${t.trace}: ${decimal(trace[0])} → ${decimal(trace.at(-1)!)}`}
          options={(plot) => ({
            marginLeft: 70,
            marginTop: 10,
            x: { label: t.step, interval: 1, type: 'linear', ticks: Math.min(6, trace.length), tickFormat: 'd' },
            y: { grid: true, ticks: 5 },
            marks: [
              plot.lineY(trace, { ...along, stroke: 'var(--accent)' }),
              plot.dot(trace, { ...along, fill: 'var(--accent)' }),
            ],
          })}
        />
      </Titled>
      <Titled title={t.found}>
        <table class="figures">
          <thead>
            <tr>
              <th scope="col">{t.class}</th>
              <th scope="col">{t.rows}</th>
            </tr>
          </thead>
          <tbody>
            {[...gained].map(([label, rows], index) => (
              <tr>
                <th scope="row">
                  <ClassName of={{ label, index }} />
                </th>
                <td>{count(rows)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <Notes notes={notes.map(reworded)} />
        {trial ? (
          <p>{t.recovered(trial.recovered, trial.hidden)}</p>
        ) : (
          <button type="button" class="alone" onClick={() => fillIn(filled)}>
            {t.fill}
          </button>
        )}
      </Titled>
    </div>
  );
}

export function UnlabelledPanel({ setup, summary }: Pick<PanelProps, 'setup'> & Partial<PanelProps>) {
  const { cells } = setup.sheet.find(({ name }) => name === setup.options.target)!;
  const job = useAnswer(setup, 'unlabelledRows');
  const unlabelled = job.result;
  const { classCount: typed, hidesClasses } = tabs();
  const least = Math.max(2, summary?.classes.length ?? 0);
  const classes = typed ? Number(typed) : least;
  const isSound = !typed || (Number.isInteger(classes) && classes >= least && classes <= MOST_CLASSES);
  return (
    <>
      <p class="hint">{t.about}</p>
      {unlabelled === undefined ? (
        <JobStatus job={job} />
      ) : unlabelled === 0 ? (
        <>
          <p>{t.none}</p>
          <button type="button" class="alone" onClick={() => setTabs({ hidesClasses: !hidesClasses })}>
            {hidesClasses ? t.stop : t.hide}
          </button>
          {hidesClasses && <Mixture setup={setup} classes={least} hides />}
        </>
      ) : (
        <>
          <p>{t.some(unlabelled, cells.length)}</p>
          <div class="row">
            <Field label={t.classes} error={isSound ? undefined : t.badCount(least)}>
              {(props) => (
                <input
                  {...props}
                  type="number"
                  min={least}
                  max={MOST_CLASSES}
                  value={typed}
                  placeholder={String(least)}
                  onInput={(event) => setTabs({ classCount: event.currentTarget.value })}
                />
              )}
            </Field>
          </div>
          <OnRequest label={t.run} turnsOn="runsEm">
            {isSound && <Mixture setup={setup} classes={classes} />}
          </OnRequest>
        </>
      )}
    </>
  );
}
