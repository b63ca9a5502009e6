import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Statement, Wording } from './Statement';
import { type AttemptProps, Working } from './Working';
import { useHost } from './host';
import type { Solved } from './open';

interface ExerciseProps extends AttemptProps {
  solved?: Solved;
  /** Whether `solved` is of an earlier version of the problem. */
  isOutdated?: boolean;
  /** Set beside the heading "Problem". */
  action?: ComponentChildren;
  /** Takes the statement's place. */
  editor?: ComponentChildren;
}

/** A problem beside the student's working. */
export function Exercise({ solved, isOutdated, action, editor, ...attempting }: ExerciseProps) {
  const { t } = useHost();
  const [focused, setFocused] = useState('');
  // The second hint says what to count.
  const isCounting = attempting.help !== 'none' && attempting.attempt.hints[focused] >= 2;
  const lit = isCounting ? solved?.solution.steps.find(({ key }) => key === focused) : undefined;
  return (
    <div class="exercise">
      <div class={editor ? 'exercise-parts editing' : 'exercise-parts'}>
        <div class="card stack statement">
          <div class="row spread">
            <strong class="part-name">{t.problem}</strong>
            {action}
          </div>
          {editor || (solved && <Statement of={solved} lit={lit} />)}
        </div>
        {solved && (
          <div class={isOutdated ? 'card stack tight outdated' : 'card stack tight'} inert={isOutdated}>
            <strong class="part-name">{t.working}</strong>
            {editor && <Wording of={solved} />}
            <Working {...solved} {...attempting} focused={focused} onFocus={setFocused} />
          </div>
        )}
      </div>
    </div>
  );
}
