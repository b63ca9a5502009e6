import type { ComponentChildren } from 'preact';
import { Segmented } from '../shared/controls';
import { strings } from '../shared/language';
import { toastError } from '../shared/toast';
import { generated, themes } from './problems/starters';
import { findSaved, newState, work } from './work';

const t = strings({
  role: ['I want to', '我要'],
  student: ['Practise', '做练习'],
  teacher: ['Set and mark', '布置与批改'],
  assignment: ['Assignment', '作业'],
});

export function startAssignment(): void {
  const question = { id: 1, title: '', source: generated('smoothing'), perStudent: true, asked: null };
  work.open(newState('teacher', { course: { ...newState('teacher').course, questions: [question] } }), t.assignment, {
    example: true,
  });
}

/** Each side picks up where it was left. */
async function switchTo(side: 'student' | 'teacher') {
  if ((work.state.peek().role === 'teacher') === (side === 'teacher')) return;
  const saved = await findSaved(({ role }) => (role === 'teacher') === (side === 'teacher'));
  if (saved) await work.resume(saved.entry);
  else if (side === 'teacher') startAssignment();
  else work.open(newState('practice'), themes.categorical.text.title, { example: true });
  // The switch has been drawn afresh with the rest.
  requestAnimationFrame(() => document.querySelector<HTMLElement>('.sides [aria-pressed=true]')?.focus());
}

/** `children` are the actions on this piece of work. */
export function Heading({ title, about, children }: { title: string; about: string; children: ComponentChildren }) {
  const side = work.state.value.role === 'teacher' ? 'teacher' : 'student';
  return (
    <div class="row spread">
      <div>
        <h1>{title || t.assignment}</h1>
        <p class="hint no-print">{about}</p>
      </div>
      <div class="row no-print">
        {children}
        <div class="sides">
          <Segmented
            label={t.role}
            value={side}
            options={{ student: t.student, teacher: t.teacher }}
            onChange={(next) => void switchTo(next).catch(toastError)}
          />
        </div>
      </div>
    </div>
  );
}
