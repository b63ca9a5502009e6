import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { useEffect } from 'preact/hooks';
import { Tabs } from '../../shared/controls';
import { strings } from '../../shared/language';
import { toastError } from '../../shared/toast';
import { setTabs, tabs } from '../work';
import './panels.css';
import { type PanelProps, panelNames } from './parts';

const t = strings({ title: ['Look deeper', '深入了解'] });

type PanelId = keyof typeof panelNames;

const NEED_ROWS: PanelId[] = ['validation', 'dependence', 'unlabelled'];

/** They teach about plain Naive Bayes, and fit models of their own. */
const NEVER_TUNED: PanelId[] = ['dependence', 'unlabelled'];

// Fetched after the first result is on screen.
const components = signal<typeof import('./all').panels | null>(null);

function useComponents() {
  useEffect(() => void import('./all').then(({ panels }) => (components.value = panels), toastError), []);
  return components.value;
}

/** With no class in any row there is no model to look into, but EM can still find groups. */
export function Clusters({ setup }: Pick<PanelProps, 'setup'>) {
  const Panel = useComponents()?.unlabelled;
  return (
    <section class="card stack">
      <h2>{panelNames.unlabelled}</h2>
      {Panel && <Panel setup={setup} />}
    </section>
  );
}

export function Panels(props: Omit<PanelProps, 'numbers'>) {
  const numbers = new Map(
    props.explanation?.classes[0].factors.flatMap(({ column, level }) =>
      typeof level === 'number' ? [[column, level]] : [],
    ),
  );
  const offered = Object.entries(panelNames).filter(
    ([id]) => props.setup.saved === null || !NEED_ROWS.includes(id as PanelId),
  );
  const chosen = offered.some(([id]) => id === tabs().open) ? (tabs().open as PanelId) : 'evidence';
  const Panel: ComponentType<PanelProps> | undefined = useComponents()?.[chosen];
  return (
    <section id="panels" tabIndex={-1} class="card stack tight panels" aria-labelledby="panels-title">
      <h2 id="panels-title">{t.title}</h2>
      <Tabs
        label={t.title}
        value={chosen}
        options={Object.fromEntries(offered) as typeof panelNames}
        onChange={(open) => setTabs({ open })}
      >
        {Panel && (
          <Panel {...props} setup={NEVER_TUNED.includes(chosen) ? props.plain : props.setup} numbers={numbers} />
        )}
      </Tabs>
    </section>
  );
}
