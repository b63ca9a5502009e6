import { useState } from 'preact/hooks';
import { targetOf } from '../../grid/sheet';
import { JobStatus } from '../../shared/JobStatus';
import { Plot } from '../../shared/Plot';
import { Field, Notes } from '../../shared/controls';
import { count, decimal } from '../../shared/format';
import { strings } from '../../shared/language';
import { ClassName } from '../Verdict';
import { work } from '../work';
import { OnRequest, type PanelProps, Titled, useAnswer } from './parts';

const t = strings({
  about: [
    'EM learns from rows without a class too. It shares each among the classes by its posterior, estimates again, and repeats.',
    'EM 算法也能利用没有类别的行：按后验概率把每一行分给各个类别，重新估计参数，如此反复。',
  ],
  none: [
    'Every row has a class. Empty some cells of the class column to try it.',
    '每一行都有类别。清空类别列中的一些单元格即可尝试。',
  ],
  hide: ['Hide most of the classes', '隐藏大部分类别'],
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

function setClasses(cells: readonly string[]): void {
  const state = work.state.peek();
  work.update({ sheet: state.sheet.map((column) => (column === targetOf(state) ? { ...column, cells } : column)) });
}

/** Keeps the first row of each class, and every tenth after it. */
function hideMost(cells: readonly string[]): void {
  const seen = new Map<string, number>();
  setClasses(
    cells.map((cell) => {
      const earlier = seen.get(cell) ?? 0;
      seen.set(cell, earlier + 1);
      return earlier % 10 === 0 ? cell : '';
    }),
  );
}

function Mixture({ setup, classes }: Pick<PanelProps, 'setup'> & { classes: number }) {
  const job = useAnswer(setup, 'mixture', classes);
  if (!job.result || job.error || job.slow || job.cancelled) return <JobStatus job={job} />;
  const { trace, notes, filled, gained } = job.result;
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
        <Notes notes={notes} />
        <button type="button" class="alone" onClick={() => setClasses(filled)}>
          {t.fill}
        </button>
      </Titled>
    </div>
  );
}

export function UnlabelledPanel({ setup, summary }: Pick<PanelProps, 'setup'> & Partial<PanelProps>) {
  const { cells } = setup.sheet.find(({ name }) => name === setup.options.target)!;
  const job = useAnswer(setup, 'unlabelledRows');
  const unlabelled = job.result;
  const [typed, setTyped] = useState('');
  const least = Math.max(2, summary?.classes.length ?? 0);
  return (
    <>
      <p class="hint">{t.about}</p>
      {unlabelled === undefined ? (
        <JobStatus job={job} />
      ) : unlabelled === 0 ? (
        <>
          <p>{t.none}</p>
          <button type="button" class="alone" onClick={() => hideMost(cells)}>
            {t.hide}
          </button>
        </>
      ) : (
        <>
          <p>{t.some(unlabelled, cells.length)}</p>
          <div class="row">
            <Field label={t.classes}>
              {(props) => (
                <input
                  {...props}
                  type="number"
                  min={least}
                  max={50}
                  value={typed}
                  placeholder={String(least)}
                  onInput={(event) => setTyped(event.currentTarget.value)}
                />
              )}
            </Field>
          </div>
          <OnRequest label={t.run}>
            <Mixture setup={setup} classes={typed ? Number(typed) : least} />
          </OnRequest>
        </>
      )}
    </>
  );
}
