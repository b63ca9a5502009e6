// Where a problem comes from: a seed, or one of the editors.
import type { Problem, Theme } from 'bayeskit';
import { type Form, dataOf, formShape, optionsOf, visiblePart, withoutData } from '../../estimate/form/form';
import { labelsOf } from '../../estimate/form/lists';
import { ask } from '../../shared/bayes';
import type { Language } from '../../shared/language';
import * as shape from '../../shared/shape';
import { type GivenSource, featureNames, givenProblem, givenShape, queryFor } from './given';
import { type TableSource, featuresOf, tableProblem, tableShape } from './table';
import { themes } from './starters';

export interface GeneratedSource {
  kind: 'generated';
  theme: Theme;
  seed: number;
}

export interface FormSource {
  kind: 'estimate' | 'derivation' | 'letters';
  form: Form;
  /** For a problem in letters: the known constants of a typed formula. */
  constants: string;
}

export type OwnSource = TableSource | GivenSource | FormSource;
export type Source = GeneratedSource | OwnSource;

const formSourceShape = shape.object<FormSource>({
  kind: shape.oneOf('estimate', 'derivation', 'letters'),
  form: formShape,
  constants: shape.text,
});

const generatedShape = shape.object<GeneratedSource>({
  kind: shape.oneOf('generated'),
  theme: shape.oneOf(...(Object.keys(themes) as Theme[])),
  seed: shape.number,
});

export const sourceShape: shape.Shape<Source> = (value) => {
  const { kind } = value as Source;
  return (
    kind === 'generated'
      ? generatedShape
      : kind === 'table'
        ? tableShape
        : kind === 'given'
          ? givenShape
          : formSourceShape
  )(value);
};

export const hasConstants = ({ kind, form }: FormSource) =>
  kind === 'letters' && ['density', 'mass', 'probabilities'].includes(form.model);

/** Throws where something typed cannot be passed on. */
export function ownProblem(source: OwnSource): Problem {
  if (source.kind === 'table') return tableProblem(source);
  if (source.kind === 'given') return givenProblem(source);
  const { kind, form } = source;
  if (kind !== 'letters') return { kind, data: dataOf(form), options: optionsOf(form) };
  const options = optionsOf(withoutData(form));
  return { kind: 'letters', options, ...(hasConstants(source) && { letters: labelsOf(source.constants) }) };
}

export async function problemOf(source: Source, language: Language): Promise<Problem> {
  return source.kind === 'generated'
    ? ask('generate', { theme: source.theme, seed: source.seed, language })
    : ownProblem(source);
}

/** Without whatever was typed and is now out of sight, for a link. */
export function shownPart(source: Source): Source {
  if (source.kind === 'generated') return source;
  if (source.kind === 'table')
    return { ...source, query: Object.fromEntries(featuresOf(source).map(({ id }) => [id, source.query[id] ?? ''])) };
  if (source.kind === 'given')
    return { ...source, query: Object.fromEntries(featureNames(source).map((name) => [name, queryFor(source, name)])) };
  return { ...source, form: visiblePart(source.form) };
}
