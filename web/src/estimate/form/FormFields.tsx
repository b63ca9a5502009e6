import { useRef } from 'preact/hooks';
import { Entry, isAbout, messageAt } from '../../shared/Entry';
import { Tex } from '../../shared/Maths';
import { Segmented, Select } from '../../shared/controls';
import type { Failure } from '../../shared/failure';
import { strings } from '../../shared/language';
import { FormulaEntry } from './FormulaEntry';
import { Slider } from './Slider';
import { Understood } from './Understood';
import { MODELS, fieldNames, modelNames, placeholders, priorNames, symbolOf } from './catalogue';
import { type Form, type Slot, priorsFor, slotsOf, withModel, withoutData } from './form';
import './form.css';
import { reworded } from './wording';

const t = strings({
  model: ['Distribution', '总体分布'],
  data: ['Data', '数据'],
  prior: ['Prior', '先验'],
  values: ['Values', '观测值'],
  counts: ['Counts', '频数'],
  summary: ['Summary', '汇总量'],
  draw: ['Draw', '随机抽样'],
  formulas: [
    'Write products and powers as on paper. Greek letters may be spelt out, as in theta, and an empty end has no bound.',
    '乘积与乘方照常书写。希腊字母可拼写为 theta 等；上下限留空表示无界。',
  ],
  again: ['Draw again', '重新抽样'],
  truth: [(symbol: string) => `True ${symbol}`, (symbol: string) => `${symbol} 的真值`],
  pieces: ['A line for each piece: from, to: formula', '每段一行：下限, 上限: 公式'],
  trueValues: ['True values', '参数的真值'],
  trueShares: ['True probabilities', '真实概率'],
});

/** `lab` has sliders and drawn samples, `question` has neither, and `letters` has no data. */
export type Purpose = 'lab' | 'question' | 'letters';

function shownSlots(form: Form, purpose: Purpose) {
  return purpose === 'letters' ? { ...slotsOf(withoutData(form)), data: [] } : slotsOf(form);
}

/** Whether `FormFields` shows this failure at one of its fields. */
export function isAtField(error: Failure | undefined, form: Form, purpose: Purpose): boolean {
  return Object.values(shownSlots(form, purpose)).some((slots) =>
    slots.some((slot) => isAbout(error, pathFor(slot, error))),
  );
}

/** A fault in both ends of a range is shown at the first. */
const pathFor = ({ path }: Slot, error: Failure | undefined) =>
  path.endsWith('[0]') && error?.details?.option?.endsWith(path.slice(0, -3)) ? path.slice(0, -3) : path;

interface FormProps {
  form: Form;
  purpose: Purpose;
  error?: Failure;
  /** A typed distribution as bayeskit last read it. */
  formulas?: readonly { latex: string }[];
  onChange: (form: Form) => void;
}

export function FormFields({ form, purpose, error, formulas = [], onChange }: FormProps) {
  const slots = shownSlots(form, purpose);
  // An undo comes later, when other fields may have changed.
  const latest = Object.assign(useRef({}).current, { form, onChange });
  const type = (key: string, text: string) =>
    latest.onChange({ ...latest.form, typed: { ...latest.form.typed, [key]: text } });

  function draw(slot: Slot, label = slot.kind === 'pieces' ? t.pieces : (fieldNames[slot.name] ?? t[form.entry])) {
    const { key, kind, name, text } = slot;
    const props = {
      label,
      value: text,
      error: messageAt(error && reworded(error, form), pathFor(slot, error), label),
      onInput: (typed: string) => type(key, typed),
    };
    if (purpose === 'lab' && ['positive', 'real', 'count', 'share'].includes(kind))
      return <Slider key={key} kind={kind} {...props} />;
    const isLines = ['pairs', 'pieces', 'ranges'].includes(kind);
    if (name === 'density' || name === 'cdf') {
      const letters = slots.settings.find((each) => each.name.startsWith('parameter'))?.text ?? '';
      return (
        <div key={key} class="whole-line">
          <FormulaEntry {...props} letters={letters} rows={isLines ? 3 : undefined} />
        </div>
      );
    }
    const isWide = isLines || kind === 'list' || name === 'success';
    return (
      <div key={key} class={isWide ? 'whole-line' : undefined}>
        <Entry
          {...props}
          placeholder={kind === 'pairs' ? undefined : placeholders[name]}
          rows={kind === 'pairs' ? 4 : isLines || !name ? 3 : undefined}
        />
        {slots.data.includes(slot) && !name && <Understood form={form} text={text} onInput={props.onInput} />}
      </div>
    );
  }

  const entries = {
    values: t.values,
    counts: t.counts,
    ...(MODELS[form.model].summary.length > 0 && { summary: t.summary }),
    ...(purpose === 'lab' && { draw: t.draw }),
  } as Record<Form['entry'], string>;
  const priors = Object.fromEntries(priorsFor(form.model).map((name) => [name, priorNames[name]])) as typeof priorNames;
  const seed = slots.data.find(({ name }) => name === 'seed');
  return (
    <div class="form-parts">
      <div>
        <Select
          label={t.model}
          value={form.model}
          options={modelNames}
          onChange={(model) => onChange(withModel(form, model))}
        />
        <div class="slots">{slots.settings.map((slot) => draw(slot))}</div>
        {formulas.length > 0 && (
          <div class={error ? 'read-formulas outdated' : 'read-formulas'} inert={!!error}>
            {formulas.map(({ latex }) => (
              <Tex display>{latex}</Tex>
            ))}
          </div>
        )}
        {MODELS[form.model].fixed.family === 'custom' && <p class="hint">{t.formulas}</p>}
      </div>
      {purpose !== 'letters' && (
        <div>
          <div class="row spread">
            <strong>{t.data}</strong>
            <Segmented
              label={t.data}
              value={form.entry}
              options={entries}
              onChange={(entry) => onChange({ ...form, entry })}
            />
          </div>
          <div class="slots">
            {slots.truth.map((slot) =>
              draw(
                slot,
                slot.name
                  ? t.truth(symbolOf(form.model, slot.name))
                  : MODELS[form.model].isPerLabel
                    ? t.trueShares
                    : t.trueValues,
              ),
            )}
            {slots.data.map((slot) => draw(slot))}
            {seed && (
              <button type="button" onClick={() => type(seed.key, String((parseInt(seed.text) || 0) + 1))}>
                {t.again}
              </button>
            )}
          </div>
        </div>
      )}
      <div>
        <Select
          label={t.prior}
          value={form.prior}
          options={priors}
          onChange={(prior) => onChange({ ...form, prior })}
        />
        <div class="slots">{slots.prior.map((slot) => draw(slot))}</div>
      </div>
    </div>
  );
}
