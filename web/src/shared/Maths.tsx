import { signal } from '@preact/signals';
import type { Quantity } from 'bayeskit';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Segmented } from './controls';
import { decimal } from './format';
import { strings } from './language';
import { preference } from './preference';

const t = strings({
  numbers: ['Show numbers as', '数字形式'],
  fractions: ['Fractions', '分数'],
  decimals: ['Decimals', '小数'],
});

/** A longer fraction tells a reader less than its decimal does. */
const MAX_FRACTION_LENGTH = 21;
const MAX_MEASURED_LENGTH = 9;

export const numberStyle = preference('numbers', ['fractions', 'decimals'], 'fractions');

export function NumberStyleSwitch() {
  return (
    <Segmented
      label={t.numbers}
      value={numberStyle.value}
      options={{ fractions: t.fractions, decimals: t.decimals }}
      onChange={(style) => (numberStyle.value = style)}
    />
  );
}

/** Reads as "4/45" to a screen reader and on the clipboard. */
export function Fraction({ over, under }: { over: ComponentChildren; under: ComponentChildren }) {
  return (
    <span class="fraction">
      <span>{over}</span>
      <span class="visually-hidden">/</span>
      <span>{under}</span>
    </span>
  );
}

/** `log` rescues a value too small or too large for a double. */
export function Decimal({ value, log, digits = 4 }: { value: number; log?: number; digits?: number }) {
  const beyondDouble = (Math.abs(value) < 1e-300 || value === Infinity) && log !== undefined && Number.isFinite(log);
  const shift = beyondDouble ? Math.floor(log / Math.LN10) : 0;
  const [significand, exponent] = decimal(beyondDouble ? 10 ** (log / Math.LN10 - shift) : value, digits).split('e');
  const power = shift + Number(exponent ?? 0);
  return (
    <span class="number">
      {significand}
      {power !== 0 && (
        <>
          {'\u2009×\u200910'}
          <span class="visually-hidden">^</span>
          <sup>{String(power).replace('-', '−')}</sup>
        </>
      )}
    </span>
  );
}

/** A fraction from measurements has no counts to be recognised by, so it gives way to its decimal sooner. */
export const isShort = ({ exact }: Quantity): boolean => (exact ?? '').length <= MAX_MEASURED_LENGTH;

/** Whether `Num` shows this quantity as a fraction or a whole number. */
export function showsExactly({ exact }: Quantity): boolean {
  return numberStyle.value === 'fractions' && exact !== null && exact.length <= MAX_FRACTION_LENGTH;
}

/** A quantity as a fraction or a decimal, as the visitor prefers. Put it inside an element of class `maths`. */
export function Num({ of, digits }: { of: Quantity & { log?: number }; digits?: number }) {
  if (!showsExactly(of)) return <Decimal value={of.value} log={of.log} digits={digits} />;
  const [over, under] = of.exact!.replace('-', '−').split('/');
  return under ? <Fraction over={over} under={under} /> : <span class="number">{over}</span>;
}

const katex = signal<typeof import('katex').default | null>(null);
let requested = false;

/** A formula. It is for LaTeX from the site or from bayeskit: a visitor's own text goes beside it, as text. */
export function Tex({ children, display = false }: { children: string; display?: boolean }) {
  const element = useRef<HTMLSpanElement>(null);
  const typesetter = katex.value;
  useLayoutEffect(() => {
    if (!requested) void import('katex').then((module) => (katex.value = module.default));
    requested = true;
    const host = element.current!;
    typesetter?.render(children, host, { displayMode: display, throwOnError: false, strict: false });
    if (!display) return;
    // A formula wider than its place scrolls, which the keyboard must be able to do too.
    const allowScrolling = () =>
      host.scrollWidth > host.clientWidth ? host.setAttribute('tabindex', '0') : host.removeAttribute('tabindex');
    // Its parts change size when their fonts arrive.
    const observer = new ResizeObserver(allowScrolling);
    for (const part of [host, ...host.querySelectorAll('.katex-html > *')]) observer.observe(part);
    return () => observer.disconnect();
  }, [children, display, typesetter]);
  return <span ref={element} class={display ? 'tex display' : 'tex'} />;
}
