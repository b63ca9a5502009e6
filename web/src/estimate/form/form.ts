// An estimation question as it is typed, and as bayeskit takes it. Homework uses it too.
import type { EstimateData, EstimateOptions, ParameterValues, SampleOptions } from 'bayeskit';
import { failureAt } from '../../shared/Entry';
import { strings } from '../../shared/language';
import * as shape from '../../shared/shape';
import { DRAW_FIELDS, type FieldSpec, MODELS, type ModelName, PRIORS, type PriorName, placeholders } from './catalogue';
import { endOf, labelsOf, numberOrText, numbersOf, pairsOf, piecesOf, rangesOf } from './lists';

const t = strings({
  empty: ['Fill this in.', '请填写此项。'],
  tooMany: ['At most 1,000,000 values can be drawn here.', '此处最多抽取 1,000,000 个值。'],
});

const MOST_DRAWN = 1_000_000;

export interface Form {
  model: ModelName;
  prior: PriorName;
  entry: 'values' | 'counts' | 'summary' | 'draw';
  /** By a slot's `key`. What has not been typed has the slot's initial text, so every choice starts out working. */
  typed: Readonly<Record<string, string>>;
}

export const formShape = shape.object<Form>({
  model: shape.oneOf(...(Object.keys(MODELS) as ModelName[])),
  prior: shape.oneOf(...(Object.keys(PRIORS) as PriorName[])),
  entry: shape.oneOf('values', 'counts', 'summary', 'draw'),
  typed: shape.record(shape.text),
});

/** The key of the box of values. */
export const VALUES_KEY = 'values.';

/** A field in its place. */
export interface Slot extends FieldSpec {
  key: string;
  /** What bayeskit's errors call it. */
  path: string;
  text: string;
}

/** The fields that a form shows, by part. */
export function slotsOf({ model, prior, entry, typed }: Form) {
  const spec = MODELS[model];
  const place = (group: string, parent: string, fields: FieldSpec[]): Slot[] =>
    fields.map((field) => {
      const key = `${group}.${field.name}`;
      return {
        ...field,
        key,
        path: field.name ? `${parent}.${field.name}` : parent,
        text: typed[key] ?? field.initial,
      };
    });
  const settings = place(model, 'options', spec.settings);
  const data = {
    values: () => place('values', 'data', [{ name: '', kind: 'list', initial: spec.values }]),
    counts: () => place('counts', 'data.counts', [{ name: '', kind: 'pairs', initial: spec.counts }]),
    summary: () => place('summary', 'data', spec.summary),
    draw: () => place('draw', 'options', DRAW_FIELDS),
  }[entry]();
  const ownName = settings.find(({ name }) => name === 'parameter')?.text.trim();
  const truth = spec.truth.map((field) => ({ ...field, name: ownName ?? field.name }));
  return {
    // Only typed values can be labels for success and failure.
    settings: settings.filter(({ name }) => name !== 'success' || entry === 'values' || entry === 'counts'),
    data,
    truth: entry === 'draw' ? place(`true.${model}`, 'options.parameters', truth) : [],
    prior: place(prior, 'options.prior', PRIORS[prior].fields),
  };
}

/** What was typed under another choice is out of sight, so a link must not carry it. */
export function visiblePart(form: Form): Form {
  const shown = new Set(Object.values(slotsOf(form)).flatMap((slots) => slots.map(({ key }) => key)));
  return { ...form, typed: Object.fromEntries(Object.entries(form.typed).filter(([key]) => shown.has(key))) };
}

/** For a question in letters, which has no values to name a success among. */
export const withoutData = (form: Form): Form => ({ ...form, entry: 'summary' });

export const priorsFor = (model: ModelName): PriorName[] => [...MODELS[model].priors, 'flat', 'none'];

/** Keeps as much of the rest as suits the new distribution, and chooses no prior for the visitor. */
export function withModel(form: Form, model: ModelName): Form {
  const lacksSummary = form.entry === 'summary' && MODELS[model].summary.length === 0;
  return {
    ...form,
    model,
    prior: priorsFor(model).includes(form.prior) ? form.prior : 'none',
    entry: lacksSummary ? 'values' : form.entry,
  };
}

function valueOf({ name, kind, path, text }: Slot): unknown {
  const trimmed = text.trim();
  if (kind === 'end') return endOf(trimmed);
  if (!trimmed) {
    if (name in placeholders && kind !== 'pairs') return undefined;
    throw failureAt(path, t.empty);
  }
  if (kind === 'pairs') return pairsOf(text, path);
  if (kind === 'pieces') return piecesOf(text, path);
  if (kind === 'ranges') return rangesOf(text, path);
  if (kind === 'list') return name === 'levels' ? labelsOf(text) : numbersOf(text, path);
  if (name === 'alpha' && /[:：]/.test(text)) return pairsOf(text, path);
  return ['density', 'cdf', 'success'].includes(name) ? trimmed : numberOrText(trimmed);
}

function objectOf(slots: Slot[]): Record<string, unknown> {
  const fields = new Map<string, unknown>();
  for (const slot of slots) {
    const value = valueOf(slot);
    const [name, end] = slot.name.split('[');
    if (value !== undefined) fields.set(name, end ? [...((fields.get(name) ?? []) as unknown[]), value] : value);
  }
  return Object.fromEntries(fields);
}

/** The family with its settings, and no prior. */
export function familyOf(form: Form): EstimateOptions {
  return { ...MODELS[form.model].fixed, ...objectOf(slotsOf(form).settings) } as EstimateOptions;
}

export function optionsOf(form: Form): EstimateOptions {
  if (form.prior === 'none') return familyOf(form);
  return {
    ...familyOf(form),
    prior: { family: PRIORS[form.prior].family, ...objectOf(slotsOf(form).prior) },
  } as EstimateOptions;
}

/** For any entry but `'draw'`. */
export function dataOf(form: Form): EstimateData {
  const { data, settings } = slotsOf(form);
  const [{ text, path }] = data;
  if (form.entry === 'summary') return objectOf(data);
  if (form.entry === 'counts') return { counts: pairsOf(text, path) };
  const success = settings.find(({ name }) => name === 'success')?.text.trim();
  // Tosses are often written without spaces: HTTH, or 1001.
  const isRun = success !== undefined && success.length <= 1 && /^[\p{L}\d]+$/u.test(text.trim());
  const items = isRun
    ? [...text.trim()]
    : success || MODELS[form.model].outcomes === 'labels'
      ? labelsOf(text)
      : numbersOf(text, path);
  return success || MODELS[form.model].outcomes === 'labels' ? items : items.map(numberOrText);
}

/** A family to draw from. There `parameters` holds the true values, so a custom family's own go by another name. */
export function drawnAt(family: EstimateOptions, parameters: ParameterValues) {
  const ranges = 'parameters' in family && { ranges: family.parameters };
  return { ...family, ...ranges, parameters } as SampleOptions;
}

/** For the entry `'draw'`. */
export function drawOf(form: Form): SampleOptions {
  const { data, truth } = slotsOf(form);
  const size = objectOf(data);
  if (Number(size.n) > MOST_DRAWN) throw failureAt('options.n', t.tooMany);
  const parameters = truth[0].kind === 'pairs' ? valueOf(truth[0]) : objectOf(truth);
  return { ...drawnAt(familyOf(form), parameters as ParameterValues), ...size };
}
