import { useEffect, useState } from 'preact/hooks';
import { Callout, Dialog } from '../shared/controls';
import { copy } from '../shared/files';
import { strings } from '../shared/language';
import { messageOf } from '../shared/toast';

const t = strings({
  title: ['Share as a link', '分享链接'],
  link: ['Link', '链接'],
  copy: ['Copy link', '复制链接'],
  about: [
    'The link itself holds your data and settings. Nothing is uploaded, and anyone who has the link can read them.',
    '数据和设置都保存在链接本身之中，不会上传。拿到链接的人都能看到这些内容。',
  ],
  long: [
    'This link is long, and some chat and mail programs may cut it short.',
    '链接较长，部分聊天或邮件软件可能会将其截断。',
  ],
});

const LONG_LINK = 2000;

export function Share({ link, onClose }: { link: () => Promise<string>; onClose: () => void }) {
  const [address, setAddress] = useState('');
  const [error, setError] = useState('');
  useEffect(() => void link().then(setAddress, (failure) => setError(messageOf(failure))), []);
  return (
    <Dialog title={t.title} onClose={onClose}>
      {error && <Callout tone="bad">{error}</Callout>}
      {address && (
        <>
          <p class="hint">{t.about}</p>
          <div class="row share">
            <input readOnly aria-label={t.link} value={address} onFocus={(event) => event.currentTarget.select()} />
            <button type="button" class="primary" onClick={() => void copy(address).then(onClose)}>
              {t.copy}
            </button>
          </div>
          {address.length > LONG_LINK && <Callout tone="warn">{t.long}</Callout>}
        </>
      )}
    </Dialog>
  );
}
