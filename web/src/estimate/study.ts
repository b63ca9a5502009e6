import type { Curve, Estimate, EstimateData, EstimateOptions, Estimates, ParameterValues } from 'bayeskit';
import { failureAt } from '../shared/Entry';
import { ask } from '../shared/bayes';
import type { Failure } from '../shared/failure';
import { type Language, strings } from '../shared/language';
import { MODELS, symbolOf } from './form/catalogue';
import { columnsIn } from './form/columns';
import { type Form, VALUES_KEY, dataOf, drawOf, familyOf, optionsOf } from './form/form';

const t = strings({ columns: ['Choose a column below.', '请在下方选择一列。'] });

/** A form with its results. The panels draw from this alone, so they never mix one form with another's results. */
export interface Study {
  form: Form;
  data: EstimateData;
  /** With the prior, and without it. */
  options: EstimateOptions;
  family: EstimateOptions;
  /** The family for fresh samples, which know every level and no label for success. */
  drawing: EstimateOptions;
  estimate: Estimate;
  /** Empty where there is nothing to draw. */
  curves: Curve[];
  /** The parameters behind a drawn sample. */
  truth?: ParameterValues;
  symbol: (parameter: string) => string;
}

/** A categorical with more values than this gets no curves, and only so many rows. */
export const MOST_PARAMETERS = 60;

export async function studyOf(form: Form, language: Language): Promise<Study> {
  const { isPerLabel } = MODELS[form.model];
  const draw = form.entry === 'draw' ? drawOf(form) : undefined;
  // A value that could have been drawn is a level, whether or not it was.
  const levels = draw && isPerLabel && { levels: Object.keys(draw.parameters) };
  const options = { ...levels, ...optionsOf(form), language };
  const data = draw ? await ask('sample', { ...draw, language }) : dataOf(form);
  if (form.entry === 'values' && (await columnsIn(form.typed[VALUES_KEY] ?? ''))) throw failureAt('data', t.columns);
  const estimate = await ask('estimate', data, options);
  // No degree of freedom is spent on a mean that is known, so there is nothing to correct.
  if (estimate.parameters.length < 2) estimate.unbiasedVariance = null;
  const curves = estimate.parameters.length <= MOST_PARAMETERS ? await ask('estimateCurves', data, options) : [];
  const family = { ...levels, ...familyOf(form), language };
  const drawing: EstimateOptions = {
    ...family,
    ...('success' in family && { success: undefined }),
    ...(isPerLabel && { levels: estimate.parameters }),
  };
  return {
    form,
    data,
    options,
    family,
    drawing,
    estimate,
    curves,
    truth: draw?.parameters,
    symbol: (name) => symbolOf(form.model, name),
  };
}

/** The estimate of one parameter, whose name may be any text of the visitor's. */
export function entryOf<T>(byName: Readonly<Record<string, T>> | null | undefined, name: string): T | undefined {
  return byName && Object.hasOwn(byName, name) ? byName[name] : undefined;
}

/** Estimates as parameters to pass back in, or `undefined` unless each exists. */
export function pointOf({ parameters }: Estimate, estimates: Estimates | null): ParameterValues | undefined {
  if (!parameters.every((name) => entryOf(estimates, name))) return undefined;
  return Object.fromEntries(parameters.map((name) => [name, estimates![name].value]));
}

/** What to simulate from: the truth where it is known, and otherwise an estimate that is not at an extreme. */
export function worldOf({ truth, estimate }: Study): ParameterValues | undefined {
  const isRegular = estimate.standardError !== null;
  const [first, second] = isRegular ? [estimate.mle, estimate.posteriorMean] : [estimate.posteriorMean, estimate.mle];
  return truth ?? pointOf(estimate, first) ?? pointOf(estimate, second);
}

export const isRaw = (data: EstimateData): data is readonly (string | number)[] | Float64Array => 'length' in data;

/** For `catch`. An estimate such as a variance of zero describes no distribution, so there is nothing to draw from. */
export function ifDegenerate(error: Failure): null {
  if (error.code !== 'invalid-parameters') throw error;
  return null;
}
