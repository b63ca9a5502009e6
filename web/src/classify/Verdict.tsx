import type { ClassWorking, Explanation } from 'bayeskit';
import { Swatch } from '../shared/Plot';
import { percent, seriesColour } from '../shared/format';
import { strings } from '../shared/language';

const t = strings({
  tie: ['A tie: ', '并列：'],
  or: [', ', '、'],
  none: ['No class is possible', '没有可能的类别'],
  posteriors: ['Posterior probabilities', '后验概率'],
});

const MOST_UNRANKED = 4;
export const CLASSES_SHOWN = 8;

/** `index` is the position in the model's classes, which picks the colour. */
export type ShownClass = ClassWorking & { index: number };

/** A few classes keep the model's order, so that nothing moves under a slider. Of many, the highest scoring, best first. */
export function shownClasses({ classes }: Explanation): ShownClass[] {
  const all = classes.map((working, index) => ({ ...working, index }));
  return all.length <= MOST_UNRANKED ? all : all.sort((a, b) => b.score.log - a.score.log || 0).slice(0, CLASSES_SHOWN);
}

export function ClassName({ of }: { of: Pick<ShownClass, 'label' | 'index'> }) {
  return (
    <span class="class-name">
      <Swatch index={of.index} />
      <span>{String(of.label)}</span>
    </span>
  );
}

export function Verdict({ explanation, target }: { explanation: Explanation; target: string | null }) {
  const { best } = explanation;
  return (
    <div class="stack tight verdict">
      <p class="answer" role="status">
        {best.length === 1 && target !== null && <span class="muted">{target} = </span>}
        {best.length > 1 && <span class="muted">{t.tie}</span>}
        <strong>{best.slice(0, CLASSES_SHOWN).join(t.or) || t.none}</strong>
        {best.length > CLASSES_SHOWN && '…'}
      </p>
      <ul class="bars" aria-label={t.posteriors}>
        {shownClasses(explanation).map(({ label, index, posterior }) => (
          <li key={index} class={best.includes(label) ? 'best' : undefined}>
            <span>{String(label)}</span>{' '}
            <span class="track">
              <span style={{ width: `${(posterior?.value ?? 0) * 100}%`, background: seriesColour(index) }} />
            </span>
            <span>{posterior ? percent(posterior.value) : '–'}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
