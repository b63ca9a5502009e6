import { Choices } from '../../shared/Choices';
import { Dialog } from '../../shared/controls';
import { strings } from '../../shared/language';
import { exams } from './exams';
import type { Source } from './source';
import { generated, ownKinds } from './starters';
import { themes } from './themes';

const t = strings({
  own: ['Enter your own', '输入自己的题目'],
  exams: ['Or start from an exam question', '或从一道考题改起'],
  generated: ['Or take a generated one', '或随机生成一道'],
});

interface ChooserProps {
  title: string;
  /** `wording` is empty unless it is an exam's question. */
  onChoose: (source: Source, name: string, wording: string) => void;
  onClose: () => void;
}

export function Chooser({ title, onChoose, onClose }: ChooserProps) {
  const choose = (source: Source, name: string, wording = '') => {
    onChoose(source, name, wording);
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="stack tight" role="group" aria-label={t.own}>
        <h3>{t.own}</h3>
        <Choices of={ownKinds} onChoose={(kind) => choose(ownKinds[kind].start(), ownKinds[kind].text.title)} />
      </div>
      <div class="stack tight" role="group" aria-label={t.exams}>
        <h3>{t.exams}</h3>
        <Choices
          of={exams}
          onChoose={(kind) => choose(exams[kind].start(), exams[kind].text.title, exams[kind].text.wording)}
        />
      </div>
      <div class="stack tight" role="group" aria-label={t.generated}>
        <h3>{t.generated}</h3>
        <Choices of={themes} onChoose={(theme) => choose(generated(theme), themes[theme].text.title)} />
      </div>
    </Dialog>
  );
}
