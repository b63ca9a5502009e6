// A problem on a distribution, as it is typed: the Estimate view's form, and the letters and steps of the question.
import type { Problem, StepAbout } from 'bayeskit';
import { MODELS } from '../../estimate/form/catalogue';
import { type Form, dataOf, formShape, optionsOf, withoutData } from '../../estimate/form/form';
import { numberOrText } from '../../estimate/form/lists';
import { failureAt } from '../../shared/Entry';
import type { Failure } from '../../shared/failure';
import { strings } from '../../shared/language';
import * as shape from '../../shared/shape';
import { lettersOf } from './letters';

const t = strings({
  noEstimator: ['Write the estimator, such as 2x̄ or max(x).', '请写出估计量，如 2x̄ 或 max(x)。'],
  notCount: ['Write a letter, a colon and a condition, as in "N: x < 1".', '请写成“字母: 条件”的形式，如“N: x < 1”。'],
});

/** The steps that a question may ask for. */
const ASKABLE = [
  'constant',
  'mean',
  'variance',
  'mode',
  'likelihood',
  'logLikelihood',
  'derivative',
  'estimator',
  'mle',
  'moments',
  'expectedValue',
  'samplingVariance',
  'bias',
  'fisherInformation',
  'posterior',
  'posteriorParameter',
  'map',
  'posteriorMean',
  'predictive',
] as const;

type Askable = (typeof ASKABLE)[number];

const ESTIMATES = ['mle', 'moments', 'map', 'posteriorMean'] as const;
const JUDGED = [...ESTIMATES, 'formula'] as const;
const OF_ESTIMATOR: Askable[] = ['expectedValue', 'samplingVariance', 'bias'];

export interface FormSource {
  kind: 'estimate' | 'derivation' | 'letters';
  form: Form;
  /** For a problem in letters: its known constants, perhaps with their ranges. */
  constants: string;
  /** Each of these is empty where the question does not say. */
  variable: string;
  n: string;
  counts: string;
  ask: readonly Askable[];
  /** A function of the parameter, which is estimated too. */
  of: string;
  /** The estimator whose mean, variance and bias are asked for. `formula` stands for the one in `estimator`. */
  judged: (typeof JUDGED)[number];
  estimator: string;
}

const optionalText = shape.fallback(shape.text, '');

export const formSourceShape = shape.object<FormSource>({
  kind: shape.oneOf('estimate', 'derivation', 'letters'),
  form: formShape,
  constants: shape.text,
  variable: optionalText,
  n: optionalText,
  counts: optionalText,
  ask: shape.fallback(shape.list(shape.oneOf(...ASKABLE)), []),
  of: optionalText,
  judged: shape.fallback(shape.oneOf(...JUDGED), 'mle'),
  estimator: optionalText,
});

export const formSource = (
  kind: FormSource['kind'],
  form: Partial<Form>,
  rest: Partial<FormSource> = {},
): FormSource => ({
  ...formSourceShape({
    kind,
    constants: '',
    form: { model: 'bernoulli', prior: 'none', entry: 'values', typed: {}, ...form },
  }),
  ...rest,
});

const isCustom = ({ form }: FormSource) => MODELS[form.model].fixed.family === 'custom';

/** The fields that the editor shows. What was typed in another counts for nothing. */
export function shownFields(source: FormSource) {
  const { kind } = source;
  return {
    constants: kind === 'letters' && isCustom(source),
    variable: kind !== 'estimate',
    n: kind === 'letters',
    counts: kind !== 'estimate' && source.form.model === 'pieces',
    of: kind !== 'derivation',
    estimator: judgedIn(source) === 'formula',
  };
}

export type TextField = keyof ReturnType<typeof shownFields>;

const OF_PRIOR: Askable[] = ['posterior', 'posteriorParameter', 'map', 'posteriorMean', 'predictive'];

