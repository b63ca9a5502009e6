import type { Column, ConventionMatch, Label, Settings } from 'bayeskit';
import { Entry } from '../shared/Entry';
import { Callout, Disclosure, Select, asOptions } from '../shared/controls';
import { useJob } from '../shared/job';
import { strings } from '../shared/language';
import { toast } from '../shared/toast';
import { heavyEngine } from './engine/client';
import type { Query, Setup } from './engine/setup';
import type { ClassifyState } from './state';
import { setTabs, tabs, work } from './work';

const t = strings({
  why: ['Why does my book say something else?', '为什么书上的答案不一样？'],
  step: ['Which figure?', '哪个量？'],
  prior: ['The prior', '先验'],
  score: ['The score', '得分'],
  posterior: ['The posterior', '后验'],
  class: ['Of the class', '所属类别'],
  figure: ['The book’s figure', '书上的数值'],
  none: [
    'No known conventions give this figure. Compare the table and the query with the book’s.',
    '已知的各种约定都得不出这个数。请核对表格和待分类样本是否与书上一致。',
  ],
  adopt: ['Use these conventions', '采用这套约定'],
  adopted: ['The conventions were changed.', '已修改约定。'],
});

const STEPS = ['prior', 'score', 'posterior'] as const;

/** The state under a match's rules, or nothing where the page has no control for one of them. */
function stateUnder({ options }: ConventionMatch, state: ClassifyState): Partial<ClassifyState> | undefined {
  const { alpha, m, classAlpha = 0, variance, columns } = options as Settings & { columns?: unknown };
  const strength = String(m ?? alpha);
  const isSmoothed = Number(classAlpha) !== 0;
  if (isSmoothed && String(classAlpha) !== (m === undefined ? strength : '1')) return undefined;
  const texts = Array.isArray(columns) ? (columns as Column[]).filter(({ family }) => family === 'text') : [];
  if (texts.some(({ clipQuery }) => clipQuery === false)) return undefined;
  const byId = <Value,>(value: (column: Column) => Value) =>
    Object.fromEntries(
      texts.map((column) => [state.sheet.find(({ name }) => name === column.name)!.id, value(column)]),
    );
  const { conventions } = state;
  return {
    conventions: {
      ...conventions,
      smoothing: m === undefined ? 'alpha' : 'm',
      strength,
      prior: conventions.prior === 'uniform' ? 'uniform' : isSmoothed ? 'smoothed' : 'counted',
      variance: variance ?? conventions.variance,
    },
    families: { ...state.families, ...byId(() => 'text' as const) },
    textModels: { ...state.textModels, ...byId(({ model }) => model ?? 'multinomial') },
    example: null,
  };
}

function Match({ match }: { match: ConventionMatch }) {
  const change = match.causes.length > 0 && stateUnder(match, work.state.value);
  function adopt() {
    const { conventions, families, textModels, example } = work.state.peek();
    work.update(change || {});
    toast(t.adopted, () => work.update({ conventions, families, textModels, example }));
  }
  return <Callout action={change && <button onClick={adopt}>{t.adopt}</button>}>{match.message}</Callout>;
}

/** Takes a figure from a book, and names the conventions that give it. */
export function BookFigure({ setup, query, classes }: { setup: Setup; query: Query; classes: readonly Label[] }) {
  const { bookStep, bookClass, bookFigure } = tabs();
  const step = STEPS.find((each) => each === bookStep) ?? 'posterior';
  const label = classes.find((each) => String(each) === bookClass) ?? classes[0];
  const { result: matches, error } = useJob(
    heavyEngine,
    async () =>
      bookFigure.trim()
        ? heavyEngine.askOf(setup, 'conventionsGiving', query, { step, class: label, answer: bookFigure })
        : null,
    [setup, query, step, label, bookFigure],
  );
  return (
    <div class="no-print">
      <Disclosure summary={t.why} needed={bookFigure !== ''}>
        <div class="stack tight">
          <div class="choices">
            <Select
              label={t.step}
              value={step}
              options={{ prior: t.prior, score: t.score, posterior: t.posterior }}
              onChange={(chosen) => setTabs({ bookStep: chosen })}
            />
            <Select
              label={t.class}
              value={String(label)}
              options={asOptions(classes.map(String))}
              onChange={(chosen) => setTabs({ bookClass: chosen })}
            />
            <Entry
              label={t.figure}
              value={bookFigure}
              error={error?.message}
              onInput={(typed) => setTabs({ bookFigure: typed })}
            />
          </div>
          <div class="stack tight" aria-live="polite">
            {!error && matches?.length === 0 && <Callout tone="warn">{t.none}</Callout>}
            {!error && matches?.map((match) => <Match match={match} />)}
          </div>
        </div>
      </Disclosure>
    </div>
  );
}
