import type { Mark, MarkedStep, Problem, Prompt, SolvedStep } from 'bayeskit';
import { useId, useRef } from 'preact/hooks';
import { MathKeys, NUMBER_KEYS, formulaKeys } from '../../shared/MathKeys';
import { Tex } from '../../shared/Maths';
import { Reading } from './Reading';
import { useHost, useResult } from './host';

const SIGNS = { correct: '✓', carried: '↳', convention: '≈', wrong: '✗', unreadable: '?', unanswered: '–' };

/** Told by its shape and its name, as well as by its colour. */
export function VerdictSign({ verdict }: Pick<MarkedStep, 'verdict'>) {
  const { t } = useHost();
  return (
    <span class={`verdict-sign is-${verdict}`} role="img" aria-label={t[verdict]} title={t[verdict]}>
      {SIGNS[verdict]}
    </span>
  );
}

/** A step's calculation, and the argument for it where it needs one. */
export function Worked({ step, isTitled }: { step: SolvedStep; isTitled?: boolean }) {
  return (
    <>
      <Tex display>{isTitled ? `${step.latex} = ${step.working.latex}` : step.working.latex}</Tex>
      {step.explanation && <p>{step.explanation}</p>}
    </>
  );
}

function HintList({
  problem,
  prompt,
  count,
  solved,
}: {
  problem: Problem;
  prompt: Prompt;
  count: number;
  solved?: SolvedStep;
}) {
  const { ask, language } = useHost();
  const { result, error } = useResult(
    async () => solved?.hints ?? ask('hints', problem, prompt, { language }),
    [problem, solved],
  );
  if (error) return <p class="field-error">{error.message}</p>;
  return (
    <ol class="step-hints">
      {result?.slice(0, count).map((hint, at) => (
        <li>{at === 2 && solved ? <Worked step={solved} /> : hint}</li>
      ))}
    </ol>
  );
}

interface StepProps {
  problem: Problem;
  prompt: Prompt;
  solved?: SolvedStep;
  answer: string;
  mark?: Mark;
  /** How many hints are open, and how many may be. */
  hints: number;
  mostHints: number;
  showsSolution: boolean;
  /** Whether it last had the focus. */
  isCurrent: boolean;
  onAnswer: (answer: string) => void;
  onHints: (count: number) => void;
  onFocus: () => void;
}

export function Step({
  problem,
  prompt,
  solved,
  answer,
  mark,
  hints,
  mostHints,
  showsSolution,
  isCurrent,
  onAnswer,
  onHints,
  onFocus,
}: StepProps) {
  const { t } = useHost();
  const id = useId();
  const box = useRef<HTMLInputElement>(null);
  // "Correct" needs no more words, unless it says how the answer was rounded.
  const hasMessage = mark && (mark.verdict !== 'correct' || mark.cause || prompt.input === 'formula');
  const control = {
    value: answer,
    'aria-label': prompt.title,
    'aria-invalid': mark?.score === 0,
    'aria-describedby': mark && `${id}-mark`,
    onFocus: (event: Event) => (event.currentTarget as Element).scrollIntoView({ block: 'nearest' }),
    onInput: (event: Event) => onAnswer((event.currentTarget as HTMLInputElement).value),
  };
  const hintName = hints >= mostHints ? t.hideHint : [t.hint, t.moreHint, t.lastHint][hints];
  const at = mark?.position;
  return (
    <div class={`step-row takes-${prompt.input} ${mark ? `is-${mark.verdict}` : ''}`} onFocusIn={onFocus}>
      <div class="step-title" aria-hidden="true">
        <Tex>{`${prompt.latex} =`}</Tex>
      </div>
      {prompt.choices ? (
        <select {...control}>
          <option value="" />
          {prompt.choices.map((choice) => (
            <option value={String(choice)}>{String(choice)}</option>
          ))}
          <option value={prompt.tie}>{t.tie}</option>
          <option value={prompt.none}>{t.none}</option>
        </select>
      ) : (
        <input
          {...control}
          ref={box}
          maxLength={1000}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterKeyHint="next"
        />
      )}
      <span class="step-verdict">{mark && <VerdictSign verdict={mark.verdict} />}</span>
      {mostHints > 0 && (
        <button
          type="button"
          class="quiet no-print"
          aria-label={`${hintName}: ${prompt.title}`}
          onClick={() => onHints(hints >= mostHints ? 0 : hints + 1)}
        >
          {hintName}
        </button>
      )}
      {!prompt.choices && <Reading problem={problem} prompt={prompt} typed={answer} />}
      {isCurrent && !prompt.choices && (
        <MathKeys
          label={t.keys}
          box={box}
          keys={prompt.input === 'formula' ? formulaKeys(prompt.notation) : NUMBER_KEYS}
        />
      )}
      <div class="step-notes" aria-live="polite">
        {mark && (
          <p id={`${id}-mark`} class={hasMessage ? 'step-message' : 'visually-hidden'}>
            {at !== undefined && (
              <code>
                {answer.slice(Math.max(0, at - 20), at)}
                <mark>{answer[at] ?? ' '}</mark>
                {answer.slice(at + 1, at + 20)}
              </code>
            )}{' '}
            {mark.message}
          </p>
        )}
        {hints > 0 && <HintList problem={problem} prompt={prompt} solved={solved} count={Math.min(hints, mostHints)} />}
      </div>
      {showsSolution && solved && hints < 3 && (
        <div class="step-solution">
          <Worked step={solved} />
        </div>
      )}
    </div>
  );
}
