import { useSignalEffect } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useErrorBoundary, useState } from 'preact/hooks';
import { Callout } from '../shared/controls';
import { language, strings } from '../shared/language';
import { preference } from '../shared/preference';
import { currentToast, messageOf } from '../shared/toast';
import { SavedWork } from './SavedWork';
import { Share } from './Share';
import { shown } from './route';
import './shell.css';
import { type ViewId, viewNames } from './views';

const t = strings({
  views: ['Views', '页面'],
  saved: ['Saved work', '已保存'],
  share: ['Share', '分享'],
  dark: ['Dark theme', '深色主题'],
  dismiss: ['Dismiss', '知道了'],
  undo: ['Undo', '撤销'],
  licences: ['Licences', '许可证'],
  retry: ['Try again', '重试'],
  broken: ['This could not be shown. Your work is saved.', '无法显示此内容。你的内容已保存。'],
  private: [
    'Everything is computed in your browser. Your data never leaves it.',
    '所有计算都在你的浏览器中完成，数据不会上传。',
  ],
});

const systemTheme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
const theme = preference('theme', ['light', 'dark', 'system'], 'system');

function Preferences() {
  const isDark = (theme.value === 'system' ? systemTheme : theme.value) === 'dark';
  const opposite = isDark ? 'light' : 'dark';
  const other = language.value === 'en' ? 'zh' : 'en';
  return (
    <>
      <button type="button" class="quiet" lang={other} onClick={() => (language.value = other)}>
        {other === 'zh' ? '中文' : 'English'}
      </button>
      <button
        type="button"
        class="quiet theme"
        aria-label={t.dark}
        title={t.dark}
        aria-pressed={isDark}
        onClick={() => (theme.value = opposite === systemTheme ? 'system' : opposite)}
      />
    </>
  );
}

function Toast() {
  const toast = currentToast.value;
  return (
    <div class="toast-place no-print" role="status">
      {toast && (
        <div class={toast.failed ? 'toast failed' : 'toast'}>
          {toast.message}
          {toast.undo && (
            <button
              type="button"
              onClick={() => {
                currentToast.value = null;
                toast.undo!();
              }}
            >
              {t.undo}
            </button>
          )}
          {toast.failed && (
            <button type="button" onClick={() => (currentToast.value = null)}>
              {t.dismiss}
            </button>
          )}
        </div>
      )}
    </div>
  );
}

/** Keeps the header working when a view fails to draw, so that other work can still be opened. */
function Boundary({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary(console.error) as [unknown, () => void];
  if (!error) return <>{children}</>;
  return (
    <Callout tone="bad" action={<button onClick={retry}>{t.retry}</button>}>
      {t.broken} ({messageOf(error)})
    </Callout>
  );
}

export function App() {
  const view = shown.value;
  const [dialog, setDialog] = useState<'saved' | 'share' | null>(null);
  const close = () => setDialog(null);
  useSignalEffect(() => {
    document.documentElement.lang = language.value === 'zh' ? 'zh-Hans' : 'en';
    document.documentElement.dataset.theme = theme.value;
    document.title = shown.value ? `${viewNames[shown.value.id]} · bayeskit` : 'bayeskit';
  });
  return (
    <>
      <header class="masthead no-print">
        <span class="brand">
          <img src="./icon.svg" alt="" />
          <span>bayeskit</span>
        </span>
        <nav aria-label={t.views}>
          {(Object.keys(viewNames) as ViewId[]).map((id) => (
            <a href={`#/${id}`} aria-current={id === view?.id ? 'page' : undefined}>
              {viewNames[id]}
            </a>
          ))}
        </nav>
        <div class="tools">
          {(['saved', 'share'] as const).map((name) => (
            <button type="button" class="quiet" disabled={!view} onClick={() => setDialog(name)}>
              {t[name]}
            </button>
          ))}
          <Preferences />
        </div>
      </header>
      <main>
        {view && (
          <Boundary key={view.id}>
            <view.View />
          </Boundary>
        )}
      </main>
      <footer class="hint no-print">
        {t.private} <a href="./licenses.md">{t.licences}</a>
      </footer>
      {view && dialog === 'saved' && <SavedWork work={view.work} onClose={close} />}
      {view && dialog === 'share' && <Share link={() => view.work.link()} onClose={close} />}
      <Toast />
    </>
  );
}
