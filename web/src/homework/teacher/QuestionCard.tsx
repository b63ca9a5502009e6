import { useEffect, useState } from 'preact/hooks';
import { Entry, Tick } from '../../shared/Entry';
import { Callout } from '../../shared/controls';
import { type Language, strings } from '../../shared/language';
import type { Question } from '../course';
import { Statement } from '../exercise/Statement';
import { useHost, useResult } from '../exercise/host';
import { solve } from '../exercise/open';
import { Editor } from '../problems/Editor';
import { problemOf } from '../problems/source';
import { generated, themes } from '../problems/starters';

const t = strings({
  title: ['Title (optional)', '标题（可不填）'],
  up: ['Move up', '上移'],
  remove: ['Remove', '删除'],
  confirm: ['Remove for good', '确认删除'],
  another: ['Another like this', '换一道'],
  edit: ['Edit', '编辑'],
  done: ['Done', '完成'],
  perStudent: ['Each student gets their own numbers', '每位学生的数据各不相同'],
  asked: ['Steps to answer, a mark each', '需要作答的步骤（每步 1 分）'],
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
  const { source, asked } = question;
  const [isEditing, setIsEditing] = useState(isNew);
  const [isDoomed, setIsDoomed] = useState(false);
  const update = (change: Partial<Question>) => onChange({ ...question, ...change });
  const { result: solved, error } = useResult(
    async () => solve(host, await problemOf(source, language)),
    [source, language],
  );
  const kinds = new Map<string, string>(solved?.prompts.map(({ step, name }) => [step, name]));
  const chosen = asked ?? [...kinds.keys()];
  function tick(step: string, isAsked: boolean) {
    const next = [...kinds.keys()].filter((kind) => (kind === step ? isAsked : chosen.includes(kind)));
    update({ asked: next.length === kinds.size ? null : next.length > 0 ? next : asked });
  }
  // An edit may take away a kind of step that was asked for.
  useEffect(() => {
    const left = asked?.filter((step) => kinds.has(step));
    if (solved && left && left.length < asked!.length) update({ asked: left.length > 0 ? left : null });
  }, [solved]);
  const isOwn = source.kind !== 'generated';
  const showsEditor = isOwn && (isEditing || !!error);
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
            <button type="button" class="quiet" onClick={() => update({ source: generated(source.theme) })}>
              {t.another}
            </button>
          )}
          {onMoveUp && (
            <button type="button" class="quiet" onClick={onMoveUp}>
              {t.up}
            </button>
          )}
          <button
            type="button"
            class="quiet"
            onBlur={() => setIsDoomed(false)}
            onClick={() => (isDoomed ? onRemove() : setIsDoomed(true))}
          >
            {isDoomed ? t.confirm : t.remove}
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
            solved && <Statement problem={solved.problem} text={solved.solution.question.text} />
          )}
        </div>
        <div class="stack">
          <Entry label={t.title} value={question.title} onInput={(title) => update({ title })} />
          {!isOwn && (
            <Tick checked={question.perStudent} onChange={(perStudent) => update({ perStudent })}>
              {t.perStudent}
            </Tick>
          )}
          <fieldset class="editor-part">
            <legend>{t.asked}</legend>
            {[...kinds].map(([step, name]) => (
              <Tick checked={chosen.includes(step)} onChange={(isAsked) => tick(step, isAsked)}>
                {name} <span class="hint">× {solved!.prompts.filter((prompt) => prompt.step === step).length}</span>
              </Tick>
            ))}
          </fieldset>
        </div>
      </div>
    </div>
  );
}
