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

const CLASSES_SHOWN = 8;

/** `index` is the position in the model's classes, which picks the colour. */
export type ShownClass = ClassWorking & { index: number };

/** Every class, or the highest scoring where there are too many to read. They keep the model's order. */
export function shownClasses({ classes }: Explanation): ShownClass[] {
  return classes
    .map((working, index) => ({ ...working, index }))
    .sort((a, b) => b.score.log - a.score.log || 0)
    .slice(0, CLASSES_SHOWN)
    .sort((a, b) => a.index - b.index);
}

export function ClassName({ of }: { of: Pick<ShownClass, 'label' | 'index'> }) {
  return (
    <span class="class-name">
      <Swatch index={of.index} />
      {String(of.label)}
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
