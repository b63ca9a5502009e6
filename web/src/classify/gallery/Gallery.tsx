import { sheetOf } from '../../grid/sheet';
import { Choices } from '../../shared/Choices';
import { Dialog } from '../../shared/controls';
import { strings } from '../../shared/language';
import { toastError } from '../../shared/toast';
import { newState } from '../state';
import { work } from '../work';
import { examples } from './examples';

const t = strings({
  title: ['Examples', '示例'],
  about: [
    'Each opens with its own book’s convention. What you have changed stays under Saved work.',
    '每个示例都按其教材的约定打开。你修改过的内容仍在“已保存”中。',
  ],
  empty: ['Empty table', '空白表格'],
  emptyAbout: ['Type in a table of your own.', '输入你自己的数据。'],
  feature: ['Feature', '特征'],
  class: ['Class', '类别'],
});

export function Gallery({ onClose }: { onClose: () => void }) {
  const empty = {
    text: { title: t.empty, about: t.emptyAbout },
    load: () => newState(sheetOf([`${t.feature} 1`, `${t.feature} 2`, t.class], [])),
  };
  const choices = { ...examples, empty };
  async function open(id: keyof typeof choices) {
    const { text, load } = choices[id];
    work.open({ ...(await load()), example: id === 'empty' ? null : id }, text.title, { example: true });
    onClose();
  }
  return (
    <Dialog title={t.title} onClose={onClose}>
      <p class="hint">{t.about}</p>
      <Choices of={choices} onChoose={(id) => void open(id).catch(toastError)} />
    </Dialog>
  );
}
