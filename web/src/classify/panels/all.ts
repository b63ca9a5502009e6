import { DependencePanel } from './DependencePanel';
import { DistributionsPanel } from './DistributionsPanel';
import { EvidencePanel } from './EvidencePanel';
import { MapPanel } from './MapPanel';
import { ModelPanel } from './ModelPanel';
import { PredictPanel } from './PredictPanel';
import { UnlabelledPanel } from './UnlabelledPanel';
import { ValidationPanel } from './ValidationPanel';

export const panels = {
  evidence: EvidencePanel,
  distributions: DistributionsPanel,
  map: MapPanel,
  validation: ValidationPanel,
  dependence: DependencePanel,
  unlabelled: UnlabelledPanel,
  model: ModelPanel,
  predict: PredictPanel,
};
