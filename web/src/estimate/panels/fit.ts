// The data and the fitted distributions on one axis. bayeskit gives the distributions; the data are only put in bars.
import type { Label, ParameterValues } from 'bayeskit';
import { ask } from '../../shared/bayes';
import { described } from '../../shared/families';
import { MODELS } from '../form/catalogue';
import { drawnAt } from '../form/form';
import { extent, histogram } from '../parts';
import { MOST_PARAMETERS, type Study, isRaw, pointOf } from '../study';

const CURVE_POINTS = 240;
const MOST_TICKS = 200;
/** Fewer values say more as dots alone. */
const FEWEST_FOR_BARS = 10;

export interface Fit {
  /** Where the fitted distributions were evaluated. */
  at: Label[];
  fitted: { name: 'mle' | 'map'; heights: number[] }[];
  /** For outcomes that can be listed: the data's share at each of `at`. */
  shares?: number[];
  /** For others. */
  bars?: ReturnType<typeof histogram>;
  ticks?: number[];
}

async function numbersIn(items: ArrayLike<Label>): Promise<number[]> {
  const numbers = Array.from(items, Number);
  for (const [at, number] of numbers.entries()) {
    if (Number.isNaN(number)) numbers[at] = (await ask('readAnswer', String(items[at]))).value;
  }
  return numbers;
}

/** A summary hides its values, unless it counts successes and failures. */
async function observed({ data }: Study): Promise<{ values: ArrayLike<Label>; weights?: number[] }> {
  if (isRaw(data)) return { values: data };
  const counts = 'counts' in data ? data.counts : 'successes' in data ? { 0: data.failures!, 1: data.successes! } : {};
  return { values: Object.keys(counts), weights: await numbersIn(Object.values(counts)) };
}

/** With all belief on one point, the predictive distribution is the family at that point. */
async function heightsAt(
  { form, family, estimate }: Study,
  point: ParameterValues,
  predictAt: Label[],
): Promise<number[]> {
  if (MODELS[form.model].isPerLabel) return predictAt.map((level) => Number(point[level as string]));
  const values = [estimate.parameters.length === 1 ? point[estimate.parameters[0]] : point];
  const { predictive } = await ask('estimate', [], { ...family, prior: { family: 'hypotheses', values }, predictAt });
  return predictive!.at.map(({ probability }) => probability.value);
}

const wholeNumbers = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, step) => from + step);

function sharesAt(at: Label[], values: ArrayLike<Label>, weights: number[] | undefined, total: number): number[] {
  const counts = new Map<string, number>();
  for (let i = 0; i < values.length; i++)
    counts.set(String(values[i]), (counts.get(String(values[i])) ?? 0) + (weights?.[i] ?? 1));
  return at.map((value) => (counts.get(String(value)) ?? 0) / (total || 1));
}

export async function fitOf(study: Study): Promise<Fit | null> {
  const { estimate, family, form } = study;
  const points = (['mle', 'map'] as const).flatMap((name) => {
    const point = pointOf(estimate, estimate[name]);
    return point ? [{ name, point }] : [];
  });
  if (points.length === 0) return null;
  const { values, weights } = await observed(study);
  const along = async (at: Label[]) => ({
    at,
    fitted: await Promise.all(
      points.map(async ({ name, point }) => ({ name, heights: await heightsAt(study, point, at) })),
    ),
  });
  const listed = async (at: Label[], seen = values): Promise<Fit> => ({
    ...(await along(at)),
    shares: seen.length > 0 ? sharesAt(at, seen, weights, estimate.n.value) : undefined,
  });

  if ('probabilities' in family) return listed(Object.keys(family.probabilities));
  if (MODELS[form.model].isPerLabel) return listed(estimate.parameters.slice(0, MOST_PARAMETERS));
  if ('success' in family && family.success !== undefined)
    return listed([...new Set([...Array.from(values), family.success])]);

  const numbers = await numbersIn(values);
  const isWhole = MODELS[form.model].outcomes === 'whole';
  const { lower = 0, upper = Infinity } = described(family.family) ?? {};
  if (isWhole && Number.isFinite(upper - lower)) return listed(wholeNumbers(lower, upper), numbers);
  const typical = await ask('sample', { ...drawnAt(family, points[0].point), n: 60 });
  const support = 'support' in family ? family.support!.filter((end) => typeof end === 'number') : [];
  const [from, to] = extent([...extent(numbers), ...extent(typical), ...support]);
  if (isWhole && to - from < MOST_PARAMETERS) return listed(wholeNumbers(from, to), numbers);
  // Only a curve that takes any number can be drawn past the values on both sides.
  const margin = lower === -Infinity ? (to - from) / 8 : 0;
  const start = 'knownMin' in family ? from : from - margin;
  const at = Array.from(
    { length: CURVE_POINTS + 1 },
    (_, step) => start + ((to + margin - start) * step) / CURVE_POINTS,
  );
  const span = extent(numbers);
  const bins = Math.min(40, Math.ceil(Math.sqrt(estimate.n.value)) + 1);
  return {
    ...(await along(isWhole ? [...new Set(at.map(Math.round))] : at)),
    bars: span[0] < span[1] && estimate.n.value >= FEWEST_FOR_BARS ? histogram(numbers, span, bins, weights) : [],
    ticks: numbers.length <= MOST_TICKS ? numbers : [],
  };
}
