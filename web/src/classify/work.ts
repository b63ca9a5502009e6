import { language } from '../shared/language';
import { Work } from '../shared/work';
import { examples } from './gallery/examples';
import { stateShape } from './state';

const initial = () => ({
  title: examples.mushrooms.text.title,
  state: { ...examples.mushrooms.load(), example: 'mushrooms' },
});

export const work = new Work({ view: 'classify', version: 1, shape: stateShape, initial });

// The opening example's own cells follow a switch of language, until someone changes them.
let spoken = language.peek();
language.subscribe((chosen) => {
  if (chosen !== spoken && work.isUntouched && work.state.peek().example === 'mushrooms') {
    const { state, title } = initial();
    work.open(state, title, { example: true });
  }
  spoken = chosen;
});
