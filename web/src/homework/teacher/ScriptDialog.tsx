import type { Assignment, MarkedStep, Override } from 'bayeskit';
import { useState } from 'preact/hooks';
import { Entry } from '../../shared/Entry';
import { Callout, Dialog } from '../../shared/controls';
import { strings } from '../../shared/language';
import { useHost, useResult } from '../exercise/host';
import { openPaper } from '../exercise/open';
import { work } from '../work';
import { MarkedPaper } from './MarkedPaper';
import type { Marked } from './marking';

const t = strings({
  remove: ['Remove this file', '移除此文件'],
  change: ['Change the mark or comment', '改分或写评语'],
  mark: ['Mark', '得分'],
  comment: ['Comment', '评语'],
  range: [(most: number) => `Give a number from 0 to ${most}.`, (most: number) => `请填写 0 到 ${most} 之间的数。`],
  save: ['Save', '保存'],
  cancel: ['Cancel', '取消'],
});

function OverrideForm({ student, question, step }: { student: string; question: number; step: MarkedStep }) {
  const [form, setForm] = useState<{ mark: string; comment: string } | null>(null);
  if (!form) {
    return (
      <button
        type="button"
        class="quiet"
        aria-label={`${t.change}: ${step.title}`}
        onClick={() => setForm({ mark: String(step.score), comment: step.comment ?? '' })}
      >
        {t.change}
      </button>
    );
  }
  const score = Number(form.mark.normalize('NFKC').trim() || NaN);
  const isValid = score >= 0 && score <= step.outOf;
  function save(event: Event) {
    event.preventDefault();
    const own: Override = { student, question, key: step.key, answer: step.answer ?? '' };
    if (score !== (step.checkerScore ?? step.score)) own.score = score;
    if (form!.comment.trim()) own.comment = form!.comment.trim();
    const others = work.state
      .peek()
      .overrides.filter((each) => each.student !== student || each.question !== question || each.key !== step.key);
    work.update({ overrides: 'score' in own || own.comment ? [...others, own] : others });
    setForm(null);
  }
  return (
    <form class="row fields override" onSubmit={save}>
      <Entry
        label={t.mark}
        value={form.mark}
        error={isValid ? undefined : t.range(step.outOf)}
        onInput={(mark) => setForm({ ...form, mark })}
      />
      <Entry label={t.comment} value={form.comment} onInput={(comment) => setForm({ ...form, comment })} />
      <button type="submit" class="primary" disabled={!isValid}>
        {t.save}
      </button>
      <button type="button" class="quiet" onClick={() => setForm(null)}>
        {t.cancel}
      </button>
    </form>
  );
}

interface ScriptDialogProps {
  assignment: Assignment;
  marked: Marked;
  showsAnswers: boolean;
  onRemove: () => void;
  onClose: () => void;
}

/** One student's working, whose marks the teacher may change. */
export function ScriptDialog({ assignment, marked, showsAnswers, onRemove, onClose }: ScriptDialogProps) {
  const host = useHost();
  const { student, revision } = marked;
  const { result: paper, error } = useResult(() => openPaper(host, assignment, student, revision), [student, revision]);
  return (
    <Dialog title={`${student} · ${marked.score}/${marked.outOf}`} onClose={onClose}>
      {error && <Callout tone="bad">{error.message}</Callout>}
      {paper && (
        <MarkedPaper
          paper={paper}
          marks={marked}
          showsAnswers={showsAnswers}
          controls={(step, question) => <OverrideForm student={student} question={question} step={step} />}
        />
      )}
      <div class="row spread">
        <span class="hint">{marked.file.name}</span>
        <button type="button" onClick={onRemove}>
          {t.remove}
        </button>
      </div>
    </Dialog>
  );
}
