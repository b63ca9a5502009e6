import type { Mark, Total } from 'bayeskit';
import { useState } from 'preact/hooks';
import { Callout, Notes } from '../../shared/controls';
import { lettersIn } from '../../shared/format';
import { withoutOptions } from '../../shared/wording';
import { Step, Worked } from './Step';
import { type Attempt, type Help, answersTo, byClass, byKind } from './attempt';
import { onEnter } from './enter';
import { useHost, useResult } from './host';
import { type Solved, withLeadingLines } from './open';

const STEPS_AT_ONCE = 150;
/** On a phone, a longer title goes above its box. */
const LONGEST_BESIDE_A_BOX = 24;
const MOST_HINTS = { full: 3, checks: 2, none: 0 };

export interface AttemptProps {
  help: Help;
  attempt: Attempt;
  onChange: (attempt: Attempt) => void;
  /** Told the marks each time the student asks for them. */
  onMarks?: (marks: Total & { marks: (Mark & { key: string; answer: string })[] }) => void;
}

interface WorkingProps extends AttemptProps, Solved {
  /** The key of the step that last had the focus. */
  focused: string;
  onFocus: (key: string) => void;
}

/** Enter moves on, as it does on paper. */
function focusNext(form: Element) {
  const fields = [...form.querySelectorAll<HTMLElement>('input, select')];
  const at = fields.findIndex((field) => field.matches(':focus'));
  if (at >= 0) fields.at(at + 1)?.focus();
}

/** A box for each step, with its verdict and its hints. */
export function Working(props: WorkingProps) {
  const { problem, prompts, solution, help, attempt, focused, onChange, onMarks, onFocus } = props;
  const { ask, language, t } = useHost();
  const [shown, setShown] = useState(STEPS_AT_ONCE);
  const [showsSolution, setShowsSolution] = useState(false);
  const [hasAsked, setHasAsked] = useState(false);

  async function mark(typed: Attempt['answers']) {
    const answers = answersTo(prompts, typed);
    const marks = await ask('check', problem, answers, { language });
    const keyed = answers.map(({ key }, at) => ({ ...marks[at], key, answer: typed[key] }));
    return { score: marks.score, outOf: prompts.length, marks: keyed };
  }
  const { result, error } = useResult(() => mark(attempt.checked), [problem, prompts, JSON.stringify(attempt.checked)]);
  const current = error ? [] : (result?.marks.filter(({ key, answer }) => answer === attempt.answers[key]) ?? []);
  const told = current.filter(({ verdict }) => help !== 'none' || verdict === 'unreadable');
  const marks = new Map(told.map((each) => [each.key, each]));
  const solved = new Map(solution.steps.map((step) => [step.key, step]));

  function check() {
    setHasAsked(true);
    onChange({ ...attempt, checked: attempt.answers });
    // A failure is shown by the other call.
    if (onMarks && help !== 'none') mark(attempt.answers).then(onMarks, () => {});
  }

  function summary(): string {
    const answered = answersTo(prompts, attempt.answers).length;
    if (answered === 0) return hasAsked ? t.nothing : '';
    if (help === 'none') return told.length === 0 && current.length === answered ? t.allRead : '';
    return told.length > 0 ? t.score(told.filter(({ score }) => score).length, told.length, prompts.length) : '';
  }

  const isWeighted = prompts.some(({ marks = 1 }) => marks !== 1);
  const formulas = prompts.filter(({ notation }) => notation);
  const { notation = t.about } = formulas.find(({ key }) => key === focused) ?? formulas.at(-1) ?? {};
  return (
    <div
      class="stack working-form"
      onKeyDown={onEnter((form) => {
        check();
        focusNext(form);
      })}
    >
      <p class="hint no-print">{notation}</p>
      {showsSolution &&
        withLeadingLines(props)
          .filter(({ key }) => !prompts.some((prompt) => prompt.key === key))
          .map((step) => (
            <div class="step-solution">
              <Worked step={step} isTitled />
            </div>
          ))}
      {byKind(prompts.slice(0, shown), solution).map(([name, steps]) => (
        <fieldset key={name}>
          <legend>
            {name}
            {isWeighted &&
              steps.every(({ marks }) => marks === steps[0].marks) &&
              ` · ${t.marksEach(steps[0].marks!, steps.length)}`}
          </legend>
          <div
            class={steps.some(({ title }) => lettersIn(title) > LONGEST_BESIDE_A_BOX) ? 'step-list long' : 'step-list'}
          >
            {byClass(steps).map((column) => (
              <div key={column[0].key}>
                {column.map((prompt) => (
                  <Step
                    key={prompt.key}
                    problem={problem}
                    prompt={prompt}
                    solved={solved.get(prompt.key)}
                    answer={attempt.answers[prompt.key] ?? ''}
                    mark={marks.get(prompt.key)}
                    hints={Math.min(attempt.hints[prompt.key] ?? 0, MOST_HINTS[help])}
                    mostHints={MOST_HINTS[help]}
                    showsSolution={showsSolution}
                    isCurrent={prompt.key === focused}
                    onAnswer={(answer) =>
                      onChange({ ...attempt, answers: { ...attempt.answers, [prompt.key]: answer } })
                    }
                    onHints={(count) => {
                      onChange({ ...attempt, hints: { ...attempt.hints, [prompt.key]: count } });
                      onFocus(prompt.key);
                    }}
                    onFocus={() => onFocus(prompt.key)}
                  />
                ))}
              </div>
            ))}
          </div>
        </fieldset>
      ))}
      {prompts.length > shown && (
        <button type="button" onClick={() => setShown(shown + STEPS_AT_ONCE)}>
          {t.moreSteps(prompts.length - shown)}
        </button>
      )}
      {showsSolution && (
        <Notes notes={solution.notes.map((note) => ({ ...note, message: withoutOptions(note.message) }))} />
      )}
      {error && <Callout tone="bad">{error.message}</Callout>}
      <div class="row check-bar">
        <button type="button" class={help === 'none' ? 'no-print' : 'primary no-print'} onClick={check}>
          {help === 'none' ? t.checkReading : t.check}
        </button>
        <span class="score" role="status">
          {summary()}
        </span>
        {help === 'full' && (
          <button type="button" class="quiet no-print" onClick={() => setShowsSolution(!showsSolution)}>
            {showsSolution ? t.hideSolution : t.showSolution}
          </button>
        )}
      </div>
    </div>
  );
}
