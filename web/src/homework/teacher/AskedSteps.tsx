import type { AskedSteps as Asked, Prompt } from 'bayeskit';
import { useEffect } from 'preact/hooks';
import { Tick } from '../../shared/Entry';
import { strings } from '../../shared/language';

const t = strings({
  asked: ['Steps to answer, and the marks for each', '需要作答的步骤及每步分值'],
  marks: [(name: string) => `Marks for each: ${name}`, (name: string) => `每步分值：${name}`],
});

const MOST_MARKS = 1000;

interface AskedStepsProps {
  /** All of the solution, with the supplements that are asked for only by name. */
  prompts: readonly Prompt[];
  asked: readonly Asked[] | null;
  onChange: (asked: readonly Asked[] | null) => void;
}

/** Which kinds of step a question asks for, and what each step is worth. */
export function AskedSteps({ prompts, asked, onChange }: AskedStepsProps) {
  const kinds = new Map(prompts.map(({ step, name }) => [step, name]));
  const usual: Asked[] = [...kinds.keys()]
    .filter((kind) => prompts.some(({ step, supplement }) => step === kind && !supplement))
    .map((step) => ({ step }));
  const chosen = asked ?? usual;
  /** In the working's order, and `null` where that is the usual, so that the same choice is the same question. */
  function choose(of: (step: Asked['step']) => readonly Asked[]) {
    const next = [...kinds.keys()].flatMap(of);
    onChange(next.length === 0 || JSON.stringify(next) === JSON.stringify(usual) ? null : next);
  }
  const own = (step: string) => chosen.filter((each) => each.step === step);
  // An edit may take away a kind of step that was asked for.
  useEffect(() => {
    if (asked?.some(({ step }) => !kinds.has(step))) choose(own);
  }, [prompts]);

  function tick(kind: string, isAsked: boolean) {
    if (!isAsked && chosen.every(({ step }) => step === kind)) return onChange(asked);
    choose((step) => (step !== kind ? own(step) : isAsked ? [{ step }] : []));
  }
  function weigh(kind: string, box: HTMLInputElement) {
    const marks = box.valueAsNumber;
    if (!(marks >= 0 && marks <= MOST_MARKS)) return;
    const weighed = (steps: Asked) => ({ ...steps, marks: marks === 1 ? undefined : marks });
    choose((step) => (step === kind ? own(step).map(weighed) : own(step)));
  }
  return (
    <fieldset class="editor-part">
      <legend>{t.asked}</legend>
      {[...kinds].map(([kind, name]) => (
        <div key={kind} class="asked-kind">
          <Tick checked={own(kind).length > 0} onChange={(isAsked) => tick(kind, isAsked)}>
            {name} <span class="hint">× {prompts.filter(({ step }) => step === kind).length}</span>
          </Tick>
          {own(kind).length > 0 && (
            <input
              type="number"
              min={0}
              max={MOST_MARKS}
              step="any"
              aria-label={t.marks(name)}
              defaultValue={own(kind)[0].marks ?? 1}
              onInput={(event) => weigh(kind, event.currentTarget)}
              onBlur={(event) => (event.currentTarget.valueAsNumber = own(kind)[0].marks ?? 1)}
            />
          )}
        </div>
      ))}
    </fieldset>
  );
}
