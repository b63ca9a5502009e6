import type { Explanation } from 'bayeskit';
import { Callout, Notes } from '../shared/controls';
import { strings } from '../shared/language';
import { eventOf } from './names';
import { reworded } from './wording';
import { setConventions, work } from './work';

const t = strings({
  zero: [
    (event: string, label: string) =>
      `No row of class ${label} has ${event}. That one zero wipes out all its other factors.`,
    (event: string, label: string) => `类别“${label}”中没有 ${event} 的样本，这一个零抹掉了该类别的其他所有似然。`,
  ],
  smooth: ['Use Laplace smoothing', '使用拉普拉斯平滑'],
});

/** Points out a zero count, with its cure, and whatever was left out of the query. */
export function Advice({ explanation: { classes, notes } }: { explanation: Explanation }) {
  const zero = classes
    .flatMap(({ label, factors }) => factors.map((factor) => ({ label, ...factor })))
    .find(({ log, count }) => log === -Infinity && count === 0);
  const canSmooth = zero && work.state.value.model === null;
  return (
    <>
      {canSmooth && (
        <Callout
          tone="warn"
          action={<button onClick={() => setConventions({ smoothing: 'alpha', strength: '1' })}>{t.smooth}</button>}
        >
          {t.zero(eventOf(zero, true), String(zero.label))}
        </Callout>
      )}
      <Notes notes={notes.filter(({ code }) => code !== 'tie' && !(canSmooth && /zero/.test(code))).map(reworded)} />
    </>
  );
}
