// A class's distribution of one feature, as an exam question writes it: N(0, 1), Exp(3), or 2x on (0, 1).
import type { GivenProblem, Range, TypedDensity } from 'bayeskit';
import families from 'virtual:families';
import { hasVariance } from '../../shared/families';
import { symbols } from '../../shared/symbols';
import { endOf } from './letters';

export type Given = NonNullable<GivenProblem['likelihoods']>[string][string];

/** The families that the editor's hint lists, with the order of their parameters. */
const NOTATIONS = (['gaussian', 'uniform', 'exponential', 'poisson'] as const).map((family) => ({
  family,
  name: families[family].notation!,
  parameters: families[family].parameters.map(({ name }) => name),
}));

const symbolOf = symbols();

/** A formula in x, which `exp` and `max` are not, or any formula with the interval that it holds on. */
function readDensity(text: string): Given | undefined {
  const [, density, lower, upper] =
    /^(.+?)\s*(?:\son|[,，]?\s*x\s*∈)\s*[([（]([^,，]*)[,，](.*)[)\]）]$/.exec(text) ?? [];
  if (density) return { density, support: [endOf(lower), endOf(upper)] };
  return text.replace(/exp|max/gi, '').includes('x') ? { density: text } : undefined;
}

/** Anything that is in no such notation is left for bayeskit to read as a number. */
export function readGiven(text: string): Given {
  const [, name = '', inside = ''] = /^(\w+)\s*[(（](.*)[)）]$/.exec(text) ?? [];
  const numbers = inside.split(/[,，]/).map((number) => number.trim());
  const found = NOTATIONS.find(
    (each) => each.name.toLowerCase() === name.toLowerCase() && each.parameters.length === numbers.length,
  );
  if (!found) return readDensity(text) ?? text;
  // N(2, 2²) shows its standard deviation.
  const deviation = hasVariance(found.family) && /^([\p{L}\p{N}._]+?|\(([^()]*)\))\s*(²|\^2)$/u.exec(numbers[1]);
  if (deviation) return { family: found.family, mean: numbers[0], standardDeviation: deviation.at(2) ?? deviation[1] };
  return {
    family: found.family,
    ...Object.fromEntries(found.parameters.map((parameter, at) => [parameter, numbers[at]])),
  };
}

interface Piece {
  is: string;
  on?: (string | number | null)[];
}

/** A table may have a value called "density", but its probability has no support and no letter. */
const isTyped = (given: Exclude<Given, string | number>): given is TypedDensity =>
  Object.entries(given).some(
    ([key, value]) =>
      Array.isArray(value) || (['density', 'cdf'].includes(key) && typeof value === 'string' && /\p{L}/u.test(value)),
  );

function typedText(given: TypedDensity): string {
  const [name, formula] = 'cdf' in given ? ['F', given.cdf] : ['f', given.density];
  const within = (is: string | number, on?: Range) => (on ? `${is} (${on[0] ?? '−∞'} ≤ x ≤ ${on[1] ?? '∞'})` : `${is}`);
  const pieces =
    typeof formula === 'object' ? formula.map(({ is, on }) => within(is, on)) : [within(formula, given.support)];
  const constants = Object.entries(given.constants ?? {}).map(([letter, value]) => `${letter} = ${value}`);
  return `${name}(x) = ${[...pieces, ...constants].join('; ')}`;
}

/** Cells to show, by value. A density has one, under the empty value, which names its parameters to leave no doubt. */
export function givenText(given: Given | undefined): Map<string, string> {
  if (typeof given !== 'object') return new Map(given === undefined ? [] : [['', String(given)]]);
  const { density, cdf, support } = given as { density?: unknown; cdf?: unknown; support?: unknown[] };
  if (density ?? cdf) {
    const pieces = (
      Array.isArray(density ?? cdf) ? (density ?? cdf) : [{ is: density ?? cdf, on: support }]
    ) as Piece[];
    const where = (on: Piece['on']) => (on ? `, x ∈ (${on[0] ?? '−∞'}, ${on[1] ?? '∞'})` : '');
    return new Map([['', pieces.map(({ is, on }) => `${density ? 'f' : 'F'}(x) = ${is}${where(on)}`).join('; ')]]);
  }
  if (isTyped(given)) return new Map([['', typedText(given)]]);
  const { family, ...parameters } = given as Record<string, string | number | undefined>;
  if (!/^[a-z]+$/.test(String(family ?? '')))
    return new Map(Object.entries(given).map(([value, share]) => [value, String(share)]));
  const listed = Object.entries(parameters).map(([name, value]) => `${symbolOf(name)} = ${value}`);
  return new Map([['', `${NOTATIONS.find((each) => each.family === family)?.name ?? family}(${listed.join(', ')})`]]);
}
