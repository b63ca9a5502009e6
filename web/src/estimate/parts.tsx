// What the plots and panels share.
import type { Quantity } from 'bayeskit';
import { useState } from 'preact/hooks';
import { Decimal, Num, showsExactly } from '../shared/Maths';
import { Select } from '../shared/controls';
import { colours, names } from './names';
import { MOST_PARAMETERS, type Study } from './study';

export function Dot({ of }: { of: keyof typeof colours }) {
  return <span class="swatch" style={{ background: colours[of] }} />;
}

/** A legend. Each series has its usual name unless `called` gives another. */
export function Key({ of, called = {} }: { of: readonly (keyof typeof colours)[]; called?: Record<string, string> }) {
  return (
    <div class="row legend">
      {of.map((series) => (
        <span>
          <Dot of={series} />
          {called[series] ?? names[series as keyof typeof names]}
        </span>
      ))}
    </div>
  );
}

/** Three of these must fit side by side on a phone. */
const LONGEST_FRACTION = 13;

/** A fraction with its decimal beside it. */
export function Figure({ of }: { of: Quantity | null | undefined }) {
  if (!of) return <span class="muted">—</span>;
  if (of.exact && of.exact.length > LONGEST_FRACTION) of = { ...of, exact: null };
  const isShort = Number(of.value.toPrecision(4)) === of.value;
  return (
    <span class="maths figure">
      <Num of={of} />
      {showsExactly(of) && of.exact!.includes('/') && (
        <span class="as-decimal">
          {isShort ? ' = ' : ' ≈ '}
          <Decimal {...of} />
        </span>
      )}
    </span>
  );
}

/** The parameter that a plot is about, and a control for it where there is a choice. */
export function useParameter({ estimate, symbol }: Study, initial = 0) {
  const offered = estimate.parameters.slice(0, MOST_PARAMETERS);
  const [chosen, choose] = useState('');
  const parameter = offered.includes(chosen) ? chosen : (offered.at(initial) ?? '');
  const options = Object.fromEntries(offered.map((name) => [name, symbol(name)]));
  const control = offered.length > 1 && (
    <Select label={names.parameter} value={parameter} options={options} onChange={choose} />
  );
  return [parameter, control] as const;
}

export function extent(values: Iterable<number>): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  for (const value of values) {
    if (Number.isFinite(value)) [least, most] = [Math.min(least, value), Math.max(most, value)];
  }
  return [least, most];
}

/** Bars of equal width whose areas are shares of all the values. Values beyond the ends are in no bar. */
export function histogram(values: ArrayLike<number>, [from, to]: [number, number], bins: number, weights?: number[]) {
  const width = (to - from) / bins;
  const bars = Array.from({ length: bins }, (_, at) => ({ x1: from + at * width, x2: from + (at + 1) * width, y: 0 }));
  const total = weights?.reduce((sum, weight) => sum + weight, 0) ?? values.length;
  for (let i = 0; i < values.length; i++) {
    const bar = bars[values[i] === to ? bins - 1 : Math.floor((values[i] - from) / width + 1e-9)];
    if (bar) bar.y += (weights?.[i] ?? 1) / total / width;
  }
  return bars;
}
