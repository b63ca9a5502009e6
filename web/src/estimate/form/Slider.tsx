import { useRef } from 'preact/hooks';
import { Entry, type EntryProps } from '../../shared/Entry';
import type { Kind } from './catalogue';

const ROUND_FIGURES = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9];
const tidy = (value: number) => Number(value.toPrecision(10));
const steps = (count: number, at: (index: number) => number) =>
  Array.from({ length: count }, (_, index) => tidy(at(index)));

/** Round values around `anchor`, so that sliding keeps the fractions short. */
function stopsAround(anchor: number, kind: Kind): number[] {
  const power = Math.floor(Math.log10(Math.abs(anchor) || 1));
  if (kind === 'share') return steps(99, (index) => (index + 1) / 100);
  if (kind === 'real') {
    const step = 10 ** (power - 1) * (power === 0 ? 2 : 1);
    return steps(101, (index) => (Math.round(anchor / step) + index - 50) * step);
  }
  const decades = (first: number, count: number) =>
    steps(12 * count + 1, (index) => ROUND_FIGURES[index % 12] * 10 ** (first + Math.floor(index / 12)));
  if (kind === 'count')
    return [...steps(20, (index) => index), ...decades(1, Math.max(2, power)).filter((stop) => stop >= 20)];
  return decades(power - 1, 3);
}

/** A number to type or to slide. Typing moves the slider's range to the new number. */
export function Slider({ kind, ...entry }: EntryProps & { kind: Kind }) {
  const [over, under = '1'] = entry.value.split('/');
  const value = Number(over) / Number(under);
  const range = useRef({ slid: '', anchor: 1 }).current;
  if (entry.value !== range.slid && Number.isFinite(value)) range.anchor = value;
  const stops = stopsAround(range.anchor, kind);
  const nearest = stops.reduce(
    (best, stop, at) => (Math.abs(stop - value) < Math.abs(stops[best] - value) ? at : best),
    0,
  );
  return (
    <div class="slider">
      <Entry {...entry}>
        <input
          type="range"
          class="no-print"
          max={stops.length - 1}
          value={nearest}
          aria-label={entry.label}
          aria-valuetext={entry.value}
          onInput={(event) => entry.onInput((range.slid = String(stops[event.currentTarget.valueAsNumber])))}
        />
      </Entry>
    </div>
  );
}
