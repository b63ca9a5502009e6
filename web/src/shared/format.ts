// Numbers as text. English and Chinese write them alike.

const cached = new Map<number, Intl.NumberFormat>();

/** To so many significant digits, keeping every digit before the point. Very small and large numbers get an exponent. */
export function decimal(value: number, digits = 4): string {
  const size = Math.abs(value);
  if (size === Infinity) return value < 0 ? '−∞' : '∞';
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) return value.toExponential(digits - 1).replace(/^-/, '−');
  if (!cached.has(digits)) {
    cached.set(digits, new Intl.NumberFormat('en', { maximumSignificantDigits: digits, useGrouping: false }));
  }
  const text = size >= 10 ** digits ? value.toFixed(0) : cached.get(digits)!.format(value || 0);
  return text.replace('-', '−');
}

/** Never shows doubt as certainty: only 0 is 0%, and only 1 is 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.001) return '<0.1%';
  if (share < 1 && share > 0.999) return '>99.9%';
  return `${Number((share * 100).toFixed(1))}%`;
}

const grouped = new Intl.NumberFormat('en');

export const count = (value: number): string => grouped.format(value);

/** How wide a text is, in letters. A Chinese character counts as two. */
export const lettersIn = (text: string): number => text.replace(/[\u2e80-\uffff]/g, '..').length;

/** An axis's tick is a round number, so it keeps every digit that it has. */
export const tickText = (value: number): string => String(Number(value.toPrecision(13))).replaceAll('-', '−');

/** The colour of the nth class or curve. After the theme's eight, each turns by the golden angle, so none repeats. */
export const seriesColour = (index: number): string =>
  index < 8 ? `var(--series-${index})` : `oklch(${[0.74, 0.5, 0.64][index % 3]} 0.15 ${(index * 137.5) % 360})`;
