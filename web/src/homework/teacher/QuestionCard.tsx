import type { Theme } from 'bayeskit';
import { useState } from 'preact/hooks';
import { Entry, Tick } from '../../shared/Entry';
import { Callout } from '../../shared/controls';
import { type Language, strings } from '../../shared/language';
import { toast } from '../../shared/toast';
import type { Question } from '../course';
import { Statement, Wording } from '../exercise/Statement';
import { useHost, useResult } from '../exercise/host';
import { solve } from '../exercise/open';
import { Editor } from '../problems/Editor';
import { problemOf } from '../problems/source';
import { generated } from '../problems/starters';
import { themes } from '../problems/themes';
import { AskedSteps } from './AskedSteps';

const t = strings({
  title: ['Title (optional)', '标题（可不填）'],
  up: ['Move up', '上移'],
  remove: ['Remove', '删除'],
  another: ['Another like this', '换一道'],
  edit: ['Edit', '编辑'],
  done: ['Done', '完成'],
  perStudent: ['Each student gets their own numbers', '每位学生的数据各不相同'],
  wording: ['Your own wording, with mathematics as $\\theta^2$', '自己的题干（公式写作 $\\theta^2$）'],
  hidesText: ['Leave out the standard text', '不显示自动生成的题干'],
  numbersInText: [
    'The standard text gives this problem’s own numbers, which students need.',
    '自动生成的题干中含有本题的数据，学生作答时需要用到。',
  ],
  strict: ['Accept only rounding that is written down', '只接受写明的舍入（严格舍入）'],
  replaced: ['Question replaced', '已更换题目'],
});

interface QuestionProps {
  question: Question;
  number: number;
  /** One that has just been added opens in its editor. */
  isNew: boolean;
  language: Language;
  onChange: (question: Question) => void;
  onMoveUp?: () => void;
  onRemove: () => void;
}

export function QuestionCard({ question, number, isNew, language, onChange, onMoveUp, onRemove }: QuestionProps) {
  const host = useHost();
  const { source, wording, hidesText } = question;
  const [isEditing, setIsEditing] = useState(isNew);
  const update = (change: Partial<Question>) => onChange({ ...question, ...change });
  const { result: solved, error } = useResult(
    async () => solve(host, await problemOf(source, language)),
    [source, language],
  );
  const isOwn = source.kind !== 'generated';
  const showsEditor = isOwn && (isEditing || !!error);
  const posed = solved && { ...solved, wording, text: hidesText && wording.trim() ? '' : solved.text };
  function replace(theme: Theme) {
    update({ source: generated(theme) });
    toast(t.replaced, () => onChange(question));
  }
  const heading = host.t.question(number);
  return (
    <div class="card stack" role="group" aria-label={heading}>
      <div class="row spread">
        <h2>
          {heading} {!isOwn && <span class="hint">{themes[source.theme].text.title}</span>}
        </h2>
        <div class="row">
          {isOwn ? (
            <button type="button" disabled={!!error} onClick={() => setIsEditing(!isEditing)}>
              {showsEditor ? t.done : t.edit}
            </button>
          ) : (
            <button type="button" class="quiet" onClick={() => replace(source.theme)}>
              {t.another}
            </button>
          )}
          {onMoveUp && (
            <button type="button" class="quiet" onClick={onMoveUp}>
              {t.up}
            </button>
          )}
          <button type="button" class="quiet" onClick={onRemove}>
            {t.remove}
          </button>
        </div>
      </div>
      <div class="question-parts">
        <div class="stack statement">
          {showsEditor ? (
            <Editor
              source={source}
              error={error}
              onChange={(source) => {
                setIsEditing(true);
                update({ source });
              }}
            />
          ) : error ? (
            <Callout tone="bad">{error.message}</Callout>
          ) : (
            posed && <Statement of={posed} />
          )}
          {showsEditor && !error && posed && <Wording of={posed} />}
        </div>
        <div class="stack">
          <Entry label={t.title} value={question.title} onInput={(title) => update({ title })} />
          {!isOwn && (
            <Tick checked={question.perStudent} onChange={(perStudent) => update({ perStudent })}>
              {t.perStudent}
            </Tick>
          )}
          <Entry label={t.wording} rows={3} value={wording} onInput={(wording) => update({ wording })} />
          {wording.trim() && (
            <Tick checked={hidesText} onChange={(hidesText) => update({ hidesText })}>
              {t.hidesText}
            </Tick>
          )}
          {wording.trim() && hidesText && !isOwn && <p class="hint">{t.numbersInText}</p>}
          <Tick checked={question.isStrict} onChange={(isStrict) => update({ isStrict })}>
            {t.strict}
          </Tick>
          {solved && (
            <AskedSteps
              prompts={solved.solution.steps}
              asked={question.asked}
              onChange={(asked) => update({ asked })}
            />
          )}
        </div>
      </div>
    </div>
  );
}
