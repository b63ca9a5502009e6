import { signal } from '@preact/signals';
import { toastError } from '../shared/toast';
import { type ViewId, type ViewModule, views } from './views';

export const shown = signal<(ViewModule & { id: ViewId }) | null>(null);

/** Shows the view that the fragment names, as in `#/classify`, and opens the work that it holds, if any. */
export async function followAddress(): Promise<void> {
  const address = location.hash;
  const [name, query] = address.slice('#/'.length).split('?');
  const id = Object.hasOwn(views, name) ? (name as ViewId) : 'classify';
  try {
    const { View, work }: ViewModule = await views[id]();
    await work.start();
    if (query) await work.openLink(new URLSearchParams(query)).catch(toastError);
    if (location.hash !== address) return;
    // The link is saved work now. Left in the address, it would hide later changes at each reload.
    if (query) history.replaceState(null, '', `#/${id}`);
    shown.value = { id, View, work };
  } catch (error) {
    toastError(error);
  }
}
