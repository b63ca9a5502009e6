import { language } from '../shared/language';
import { Work } from '../shared/work';
import { examples } from './gallery/examples';
import { type Conventions, type Tabs, stateShape } from './state';

const initial = () => ({
  title: examples.mushrooms.text.title,
  state: { ...examples.mushrooms.load(), example: 'mushrooms' },
});

export const work = new Work({ view: 'classify', version: 2, shape: stateShape, initial });

export const tabs = (): Tabs => work.state.value.tabs;

export const setTabs = (change: Partial<Tabs>): void => work.look({ tabs: { ...work.state.peek().tabs, ...change } });

/** An example's caption tells of its book's conventions, so it goes with them. */
export function setConventions(change: Partial<Conventions>): void {
  work.update({ conventions: { ...work.state.peek().conventions, ...change }, example: null });
}

// The opening example's own cells follow a switch of language, until someone changes them.
let spoken = language.peek();
language.subscribe((chosen) => {
  if (chosen !== spoken && work.isUntouched && work.state.peek().example === 'mushrooms') {
    const { state, title } = initial();
    work.open({ ...state, tabs: work.state.peek().tabs }, title, { example: true });
  }
  spoken = chosen;
});
