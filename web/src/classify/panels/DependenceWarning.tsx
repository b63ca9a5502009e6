import type { Explanation } from 'bayeskit';
import { Callout } from '../../shared/controls';
import { useJob } from '../../shared/job';
import { strings } from '../../shared/language';
import { heavyEngine } from '../engine/client';
import { setTabs } from '../work';
import type { PanelProps } from './parts';

const t = strings({
  warning: [
    (a: string, b: string) =>
      `${a} and ${b} depend on each other within a class, so these probabilities may be too sure.`,
    (a: string, b: string) => `${a} 与 ${b} 在类别内部相关，同一份证据被重复计算，概率可能过于极端。`,
  ],
  see: ['See why', '查看原因'],
});

/** Smoothing has no bearing on dependence, so moving the slider does not ask again. */
export function useDependence({ setup }: Pick<PanelProps, 'setup'>) {
  return useJob(heavyEngine, () => heavyEngine.askOf(setup, 'dependence'), [
    setup.sheet,
    JSON.stringify(setup.options),
  ]);
}

function showPanel() {
  setTabs({ open: 'dependence' });
  const panels = document.getElementById('panels')!;
  panels.scrollIntoView();
  panels.focus();
}

/** Only a pair of which both are factors is counted twice in the answer. */
export function DependenceWarning({ setup, explanation }: Pick<PanelProps, 'setup'> & { explanation: Explanation }) {
  const used = new Set(explanation.classes[0].factors.map(({ column }) => column));
  const { result, error } = useDependence({ setup });
  const pair = error
    ? undefined
    : result?.pairs.find(({ dependent, columns }) => dependent && columns.every((name) => used.has(name)));
  if (!pair) return null;
  return (
    <Callout tone="warn" action={<button onClick={showPanel}>{t.see}</button>}>
      {t.warning(...pair.columns)}
    </Callout>
  );
}
