import type { Evidence } from 'bayeskit';
import { Swatch } from '../../shared/Plot';
import { decimal, seriesColour } from '../../shared/format';
import { useJob } from '../../shared/job';
import { strings } from '../../shared/language';
import type { Summary } from '../engine/analysis';
import { liveEngine } from '../engine/client';
import { eventOf } from '../names';
import { byWord, isWord } from '../words';
import { type PanelProps, Titled, classIndex } from './parts';

const t = strings({
  query: ['For this query', '对当前样本'],
  queryAbout: ['Each value’s log-odds, between the two leading classes.', '每个取值在前两名类别之间的对数几率。'],
  overall: ['Most telling overall', '总体上最有区分力的取值'],
  overallAbout: ['The values that most favour one class.', '最偏向某一类别的取值。'],
  prior: ['the prior', '先验'],
  favours: ['favours ', '支持 '],
});

const SHOWN = 14;

function nameOf({ column, level, absent }: Evidence, { columns }: Summary): string {
  if (column === null) return t.prior;
  if (typeof level === 'number' && Number(level.toPrecision(6)) !== level) return `${column} ≈ ${decimal(level)}`;
  return eventOf({ column, level, absent, family: columns.find(({ name }) => name === column)?.family ?? '' });
}

function Bars({ items, summary, twoSided }: { items: Evidence[]; summary: Summary; twoSided: boolean }) {
  const strongest = items.toSorted((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds) || 0).slice(0, SHOWN);
  const sizes = strongest.map(({ logOdds }) => Math.abs(logOdds));
  // An infinite bar, from a zero factor, runs to the edge and past every finite one.
  const scale = Math.max(1e-9, ...sizes.filter(Number.isFinite)) * (sizes.includes(Infinity) ? 1.3 : 1);
  const favoured = ({ logOdds, label, against }: Evidence) => (logOdds < 0 ? against : label);
  const named = twoSided ? [items[0].against, items[0].label] : [...new Set(strongest.map(favoured))];
  return (
    <>
      <div class={twoSided ? 'row legend spread' : 'row legend'}>
        {named.map((label) => (
          <span>
            <Swatch index={classIndex(summary, label)} />
            {t.favours}
            {String(label)}
          </span>
        ))}
      </div>
      <ul class={twoSided ? 'evidence two-sided' : 'evidence'}>
        {strongest.map((item, at) => {
          const bar = {
            width: `${Math.min(1, sizes[at] / scale) * (twoSided ? 50 : 100)}%`,
            [item.logOdds < 0 ? 'right' : 'left']: twoSided ? '50%' : '0',
            background: seriesColour(classIndex(summary, favoured(item))),
          };
          return (
            <li>
              <span>{nameOf(item, summary)}</span>
              <span class="track" role="img" aria-label={t.favours + String(favoured(item))}>
                <span style={bar} />
              </span>
              <span>
                {sizes[at] === Infinity ? '∞' : sizes[at] >= 1e4 ? sizes[at].toExponential(1) : sizes[at].toFixed(2)}
              </span>
            </li>
          );
        })}
      </ul>
    </>
  );
}

export function EvidencePanel({ setup, query, summary, evidence = [] }: PanelProps) {
  const texts = evidence.length > 0 ? summary.columns.filter(({ family }) => family === 'text') : [];
  const here = [
    ...evidence.filter(({ column }) => !texts.some(({ name }) => name === column)),
    ...texts.flatMap((column) => byWord(query[column.name] ?? '', column, evidence)),
  ];
  const overall = useJob(liveEngine, () => liveEngine.askOf(setup, 'mostTelling'), [setup]);
  const inWords = overall.result?.filter(
    ({ column, level }) =>
      isWord(String(level)) || !summary.columns.some(({ name, family }) => name === column && family === 'text'),
  );
  const telling = inWords?.length ? inWords : overall.result;
  return (
    <div class="columns">
      <Titled title={t.query} about={t.queryAbout}>
        {here.length > 0 && <Bars items={here} summary={summary} twoSided />}
      </Titled>
      {!!telling?.length && (
        <Titled title={t.overall} about={t.overallAbout}>
          <Bars items={telling} summary={summary} twoSided={false} />
        </Titled>
      )}
    </div>
  );
}
