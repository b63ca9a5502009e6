// What bayeskit says of a family. A name may also be a kind of column, such as text, which it does not describe.
import type { Families, FamilyDescription } from 'bayeskit';
import families from 'virtual:families';

export const described = (name = ''): FamilyDescription | undefined =>
  Object.hasOwn(families, name) ? families[name as keyof Families] : undefined;

export const needsTrials = (name?: string): boolean => described(name)?.needs.includes('trials') ?? false;

export const hasVariance = (name?: string): boolean =>
  described(name)?.parameters.some((parameter) => parameter.name === 'variance') ?? false;
