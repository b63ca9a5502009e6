// The numbers of the working, typeset.
import type { Counted, Factor, Quantity } from 'bayeskit';
import type { ComponentChildren } from 'preact';
import { Decimal, Fraction, Num, numberStyle } from '../shared/Maths';
import { decimal } from '../shared/format';
import { symbolOf } from './names';

/** On one line, for use inside a fraction. */
const inline = ({ value, exact }: Quantity) =>
  exact?.includes('/') && String(value).length > 8 && exact.length < 8 ? exact : decimal(value);

/** A joint factor's smoothing is a share of the rows, which makes its fraction too long to tell a reader anything. */
export const legible = <T extends Quantity>(figure: T, family = (figure as Partial<Factor>).family): T =>
  family === 'joint' ? { ...figure, exact: null } : figure;

/** A count over its total, with smoothing spelt out, and then the result where that says something new. */
export function CountedFigure({ of }: { of: Counted & Partial<Factor> }) {
  if (of.family === 'joint') return <Num of={legible(of)} />;
  const { count, total, pseudoCount, levels } = of;
  if (count === undefined || (!total && !pseudoCount?.value)) return <Num of={of} />;
  const [over, under] = [decimal(count), decimal(total ?? 0)];
  if (!pseudoCount?.value) {
    const isReduced = numberStyle.value === 'fractions' && of.exact === `${over}/${under}`;
    return isReduced ? <Num of={of} /> : <Derived from={<Fraction over={over} under={under} />} to={of} />;
  }
  const added = inline(pseudoCount);
  const addedInAll = pseudoCount.value === 1 ? levels : `${levels}·${added}`;
  return <Derived from={<Fraction over={`${over} + ${added}`} under={`${under} + ${addedInAll}`} />} to={of} />;
}

function Derived({ from, to }: { from: ComponentChildren; to: Quantity }) {
  return (
    <>
      <span class="derivation">{from} =</span> <Num of={to} />
    </>
  );
}

/** A factor as it enters the product. A repeated word, or a calibrated column, keeps its power in sight. */
export function FactorFigure({ of }: { of: Partial<Factor> & Quantity }) {
  const power = (of.power ?? 1) * (of.weight ?? 1);
  if (power === 1) return <Num of={legible(of)} />;
  return (
    <span class="power">
      <span class="bracketed">
        <Num of={of.base ?? legible(of)} />
      </span>
      <span class="visually-hidden">^</span>
      <sup>{decimal(power)}</sup>
    </span>
  );
}

export function Parameters({ of }: { of: Record<string, Quantity> }) {
  return (
    <span class="parameters">
      {Object.entries(of).map(([name, { value }]) => (
        <span>
          <var>{symbolOf(name)}</var> = <Decimal value={value} />{' '}
        </span>
      ))}
    </span>
  );
}
