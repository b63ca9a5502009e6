import { FormFields, isAtField } from '../../estimate/form/FormFields';
import { FormulaEntry } from '../../estimate/form/FormulaEntry';
import { reworded } from '../../estimate/form/wording';
import { Entry, Tick, messageAt } from '../../shared/Entry';
import { Callout, Disclosure, Segmented, Select } from '../../shared/controls';
import { strings } from '../../shared/language';
import {
  type FormSource,
  type TextField,
  askableIn,
  askedIn,
  failedEntry,
  judgeableIn,
  judgedIn,
  shownFields,
} from './formula';
import type { EditorProps } from './source';

const t = strings({
  task: ['What is asked', '要求'],
  estimate: ['Numbers', '求数值'],
  derivation: ['A derivation', '写推导'],
  letters: ['Formulas in letters', '用字母表示'],
  aboutLetters: [
    'There are no data. Any number here may be a letter, such as a or σ^2.',
    '此类题目没有具体数据。这里的数都可以写成字母，如 a 或 σ^2。',
  ],
  find: ['What to find', '求什么'],
  judged: ['Of which estimator', '针对哪个估计量'],
  formula: ['One that the question gives', '题目给出的估计量'],
  notHere: [
    (step: string) => `“${step}” cannot be worked out for this question. Untick it.`,
    (step: string) => `本题无法求出“${step}”，请取消勾选。`,
  ],
  notOfThis: [
    (step: string) => `“${step}” cannot be worked out for this formula. Check its letters and brackets.`,
    (step: string) => `无法对该公式求出“${step}”，请检查其中的字母和括号。`,
  ],
  usual: ['With nothing ticked, it asks for the estimators.', '都不勾选时，求各估计量。'],
});

const fieldNames = strings({
  constants: ['Other letters in the formula, which are known', '公式中的其他字母（已知常数）'],
  variable: ['The observation’s letter', '观测值所用的字母'],
  n: ['Sample size', '样本量'],
  counts: ['A letter for a count', '表示个数的字母'],
  of: ['A function of the parameter to estimate, if any', '待估的参数的函数（可不填）'],
  estimator: ['The estimator', '该估计量'],
});

const EXAMPLES = {
  constants: 'c in (0, 1), m',
  variable: 'x',
  n: 'n',
  counts: 'N: x < 1',
  of: undefined,
  estimator: '2x̄',
};

const stepNames = strings({
  constant: ['The constant', '待定常数'],
  mean: ['Mean', '总体均值'],
  variance: ['Variance', '总体方差'],
  mode: ['Mode', '众数'],
  likelihood: ['Likelihood', '似然函数'],
  logLikelihood: ['Log-likelihood', '对数似然函数'],
  derivative: ['Derivative', '导数'],
  estimator: ['Estimator', '估计量'],
  mle: ['MLE', '极大似然估计'],
  moments: ['Moment estimate', '矩估计'],
  expectedValue: ['Estimator’s mean', '估计量的期望'],
  samplingVariance: ['Estimator’s variance', '估计量的方差'],
  bias: ['Bias', '偏差'],
  fisherInformation: ['Fisher information', 'Fisher 信息量'],
  posterior: ['Posterior', '后验分布'],
  posteriorParameter: ['Posterior’s parameters', '后验分布的参数'],
  map: ['MAP', '最大后验估计'],
  posteriorMean: ['Posterior mean', '后验均值'],
  predictive: ['Predictive', '后验预测'],
});

export function FormEditor({ source, error, onChange }: EditorProps<FormSource>) {
  const { kind, form } = source;
  const purpose = kind === 'letters' ? 'letters' : 'question';
  const shown = shownFields(source);
  const [askable, asked] = [askableIn(source), askedIn(source)];
  const judged = judgedIn(source);
  const failed = failedEntry(source, error);
  function errorAt(field: TextField) {
    if (field === failed?.field) return t.notOfThis(stepNames[failed.step]);
    return shown[field] ? messageAt(error, field === 'constants' ? 'letters' : field, fieldNames[field]) : undefined;
  }
  const askError = failed && !failed.field ? t.notHere(stepNames[failed.step]) : undefined;
  const isPlaced = askError ?? ((Object.keys(shown) as TextField[]).some(errorAt) || isAtField(error, form, purpose));
  const propsOf = (field: TextField) => ({
    label: fieldNames[field],
    value: source[field],
    placeholder: EXAMPLES[field],
    error: errorAt(field),
    onInput: (text: string) => onChange({ ...source, [field]: text }),
  });
  const entry = (field: TextField) => shown[field] && <Entry {...propsOf(field)} />;
  return (
    <>
      <div class="row">
        <Segmented
          label={t.task}
          value={kind}
          options={{ estimate: t.estimate, derivation: t.derivation, letters: t.letters }}
          onChange={(kind) => onChange({ ...source, kind })}
        />
      </div>
      {kind === 'letters' && <p class="hint">{t.aboutLetters}</p>}
      <FormFields form={form} purpose={purpose} error={error} onChange={(form) => onChange({ ...source, form })} />
      {entry('constants')}
      {shown.variable && <div class="slots wide">{(['variable', 'n', 'counts'] as const).map(entry)}</div>}
      {entry('of')}
      {askable.length > 0 && (
        <Disclosure summary={t.find} needed={asked.length > 0}>
          <div class="stack tight">
            <div class="slots wide ticks">
              {askable.map((step) => (
                <Tick
                  key={step}
                  checked={asked.includes(step)}
                  onChange={(isAsked) =>
                    onChange({ ...source, ask: isAsked ? [...asked, step] : asked.filter((each) => each !== step) })
                  }
                >
                  {stepNames[step]}
                </Tick>
              ))}
            </div>
            {judged && (
              <div class="row fields">
                <Select
                  label={t.judged}
                  value={judged}
                  options={
                    Object.fromEntries(
                      judgeableIn(source).map((name) => [name, name === 'formula' ? t.formula : stepNames[name]]),
                    ) as Record<typeof judged, string>
                  }
                  onChange={(judged) => onChange({ ...source, judged })}
                />
              </div>
            )}
            {shown.estimator && <FormulaEntry {...propsOf('estimator')} letters="" ofSample />}
            {asked.length === 0 && <p class="hint">{t.usual}</p>}
            {askError && <Callout tone="bad">{askError}</Callout>}
          </div>
        </Disclosure>
      )}
      {error && !isPlaced && <Callout tone="bad">{reworded(error, form).message}</Callout>}
    </>
  );
}
