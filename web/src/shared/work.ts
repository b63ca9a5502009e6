import { type Signal, batch, signal } from '@preact/signals';
import { strings } from './language';
import { pack, unpack } from './link';
import * as shape from './shape';
import { type Entry, listEntries, readState, removeEntry, renameEntry, writeState } from './storage';
import { currentToast, toastError } from './toast';

const t = strings({
  newer: [
    'This was made by a newer version of the site. Close its tabs and open it again to update.',
    '该内容由更新版本的网站生成。请关闭本站的所有标签页，再重新打开以更新。',
  ],
  damaged: ['This work is damaged and cannot be opened.', '该内容已损坏，无法打开。'],
  notSaved: [
    'This browser is not saving your work: its storage is full or blocked. Keep a link or a download.',
    '浏览器的存储已满或被禁用，内容未能保存。请保留分享链接或下载文件。',
  ],
});

export interface WorkOptions<State> {
  /** The view's id in the address. */
  view: string;
  /** Raise it when a change to `State` would be misread by an older site. */
  version: number;
  /** Checks state from a link or from storage. Build it from shape.ts. It reads every earlier version too. */
  shape: shape.Shape<State>;
  /** Rewrites an earlier version's state, where its meaning has changed. */
  upgrade?: (state: State, version: number) => State;
  /** What a first visit shows. */
  initial: () => { title: string; state: State };
  /** What a link holds, where that is less than everything. It throws to refuse a link. */
  shared?: (state: State) => State | Promise<State>;
}

/** The piece of work on screen, and how much of it storage holds. */
interface Piece<State> {
  entry: Entry;
  state: State;
  written?: object;
  hasUnsaved?: boolean;
}

const linkContents = shape.object({ title: shape.text, state: (state) => state });

/**
 * A view's state, as plain JSON that is replaced and never mutated. Every change is saved. Opening something else
 * starts a new piece of work, and the earlier one stays under "Saved work".
 */
export class Work<State extends object> {
  readonly state: Signal<State>;
  readonly title = signal('');
  /** Whether the visitor chose the title. */
  readonly isNamed = signal(false);
  /** Counts the pieces opened. As a `key`, it resets whatever belongs to one piece, such as undo. */
  readonly opened = signal(0);
  readonly #options: WorkOptions<State>;
  #piece: Piece<State>;
  #started?: Promise<void>;
  #writes = Promise.resolve();
  #warned = false;

