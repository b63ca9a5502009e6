import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Segmented } from '../shared/controls';
import { strings } from '../shared/language';
import { toastError } from '../shared/toast';
import { newQuestion } from './course';
import { useResult } from './exercise/host';
import { generated } from './problems/starters';
import { themes } from './problems/themes';
import { type HomeworkState, findSaved, newState, work } from './work';

const t = strings({
  role: ['I want to', '我要'],
  practice: ['Practise', '做练习'],
  student: ['My assignment', '我的作业'],
  teacher: ['Set and mark', '布置与批改'],
  assignment: ['Assignment', '作业'],
});

export function startAssignment(): void {
  const question = newQuestion(1, generated('smoothing'));
  work.open(newState('teacher', { course: { ...newState('teacher').course, questions: [question] } }), t.assignment);
}

const sideOf = ({ role }: HomeworkState) => (role === 'marker' ? 'teacher' : role);
type Side = ReturnType<typeof sideOf>;

/** Each side picks up where it was left. */
async function switchTo(side: Side) {
  if (sideOf(work.state.peek()) === side) return;
  const saved = await findSaved((state) => sideOf(state) === side);
  if (saved) await work.resume(saved.entry);
  else if (side === 'teacher') startAssignment();
  else work.open(newState('practice'), themes.categorical.text.title, { example: true });
}

/** `children` are the actions on this piece of work. */
export function Heading({ title, about, children }: { title: string; about: string; children: ComponentChildren }) {
  const heading = useRef<HTMLHeadingElement>(null);
  // Opening another piece of work removes the button that had the focus.
  useEffect(() => {
    if (work.opened.peek() > 0 && document.activeElement === document.body) heading.current!.focus();
  }, []);
  const side = sideOf(work.state.value);
  const { result: answered } = useResult(() => findSaved(({ role }) => role === 'student'), []);
  const sides = {
    ...((side === 'student' || answered) && { student: t.student }),
    practice: t.practice,
    teacher: t.teacher,
  } as Record<Side, string>;
  return (
    <div class="row spread">
      <div>
        <h1 ref={heading} tabIndex={-1}>
          {title || t.assignment}
        </h1>
        <p class="hint no-print">{about}</p>
      </div>
      <div class="row no-print">
        {children}
        <Segmented
          label={t.role}
          value={side}
          options={sides}
          onChange={(side) => void switchTo(side).catch(toastError)}
        />
      </div>
    </div>
  );
}
