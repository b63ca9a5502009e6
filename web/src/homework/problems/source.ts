// Where a problem comes from: a seed, or one of the editors.
import type { Problem, Theme } from 'bayeskit';
import { visiblePart } from '../../estimate/form/form';
import { ask } from '../../shared/bayes';
import type { Failure } from '../../shared/failure';
import { type Language, strings } from '../../shared/language';
import * as shape from '../../shared/shape';
import { type CountsSource, countsProblem, countsShape } from './counts';
import { type FormSource, formProblem, formSourceShape } from './formula';
import { type GivenSource, featureNames, givenProblem, givenShape, queryFor } from './given';
import { type TableSource, featuresOf, tableProblem, tableShape } from './table';
import { themes } from './themes';

const t = strings({ notJson: ['This is not valid JSON.', '这不是有效的 JSON。'] });

export interface GeneratedSource {
  kind: 'generated';
  theme: Theme;
  seed: number | string;
}

/** Any problem that `solve` takes, such as one from an assignment that was made elsewhere. */
export interface JsonSource {
  kind: 'json';
  text: string;
}

export type OwnSource = TableSource | GivenSource | FormSource | CountsSource | JsonSource;
export type Source = GeneratedSource | OwnSource;

const generatedShape = shape.object<GeneratedSource>({
  kind: shape.oneOf('generated'),
  theme: shape.oneOf(...(Object.keys(themes) as Theme[])),
  seed: shape.when((seed) => typeof seed === 'string' || Number.isFinite(seed)),
});

const shapes: Record<Source['kind'], shape.Shape<Source>> = {
  generated: generatedShape,
  table: tableShape,
  given: givenShape,
  estimate: formSourceShape,
  derivation: formSourceShape,
  letters: formSourceShape,
  counts: countsShape,
  json: shape.object<JsonSource>({ kind: shape.oneOf('json'), text: shape.text }),
};

export const sourceShape: shape.Shape<Source> = (value) =>
  shapes[shape.oneOf(...(Object.keys(shapes) as Source['kind'][]))((value as Source).kind)](value);

/** What every editor takes. */
export interface EditorProps<Edited> {
  source: Edited;
  /** Shown at its place, or else at the end. */
  error?: Failure;
  onChange: (source: Edited) => void;
}

export const jsonSource = (problem: Problem): JsonSource => ({ kind: 'json', text: JSON.stringify(problem, null, 2) });

function problemIn({ text }: JsonSource): Problem {
  try {
    return JSON.parse(text) as Problem;
  } catch (cause) {
    throw new Error(t.notJson, { cause });
  }
}

/** Throws where something typed cannot be passed on. */
export function ownProblem(source: OwnSource): Problem {
  if (source.kind === 'table') return tableProblem(source);
  if (source.kind === 'given') return givenProblem(source);
  if (source.kind === 'counts') return countsProblem(source);
  return source.kind === 'json' ? problemIn(source) : formProblem(source);
}

export async function problemOf(source: Source, language: Language): Promise<Problem> {
  return source.kind === 'generated'
    ? ask('generate', { theme: source.theme, seed: source.seed, language })
    : ownProblem(source);
}

/** Without whatever was typed and is now out of sight, for a link. */
export function shownPart(source: Source): Source {
  if (source.kind === 'generated' || source.kind === 'counts' || source.kind === 'json') return source;
  if (source.kind === 'table')
    return { ...source, query: Object.fromEntries(featuresOf(source).map(({ id }) => [id, source.query[id] ?? ''])) };
  if (source.kind === 'given')
    return { ...source, query: Object.fromEntries(featureNames(source).map((name) => [name, queryFor(source, name)])) };
  return { ...source, form: visiblePart(source.form) };
}
