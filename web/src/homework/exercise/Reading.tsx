import type { Problem, Prompt } from 'bayeskit';
import { Tex } from '../../shared/Maths';
import { useHost, useResult } from './host';

/** A decimal, a percentage or a fraction of whole numbers can be read in only one way. */
const PLAIN = /^\s*[-−]?[\d.]*(%|\s*\/\s*\d*)?\s*$/;

/** An answer typeset as the checker reads it. While it cannot be read, the last reading stays, dimmed. */
export function Reading({ problem, prompt, typed }: { problem: Problem; prompt: Prompt; typed: string }) {
  const { ask, t } = useHost();
  const isPlain = PLAIN.test(typed);
  const { result: latex, error } = useResult(async () => {
    if (isPlain) return undefined;
    if (prompt.input !== 'formula') return (await ask('readAnswer', typed)).latex;
    const [mark] = await ask('check', problem, [{ ...prompt, answer: typed }]);
    if (!mark.latex) throw new Error(mark.message);
    return mark.latex;
  }, [typed, prompt]);
  if (isPlain || !latex) return null;
  return (
    <p class={error ? 'step-reading outdated no-print' : 'step-reading no-print'} aria-hidden={!!error}>
      <span class="hint">{t.readAs}</span> <Tex>{`\\displaystyle ${latex}`}</Tex>
    </p>
  );
}
