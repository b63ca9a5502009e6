// What the plots and panels share.
import type { Intervals, Quantity } from 'bayeskit';
import { Decimal, Num, isShort, numberStyle, showsExactly } from '../shared/Maths';
import { Select } from '../shared/controls';
import { colours, names } from './names';
import { MOST_PARAMETERS, type Study, entryOf } from './study';
import { setTabs, tabs } from './work';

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

/** Significant digits that reach a hundredth of the uncertainty, so that 1013.4 ± 0.2 does not read 1013. */
export function digitsFor(size: number, uncertainty: number): number {
  const digits = Math.ceil(Math.log10(Math.abs(size) / uncertainty)) + 2;
  return Number.isFinite(digits) ? Math.min(14, Math.max(4, digits)) : 4;
}

export const digitsWithin = ({ lower, upper }: Intervals[string]): number =>
  digitsFor(Math.max(Math.abs(lower), Math.abs(upper)), upper - lower);

/** For every estimate of a parameter, from the narrowest of its intervals. */
export function digitsOf({ confidenceInterval, waldInterval, credibleInterval }: Study['estimate'], parameter: string) {
  const intervals = [confidenceInterval, waldInterval, credibleInterval].flatMap(
    (all) => entryOf(all, parameter) ?? [],
  );
  return Math.max(4, ...intervals.map(digitsWithin));
}

/** A fraction or a closed form with its decimal beside it, or the decimal alone where their numbers are long. */
export function Figure({ of, digits = 4 }: { of: Quantity | null | undefined; digits?: number }) {
  if (!of) return <span class="muted">—</span>;
  if (!isShort(of)) of = { ...of, exact: null };
  const isRound = Number(of.value.toPrecision(digits)) === of.value;
  return (
    <span class="maths figure">
      {of.closedForm && !/\d{4}/.test(of.closedForm) && numberStyle.value === 'fractions' && (
        <span class="closed-form">{of.closedForm.replaceAll('-', '−')} ≈ </span>
      )}
      <Num of={of} digits={digits} />
      {showsExactly(of) && of.exact!.includes('/') && (
        <span class="as-decimal">
          {isRound ? ' = ' : ' ≈ '}
          <Decimal {...of} digits={digits} />
        </span>
      )}
    </span>
  );
}

/** The parameter that a plot is about, and a control for it where there is a choice. */
export function parameterChoice({ estimate, symbol }: Study, key: 'curveOf' | 'growthOf' | 'biasOf', initial = 0) {
  const offered = estimate.parameters.slice(0, MOST_PARAMETERS);
  const chosen = tabs()[key];
  const parameter = offered.includes(chosen) ? chosen : (offered.at(initial) ?? '');
  const options = Object.fromEntries(offered.map((name) => [name, symbol(name)]));
  const control = offered.length > 1 && (
    <Select label={names.parameter} value={parameter} options={options} onChange={(name) => setTabs({ [key]: name })} />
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
