import * as shape from '../shared/shape';
import { Work } from '../shared/work';
import { type ExampleName, type PanelName, examples } from './examples';
import { type Form, VALUES_KEY, formShape, visiblePart } from './form/form';
import { mayBeTable, onOneLine } from './form/lists';

/** What is set inside the tabs, and on the curves. A parameter is held by its name. */
const DEFAULT_TABS = {
  curveOf: '',
  derived: 'mle',
  zoom: 'all',
  growthOf: '',
  growthSource: '',
  growthSeed: 1,
  biasOf: '',
  biasSize: '5',
};

export type Tabs = typeof DEFAULT_TABS;

export interface EstimateState {
  form: Form;
  panel: PanelName;
  tabs: Tabs;
  /** The example that this began as. */
  example: ExampleName | null;
}

export function stateOf(example: ExampleName): EstimateState {
  const { form, panel } = examples[example];
  return { form, panel, tabs: DEFAULT_TABS, example };
}

/** Version 1 took several columns of values for one sample without asking. */
function upgrade(state: EstimateState): EstimateState {
  const { typed } = state.form;
  if (!mayBeTable(typed[VALUES_KEY] ?? '')) return state;
  return { ...state, form: { ...state.form, typed: { ...typed, [VALUES_KEY]: onOneLine(typed[VALUES_KEY]) } } };
}

export const work = new Work<EstimateState>({
  view: 'estimate',
  version: 2,
  upgrade,
  shape: shape.object<EstimateState>({
    form: formShape,
    panel: shape.oneOf('derivation', 'fit', 'contours', 'objective', 'growth', 'bias', 'details'),
    tabs: shape.like(DEFAULT_TABS),
    example: shape.nullable(shape.oneOf(...(Object.keys(examples) as ExampleName[]))),
  }),
  initial: () => ({ title: examples.coin.text.title, state: stateOf('coin') }),
  shared: (state) => ({ ...state, form: visiblePart(state.form) }),
});

export const tabs = (): Tabs => work.state.value.tabs;

export const setTabs = (change: Partial<Tabs>): void => work.look({ tabs: { ...work.state.peek().tabs, ...change } });