  constructor(options: WorkOptions<State>) {
    this.#options = options;
    const { title, state } = options.initial();
    this.#piece = this.#newPiece(state, title, true);
    this.state = signal(state);
    this.title.value = title;
    addEventListener('pagehide', () => this.#keepUnsaved());
  }

  /** The id of the saved entry on screen. */
  get id(): string {
    return this.#piece.entry.id;
  }

  /** Whether an example is on screen as it was opened. */
  get isUntouched(): boolean {
    return this.#piece.entry.disposable;
  }

  update(change: Partial<State>): void {
    this.#piece.entry.disposable = false;
    this.look(change);
  }

  /** For a change in what is shown, such as the open tab. It is saved and shared, but an example stays an example. */
  look(change: Partial<State>): void {
    this.state.value = this.#piece.state = { ...this.#piece.state, ...change };
    this.#save();
  }

  /** A title that the page makes up. It takes effect in storage with the next `update`. */
  rename(title: string): void {
    if (!this.#piece.entry.named) this.title.value = this.#piece.entry.title = title;
  }

  /** The visitor's own title for a saved entry. */
  async name(id: string, title: string): Promise<void> {
    await this.#writes;
    await renameEntry(id, title);
    if (id !== this.id) return;
    Object.assign(this.#piece.entry, { title, named: true });
    this.#showTitle();
  }

  /** Starts a new piece of work. An `example` is kept only once it has been changed. */
  open(state: State, title: string, { example = false } = {}): void {
    this.#show(this.#newPiece(state, title, example));
    this.#save();
  }

  /** Brings back what this tab showed before a reload, or else the latest work. The shell calls it. */
  start(): Promise<void> {
    return (this.#started ??= (async () => {
      const entries = await this.entries().catch(() => []);
      const last = entries.find(({ id }) => id === sessionStorage.getItem(this.#tabKey)) ?? entries.at(0);
      if (last) await this.resume(last).catch(toastError);
      this.#recoverUnsaved();
    })());
  }

  async entries(): Promise<Entry[]> {
    await this.#writes;
    return listEntries(this.#options.view);
  }

  /** A saved entry's state, in the present version. */
  async read({ id, version }: Entry): Promise<State> {
    return this.#checked(version, await readState(id));
  }

  async resume(entry: Entry): Promise<void> {
    const { version } = this.#options;
    const stored = (await readState(entry.id)) as object;
    const state = this.#checked(entry.version, stored);
    this.#show({ entry: { ...entry, version }, state, written: entry.version === version ? state : stored });
    sessionStorage.setItem(this.#tabKey, entry.id);
  }

  /** A link to the work on screen, or to another state of this view. */
  async link(state = this.#piece.state, title = this.title.peek()): Promise<string> {
    const { view, version, shared } = this.#options;
    const packed = await pack({ title, state: (await shared?.(state)) ?? state });
    return new URL(`#/${view}?v=${version}&s=${packed}`, location.href).href;
  }

  async readLink(parameters: URLSearchParams): Promise<{ title: string; state: State }> {
    const version = Number(parameters.get('v'));
    if (version > this.#options.version) throw new Error(t.newer);
    const { title, state } = readable(linkContents, await unpack(parameters.get('s') ?? ''));
    return { title, state: this.#checked(version, state) };
  }

  async openLink(parameters: URLSearchParams): Promise<void> {
    const { title, state } = await this.readLink(parameters);
    this.open(state, title);
  }

  get #tabKey(): string {
    return `bayeskit.open.${this.#options.view}`;
  }

  #checked(version: number, state: unknown): State {
    const { version: present, upgrade } = this.#options;
    if (!(version >= 1 && version <= present)) throw new Error(version > present ? t.newer : t.damaged);
    const checked = readable(this.#options.shape, state);
    return upgrade && version < present ? upgrade(checked, version) : checked;
  }

  /** A reload cuts off a write to IndexedDB, but not one to the tab's own storage, which holds a few megabytes. */
  #keepUnsaved(): void {
    const { entry, state, hasUnsaved } = this.#piece;
    try {
      if (hasUnsaved) sessionStorage.setItem(`${this.#tabKey}.unsaved`, JSON.stringify({ entry, state }));
    } catch {
      // The page is going, so there is nobody left to tell.
    }
  }

  #recoverUnsaved(): void {
    try {
      const kept = sessionStorage.getItem(`${this.#tabKey}.unsaved`);
      if (!kept) return;
      sessionStorage.removeItem(`${this.#tabKey}.unsaved`);
      const { entry, state: unchecked } = JSON.parse(kept) as { entry: Entry; state: unknown };
      const state = this.#checked(entry.version, unchecked);
      // The write may have got through after all.
      if (JSON.stringify(state) === JSON.stringify(this.#piece.state)) return;
      if (entry.id === '' || entry.id !== this.id) return this.open(state, entry.title, { example: entry.disposable });
      this.rename(entry.title);
      this.#piece.entry.disposable = entry.disposable;
      this.look(state);
    } catch {
      // Storage is blocked, which the first change reports.
    }
  }

  #newPiece(state: State, title: string, disposable: boolean): Piece<State> {
    const { view, version } = this.#options;
    return { state, entry: { id: '', view, version, title, saved: 0, disposable } };
  }

  #show(piece: Piece<State>): void {
    const previous = this.#piece;
    this.#piece = piece;
    // An offer to undo belongs to the piece that it was made on.
    if (currentToast.peek()?.undo) currentToast.value = null;
    this.#enqueue(async () => {
      // Another tab may have changed the example since, which makes it work to keep.
      const stored = (await listEntries(this.#options.view)).find(({ id }) => id === previous.entry.id);
      if (stored?.disposable && stored.id !== piece.entry.id) await removeEntry(stored.id);
    });
    batch(() => {
      this.state.value = piece.state;
      this.#showTitle();
      this.opened.value++;
    });
  }

  #showTitle(): void {
    this.title.value = this.#piece.entry.title;
    this.isNamed.value = !!this.#piece.entry.named;
  }

  #save(): void {
    const piece = this.#piece;
    piece.hasUnsaved = true;
    this.#enqueue(async () => {
      const { state, written } = piece;
      if (state === written) return;
      const { id, saved } = await writeState(piece.entry, state, written);
      Object.assign(piece.entry, { id, saved });
      piece.written = state;
      piece.hasUnsaved = piece.state !== state;
      if (piece !== this.#piece) return;
      sessionStorage.setItem(this.#tabKey, id);
      // A page that comes back from the browser's history finishes its writes.
      sessionStorage.removeItem(`${this.#tabKey}.unsaved`);
      this.#warned = false;
    });
  }

  /** One write at a time, so the changes made during a slow one go together into the next. */
  #enqueue(write: () => Promise<void>): void {
    this.#writes = this.#writes.then(write).catch(() => {
      if (!this.#warned) toastError(t.notSaved);
      this.#warned = true;
    });
  }
}

function readable<T>(check: shape.Shape<T>, value: unknown): T {
  try {
    return check(value);
  } catch (cause) {
    throw new Error(t.damaged, { cause });
  }
}

/** What the shell needs of any view's work. */
export type AnyWork = Pick<Work<object>, 'id' | 'start' | 'entries' | 'resume' | 'name' | 'openLink'> & {
  link(): Promise<string>;
};
