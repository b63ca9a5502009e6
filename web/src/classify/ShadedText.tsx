import type { Evidence } from 'bayeskit';
import { Swatch } from '../shared/Plot';
import { decimal, seriesColour } from '../shared/format';
import { strings } from '../shared/language';
import type { Summary } from './engine/analysis';
import type { Query } from './engine/setup';
import { type Piece, shareOut } from './words';

const t = strings({
  favours: [(label: string) => `favours ${label}`, (label: string) => `支持 ${label}`],
  about: ['Stronger colour is stronger evidence. A plain word has none.', '颜色越深，证据越强；无底色的词不提供证据。'],
});

/** Log-odds below this never get the full colour, so that weak evidence looks weak. */
const STRONG = 1.5;

/** The query's texts, with each word coloured by the class that it speaks for. */
export function ShadedText({ summary, query, evidence }: { summary: Summary; query: Query; evidence: Evidence[] }) {
  const texts = summary.columns
    .filter(({ name, family }) => family === 'text' && query[name]?.trim())
    .map((column) => shareOut(query[column.name], column, evidence).pieces);
  if (texts.length === 0 || evidence.length === 0) return null;
  const sides = [evidence[0].label, evidence[0].against];
  const strongest = texts.flat().reduce((most, { logOdds = 0 }) => {
    return Number.isFinite(logOdds) ? Math.max(most, Math.abs(logOdds)) : most;
  }, STRONG);

  function draw({ text, logOdds }: Piece) {
    if (!logOdds) return text;
    const side = sides[logOdds > 0 ? 0 : 1];
    const colour = seriesColour(summary.classes.indexOf(side));
    const strength = 6 + 40 * Math.min(1, Math.abs(logOdds) / strongest);
    return (
      <mark
        class={logOdds > 0 ? undefined : 'against'}
        title={`${t.favours(String(side))}: ${decimal(Math.abs(logOdds), 3)}`}
        style={{ background: `color-mix(in srgb, ${colour} ${strength}%, transparent)` }}
      >
        {text}
      </mark>
    );
  }

  return (
    <figure class="stack tight shaded">
      {texts.map((pieces) => (
        <p tabIndex={0}>{pieces.map(draw)}</p>
      ))}
      <figcaption class="row legend">
        {sides.map((side, at) => (
          <span class={at === 0 ? undefined : 'against'}>
            <Swatch index={summary.classes.indexOf(side)} />
            {t.favours(String(side))}
          </span>
        ))}
        <span class="hint">{t.about}</span>
      </figcaption>
    </figure>
  );
}
