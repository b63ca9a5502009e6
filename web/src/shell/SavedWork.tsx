import { signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Callout, Dialog } from '../shared/controls';
import { language, strings } from '../shared/language';
import { type Entry, removeEntry } from '../shared/storage';
import { messageOf } from '../shared/toast';
import type { AnyWork } from '../shared/work';

const t = strings({
  title: ['Saved work', '已保存的内容'],
  about: [
    'Whatever you change is kept in this browser. Opening an example, a file or a link never replaces it.',
    '你修改过的内容都保存在此浏览器中。打开示例、文件或链接不会覆盖它们。',
  ],
  none: ['Nothing yet.', '暂无内容。'],
  current: ['Open now', '当前'],
  rename: ['Rename', '重命名'],
  name: ['Name', '名称'],
  save: ['Save', '保存'],
  remove: ['Delete', '删除'],
  removed: ['Deleted. It can be brought back until you leave this page.', '已删除。离开本页面之前仍可恢复。'],
  undo: ['Undo', '撤销'],
});

interface Removal {
  work: AnyWork;
  entry: Entry;
  restore: () => Promise<void>;
}

/** Gone from storage, and held here for as long as the page lives. */
const removals = signal<readonly Removal[]>([]);

function NameForm({ title, onSave }: { title: string; onSave: (title: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current!.focus();
    input.current!.select();
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    onSave(input.current!.value.trim() || title);
  };
  return (
    <form onSubmit={submit}>
      <input ref={input} aria-label={t.name} defaultValue={title} maxLength={200} />
      <button>{t.save}</button>
    </form>
  );
}

export function SavedWork({ work, onClose }: { work: AnyWork; onClose: () => void }) {
  const [entries, setEntries] = useState<Entry[]>();
  const [renaming, setRenaming] = useState('');
  const [error, setError] = useState('');
  const fail = (failure: unknown) => setError(messageOf(failure));
  const refresh = () => work.entries().then((all) => setEntries(all.filter((entry) => !entry.disposable)), fail);
  useEffect(() => void refresh(), []);
  const when = new Intl.DateTimeFormat(language.value, { dateStyle: 'medium', timeStyle: 'short' });
  const removed = new Map(removals.value.filter((each) => each.work === work).map((each) => [each.entry.id, each]));

  async function remove(entry: Entry) {
    const restore = await removeEntry(entry.id);
    removals.value = [...removals.value, { work, entry, restore }];
  }

  async function restore(removal: Removal) {
    await removal.restore();
    await refresh();
    removals.value = removals.value.filter((each) => each !== removal);
  }

  async function rename({ id }: Entry, title: string) {
    await work.name(id, title);
    await refresh();
    setRenaming('');
  }

  /** The second click of a double click does nothing, or it would undo the first. */
  const once = (action: () => Promise<void>) => (event: MouseEvent) => {
    if (event.detail < 2) action().catch(fail);
  };

  function draw(entry: Entry) {
    const removal = removed.get(entry.id);
    if (renaming === entry.id) {
      return <NameForm title={entry.title} onSave={(title) => void rename(entry, title).catch(fail)} />;
    }
    return (
      <>
        <button
          type="button"
          class="quiet"
          disabled={!!removal}
          onClick={() => void work.resume(entry).then(onClose, fail)}
        >
          {entry.title} <span class="hint">{removal ? t.removed : when.format(entry.saved)}</span>
        </button>
        <button type="button" hidden={!!removal} onClick={() => setRenaming(entry.id)}>
          {t.rename}
        </button>
        {entry.id === work.id ? (
          <span class="hint">{t.current}</span>
        ) : (
          <button type="button" onClick={once(() => (removal ? restore(removal) : remove(entry)))}>
            {removal ? t.undo : t.remove}
          </button>
        )}
      </>
    );
  }

  const listed = [
    ...(entries ?? []).filter(({ id }) => !removed.has(id)),
    ...[...removed.values()].map(({ entry }) => entry),
  ].sort((a, b) => b.saved - a.saved);
  return (
    <Dialog title={t.title} onClose={onClose}>
      <p class="hint">{t.about}</p>
      {error && <Callout tone="bad">{error}</Callout>}
      {entries && listed.length === 0 && <p>{t.none}</p>}
      <ul class="saved-work">{entries && listed.map((entry) => <li key={entry.id}>{draw(entry)}</li>)}</ul>
    </Dialog>
  );
}
