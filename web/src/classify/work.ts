import { Work } from '../shared/work';
import { examples } from './gallery/examples';
import { stateShape } from './state';

export const work = new Work({
  view: 'classify',
  version: 1,
  shape: stateShape,
  initial: () => ({
    title: examples.mushrooms.text.title,
    state: { ...examples.mushrooms.load(), example: 'mushrooms' },
  }),
});
