import { Choices } from '../../shared/Choices';
import { Dialog } from '../../shared/controls';
import { strings } from '../../shared/language';
import { toastError } from '../../shared/toast';
import { work } from '../work';
import { examples } from './examples';

const t = strings({
  title: ['Examples', '示例'],
  about: [
    'Each opens with its own book’s convention. What you have changed stays under Saved work.',
    '每个示例都按其教材的约定打开。你修改过的内容仍在“已保存”中。',
  ],
});

export function Gallery({ onClose }: { onClose: () => void }) {
  async function open(id: keyof typeof examples) {
    const { text, load } = examples[id];
    work.open({ ...(await load()), example: id }, text.title, { example: true });
    onClose();
  }
  return (
    <Dialog title={t.title} onClose={onClose}>
      <p class="hint">{t.about}</p>
      <Choices of={examples} onChoose={(id) => void open(id).catch(toastError)} />
    </Dialog>
  );
}
