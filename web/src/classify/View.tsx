import { Grid } from '../grid/Grid';
import { sheetOf } from '../grid/sheet';
import { Work } from '../shared/work';
import { newState, stateShape } from './state';

export const work = new Work({
  view: 'classify',
  version: 1,
  shape: stateShape,
  initial: () => ({ title: 'Table', state: newState(sheetOf(['x', 'class'], [])) }),
});

export function View() {
  const { sheet } = work.state.value;
  return (
    <section class="card stack">
      <h1>{work.title}</h1>
      <Grid
        key={work.opened.value}
        label={work.title.value}
        sheet={sheet}
        onChange={(sheet) => work.update({ sheet })}
      />
    </section>
  );
}
