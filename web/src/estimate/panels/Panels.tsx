import { Tabs } from '../../shared/controls';
import { strings } from '../../shared/language';
import type { PanelName } from '../examples';
import { MODELS } from '../form/catalogue';
import type { Study } from '../study';
import { BiasPanel } from './BiasPanel';
import { ContoursPanel } from './ContoursPanel';
import { DerivationPanel } from './DerivationPanel';
import { DetailsPanel } from './DetailsPanel';
import { FitPanel } from './FitPanel';
import { GrowthPanel } from './GrowthPanel';
import { ObjectivePanel } from './ObjectivePanel';

const t = strings({ more: ['A closer look', '深入了解'] });

const panelNames = strings({
  derivation: ['Derivation', '推导'],
  fit: ['Fit', '拟合'],
  contours: ['Contours', '等高线'],
  objective: ['Loss + regulariser', '损失 + 正则项'],
  growth: ['As N grows', 'N 增大时'],
  bias: ['Bias', '偏差'],
  details: ['All figures', '全部结果'],
});

const panels = {
  derivation: DerivationPanel,
  fit: FitPanel,
  contours: ContoursPanel,
  objective: ObjectivePanel,
  growth: GrowthPanel,
  bias: BiasPanel,
  details: DetailsPanel,
};

export function Panels({
  study,
  panel,
  onChange,
}: {
  study: Study;
  panel: PanelName;
  onChange: (panel: PanelName) => void;
}) {
  const hasContours = study.estimate.parameters.length === 2 && !MODELS[study.form.model].isPerLabel;
  const offered = Object.entries(panelNames).filter(([name]) => hasContours || name !== 'contours');
  const open = panel === 'contours' && !hasContours ? 'derivation' : panel;
  const Panel = panels[open];
  return (
    <section class="card closer-look">
      <h2 class="visually-hidden">{t.more}</h2>
      <Tabs label={t.more} value={open} options={Object.fromEntries(offered) as typeof panelNames} onChange={onChange}>
        <Panel key={study.form.model} study={study} />
      </Tabs>
    </section>
  );
}
