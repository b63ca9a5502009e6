// What the panels share.
import type { Evidence, Explanation, Label } from 'bayeskit';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import type { HeavyQuestions } from '../../heavy.worker';
import { count } from '../../shared/format';
import { useJob } from '../../shared/job';
import { strings } from '../../shared/language';
import { CLASSES_SHOWN, type ShownClass, shownClasses } from '../Verdict';
import type { Summary } from '../engine/analysis';
import { heavyEngine } from '../engine/client';
import type { Query, Setup } from '../engine/setup';
import type { Tabs } from '../state';
import { reworded } from '../wording';
import { setTabs, tabs } from '../work';

export interface PanelProps {
  setup: Setup;
  /** The same without tuning. */
  plain: Setup;
  query: Query;
  summary: Summary;
  explanation?: Explanation;
  evidence?: Evidence[];
  /** The query's numbers as the model read them, by column. */
  numbers: Map<string, number>;
}

const t = strings({
  top: [
    (shown: number, all: string) => `Of ${all} classes, these ${shown} score highest on the query.`,
    (shown: number, all: string) => `共 ${all} 个类别，仅显示对当前样本得分最高的 ${shown} 个。`,
  ],
});

export const panelNames = strings({
  evidence: ['Evidence', '证据'],
  distributions: ['Distributions', '分布'],
  map: ['Decision map', '决策区域'],
  validation: ['Validation', '验证'],
  dependence: ['Dependence', '相关性'],
  unlabelled: ['Unlabelled rows', '无标签样本'],
  model: ['Model', '模型'],
  predict: ['Predict', '批量预测'],
});

/** Asks a question about the model, and again whenever the model or the arguments change. */
export function useAnswer<Name extends keyof HeavyQuestions>(
  setup: Setup,
  name: Name,
  ...args: Parameters<HeavyQuestions[Name]>
) {
  const job = useJob(heavyEngine, () => heavyEngine.askOf(setup, name, ...args), [setup, JSON.stringify(args)]);
  return { ...job, error: job.error && reworded(job.error) };
}

export const classIndex = ({ classes }: Summary, label: Label): number => classes.indexOf(label);

/** The classes of the working, for a picture that cannot hold them all. */
export const classesInSight = ({ explanation, summary }: PanelProps): Pick<ShownClass, 'label' | 'index'>[] =>
  explanation
    ? shownClasses(explanation)
    : summary.classes.slice(0, CLASSES_SHOWN).map((label, index) => ({ label, index }));

/** Says so where those are not all. */
export function ClassesLeftOut({ summary: { classes } }: Pick<PanelProps, 'summary'>) {
  return classes.length > CLASSES_SHOWN ? <p class="hint">{t.top(CLASSES_SHOWN, count(classes.length))}</p> : null;
}

/** A few numbers, set large, by name. */
export function Figures({ of }: { of: [name: string, figure: ComponentChildren][] }) {
  return (
    <dl class="row figure-line">
      {of.map(([name, figure]) => (
        <div>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Titled({ title, about, children }: { title: string; about?: string; children: ComponentChildren }) {
  return (
    <div class="stack tight">
      <h3>{title}</h3>
      {about && <p class="hint">{about}</p>}
      {children}
    </div>
  );
}

/** The columns that have a curve over a number line. */
export const numericColumns = ({ columns }: Summary): string[] =>
  columns
    .filter(({ family }) => !['categorical', 'bernoulli', 'binned', 'joint', 'text', 'ignore'].includes(family))
    .map(({ name }) => name);

type Switch = { [Key in keyof Tabs]: Tabs[Key] extends boolean ? Key : never }[keyof Tabs];

/** A button that gives way to its children, for work that is done only when asked for. */
export function OnRequest({
  label,
  turnsOn,
  children,
}: {
  label: string;
  turnsOn: Switch;
  children: ComponentChildren;
}) {
  const place = useRef<HTMLDivElement>(null);
  const ask = () => {
    setTabs({ [turnsOn]: true });
    place.current!.focus({ preventScroll: true });
  };
  return (
    <div ref={place} class="stack tight" tabIndex={-1}>
      {tabs()[turnsOn] ? (
        children
      ) : (
        <button type="button" class="alone" onClick={ask}>
          {label}
        </button>
      )}
    </div>
  );
}
