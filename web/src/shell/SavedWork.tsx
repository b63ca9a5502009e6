import { useEffect, useState } from 'preact/hooks';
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
  remove: ['Delete', '删除'],
  confirm: ['Delete for good', '确认删除'],
});

export function SavedWork({ work, onClose }: { work: AnyWork; onClose: () => void }) {
  const [entries, setEntries] = useState<Entry[]>();
  const [doomed, setDoomed] = useState('');
  const [error, setError] = useState('');
  const fail = (failure: unknown) => setError(messageOf(failure));
  const refresh = () => work.entries().then((all) => setEntries(all.filter((entry) => !entry.disposable)), fail);
  useEffect(() => void refresh(), []);
  const when = new Intl.DateTimeFormat(language.value, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <Dialog title={t.title} onClose={onClose}>
      <p class="hint">{t.about}</p>
      {error && <Callout tone="bad">{error}</Callout>}
      {entries?.length === 0 && <p>{t.none}</p>}
      <ul class="saved-work">
        {entries?.map((entry) => (
          <li key={entry.id}>
            <button type="button" class="quiet" onClick={() => void work.resume(entry).then(onClose, fail)}>
              {entry.title} <span class="hint">{when.format(entry.saved)}</span>
            </button>
            {entry.id === work.id ? (
              <span class="hint">{t.current}</span>
            ) : (
              <button
                type="button"
                onClick={() =>
                  doomed === entry.id ? void removeEntry(entry.id).then(refresh, fail) : setDoomed(entry.id)
                }
              >
                {doomed === entry.id ? t.confirm : t.remove}
              </button>
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
