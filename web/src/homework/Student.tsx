import { useState } from 'preact/hooks';
import { Callout } from '../shared/controls';
import { strings } from '../shared/language';
import { toastError } from '../shared/toast';
import { Heading } from './Heading';
import { Printout } from './Printout';
import { assignmentOf } from './course';
import { Paper } from './exercise/Paper';
import { useHost, useResult } from './exercise/host';
import { isPersonal, openPaper } from './exercise/open';
import { findSaved, newState, work } from './work';

const t = strings({
  about: [
    'Your answers are saved in this browser as you type. Download them at the end to hand in.',
    '答案会随时保存在此浏览器中。完成后请下载并提交。',
  ],
  print: ['Print…', '打印…'],

  begun: ['This assignment was begun in this browser before.', '此浏览器中已有这份作业的作答记录。'],
  resume: [
    (name: string) => (name ? `Continue as ${name}` : 'Continue'),
    (name: string) => (name ? `以 ${name} 的身份继续` : '继续作答'),
  ],
  teacher: ['I am the teacher: mark this assignment', '我是老师：批改这份作业'],
});

export function Student() {
  const host = useHost();
  const { course, student, attempts } = work.state.value;
  const [isPrinting, setIsPrinting] = useState(false);
  const { result: assignment, error } = useResult(() => assignmentOf(course, host.language), [course]);
  // Students open the teacher's link again to get back to their work.
  const { result: earlier } = useResult(
    () =>
      findSaved(
        (saved) =>
          saved.role === 'student' &&
          saved.attempts.length > 0 &&
          JSON.stringify(saved.course.questions) === JSON.stringify(course.questions),
      ),
    [course],
  );
  if (isPrinting && assignment) {
    const open = async () => (await openPaper(host, assignment, student)).questions;
    return (
      <Printout
        title={course.title || work.title.value}
        open={open}
        student={student}
        offersSolution={course.help === 'full'}
        onClose={() => setIsPrinting(false)}
      />
    );
  }
  return (
    <div class="stack">
      <Heading title={course.title} about={t.about}>
        <button
          type="button"
          disabled={!assignment || (isPersonal(assignment) && !student)}
          onClick={() => setIsPrinting(true)}
        >
          {t.print}
        </button>
      </Heading>
      {earlier && attempts.length === 0 && (
        <Callout
          action={
            <button type="button" class="primary" onClick={() => void work.resume(earlier.entry).catch(toastError)}>
              {t.resume(earlier.state.student)}
            </button>
          }
        >
          {t.begun}
        </Callout>
      )}
      {error && <Callout tone="bad">{error.message}</Callout>}
      {assignment && (
        <Paper
          assignment={assignment}
          help={course.help}
          student={student}
          attempts={attempts}
          onChange={(change) => work.update(change)}
        />
      )}
      {!student && attempts.length === 0 && (
        <div class="no-print">
          <button
            type="button"
            class="quiet"
            onClick={() => work.open(newState('teacher', { course }), work.title.value)}
          >
            {t.teacher}
          </button>
        </div>
      )}
    </div>
  );
}
