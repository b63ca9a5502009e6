import * as shape from '../shared/shape';
import { Work } from '../shared/work';
import { type ExampleName, type PanelName, examples } from './examples';
import { type Form, formShape, visiblePart } from './form/form';

export interface EstimateState {
  form: Form;
  panel: PanelName;
  /** The example on screen, until its distribution or data are changed. */
  example: ExampleName | null;
}

export function stateOf(example: ExampleName): EstimateState {
  const { form, panel } = examples[example];
  return { form, panel, example };
}

export const work = new Work<EstimateState>({
  view: 'estimate',
  version: 1,
  shape: shape.object<EstimateState>({
    form: formShape,
    panel: shape.oneOf('derivation', 'fit', 'contours', 'objective', 'growth', 'bias', 'details'),
    example: shape.nullable(shape.oneOf(...(Object.keys(examples) as ExampleName[]))),
  }),
  initial: () => ({ title: examples.coin.text.title, state: stateOf('coin') }),
  shared: (state) => ({ ...state, form: visiblePart(state.form) }),
});
