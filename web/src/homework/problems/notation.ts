// A class's distribution of one feature, as an exam question writes it: N(0, 1), Exp(3), or U(0, 2).
import type { GivenProblem } from 'bayeskit';
import { symbols } from '../../shared/symbols';

export type Given = NonNullable<GivenProblem['likelihoods']>[string][string];

const NOTATIONS = [
  { name: 'N', family: 'gaussian', parameters: ['mean', 'variance'] },
  { name: 'U', family: 'uniform', parameters: ['min', 'max'] },
  { name: 'Exp', family: 'exponential', parameters: ['rate'] },
  { name: 'Poisson', family: 'poisson', parameters: ['rate'] },
];

const symbolOf = symbols();

/** Anything that is in no such notation is left for bayeskit to read as a number. */
export function readGiven(text: string): Given {
  const [, name = '', inside = ''] = /^(\w+)\s*[(（](.*)[)）]$/.exec(text) ?? [];
  const numbers = inside.split(/[,，]/).map((number) => number.trim());
  const found = NOTATIONS.find(
    (each) => each.name.toLowerCase() === name.toLowerCase() && each.parameters.length === numbers.length,
  );
  if (!found) return text;
  // N(2, 2²) shows its standard deviation.
  const deviation = found.family === 'gaussian' && /^([\p{L}\p{N}._]+?|\(([^()]*)\))\s*(²|\^2)$/u.exec(numbers[1]);
  if (deviation) return { family: 'gaussian', mean: numbers[0], standardDeviation: deviation.at(2) ?? deviation[1] };
  return {
    family: found.family,
    ...Object.fromEntries(found.parameters.map((parameter, at) => [parameter, numbers[at]])),
  };
}

/** Cells to show, by value. A density has one, under the empty value, which names its parameters to leave no doubt. */
export function givenText(given: Given | undefined): Map<string, string> {
  if (typeof given !== 'object') return new Map(given === undefined ? [] : [['', String(given)]]);
  const { family, ...parameters } = given;
  if (!/^[a-z]+$/.test(String(family ?? '')))
    return new Map(Object.entries(given).map(([value, share]) => [value, String(share)]));
  const listed = Object.entries(parameters).map(([name, value]) => `${symbolOf(name)} = ${value}`);
  return new Map([['', `${NOTATIONS.find((each) => each.family === family)?.name ?? family}(${listed.join(', ')})`]]);
}