export function askableIn(source: FormSource): Askable[] {
  const { kind, form } = source;
  const lacking: Askable[] = [
    ...(form.prior === 'none' ? OF_PRIOR : []),
    ...(form.typed[`${form.model}.normalise`]?.trim() ? [] : ['constant' as const]),
    ...(kind === 'letters'
      ? (['estimator'] as const)
      : (['posteriorParameter', 'posteriorMean', 'predictive'] as const)),
  ];
  return kind === 'estimate' ? [] : ASKABLE.filter((step) => !lacking.includes(step));
}

export const askedIn = (source: FormSource) => askableIn(source).filter((step) => source.ask.includes(step));

export const judgeableIn = ({ form }: FormSource) =>
  JUDGED.filter((name) => form.prior !== 'none' || !OF_PRIOR.includes(name as Askable));

/** Absent where no step about an estimator is asked for. */
export function judgedIn(source: FormSource): FormSource['judged'] | undefined {
  if (!askedIn(source).some((step) => OF_ESTIMATOR.includes(step))) return undefined;
  return judgeableIn(source).includes(source.judged) ? source.judged : 'mle';
}

/** The problem's `ask`, each step with what it is about. */
function entriesOf(source: FormSource): (Askable | StepAbout)[] {
  const judged = judgedIn(source);
  const estimator = judged === 'formula' ? source.estimator.trim() : judged;
  const ticked = askedIn(source).map((step) =>
    OF_ESTIMATOR.includes(step) && estimator !== 'mle' ? { step, of: estimator } : step,
  );
  const of = source.kind === 'letters' ? source.of.trim() : '';
  if (!of) return ticked;
  const estimates = ESTIMATES.filter((step) => ticked.includes(step));
  const usual = source.form.prior === 'none' ? 'mle' : 'posteriorMean';
  return [...ticked, ...(estimates.length > 0 ? estimates : ([usual] as const)).map((step) => ({ step, of }))];
}

/** The step that could not be set, with the field that gave its `of` where that is at fault. */
export function failedEntry(source: FormSource, error?: Failure): { step: Askable; field?: TextField } | undefined {
  const [, at, inOf] = /^problem\.ask\[(\d+)](\.of)?$/.exec(error?.details?.option ?? '') ?? [];
  const entry = at && entriesOf(source).at(Number(at));
  if (!entry) return undefined;
  const step = typeof entry === 'string' ? entry : (entry.step as Askable);
  const field = OF_ESTIMATOR.includes(step) ? 'estimator' : 'of';
  return inOf && shownFields(source)[field] ? { step, field } : { step };
}

function countsOf(text: string): Record<string, string> {
  const pairs = text.split(/[;；\n]/).filter((item) => item.trim());
  return Object.fromEntries(
    pairs.map((item) => {
      const [, letter, condition] = /^(.+?)[:：](.+)$/.exec(item) ?? [];
      if (!condition) throw failureAt('counts', t.notCount);
      return [letter.trim(), condition.trim()];
    }),
  );
}

export function formProblem(source: FormSource): Problem {
  const { kind, form } = source;
  const shown = shownFields(source);
  const typed = (field: TextField) => (shown[field] ? source[field].trim() : '');
  if (shown.estimator && !typed('estimator')) throw failureAt('estimator', t.noEstimator);
  const ask = entriesOf(source);
  return {
    kind,
    ...(kind === 'letters'
      ? { options: optionsOf(withoutData(form)) }
      : { data: dataOf(form), options: optionsOf(form) }),
    ...(shown.constants && { letters: lettersOf(source.constants) }),
    ...(typed('variable') && { variable: typed('variable') }),
    ...(typed('n') && { n: numberOrText(typed('n')) }),
    ...(typed('counts') && { counts: countsOf(typed('counts')) }),
    ...(kind === 'estimate' && typed('of') && { of: typed('of') }),
    ...(ask.length > 0 && { ask }),
  } as Problem;
}
