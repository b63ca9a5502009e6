import type { Column } from 'bayeskit';
import { Entry } from '../shared/Entry';
import { Disclosure, Field, Select } from '../shared/controls';
import type { Failure } from '../shared/failure';
import { needsTrials } from '../shared/families';
import { strings } from '../shared/language';
import type { Conventions } from './state';
import { isAboutSmoothing } from './wording';
import { setConventions, work } from './work';

const t = strings({
  title: ['Smoothing', '平滑'],
  slider: [(letter: string) => `${letter} slider`, (letter: string) => `${letter} 滑块`],
  none: ['none: plain counts', '不平滑：直接计数'],
  laplace: ['Laplace: add one to every count', '拉普拉斯平滑：每个计数加 1'],
  addAlpha: ['add α to every count', '每个计数加 α'],
  addM: ['spread m extra rows over the values', '把 m 个虚拟样本均分给各取值'],
  more: ['Conventions', '其他约定'],
  smoothing: ['Kind of smoothing', '平滑方法'],
  alpha: ['Add α', '加 α 平滑'],
  m: ['m-estimate (Mitchell)', 'm 估计（Mitchell）'],
  prior: ['Class prior', '类别先验'],
  counted: ['Share of the rows', '各类别所占比例'],
  smoothed: ['Smoothed too (Li Hang)', '同样平滑（李航、周志华）'],
  uniform: ['Equal', '各类别相等'],
  variance: ['Gaussian variance', '高斯方差'],
  mle: ['Over n (the MLE)', '除以 n（极大似然）'],
  unbiased: ['Over n − 1 (unbiased)', '除以 n − 1（无偏）'],
  unseen: ['A value never seen', '未见过的取值'],
  skip: ['Is left out', '不参与计算'],
  smooth: ['Is smoothed', '按零计数平滑'],
  decimal: ['Decimal mark', '小数点'],
  detect: ['Detect', '自动识别'],
  point: ['Point (1.5)', '句点（1.5）'],
  comma: ['Comma (1,5)', '逗号（1,5）'],
  letterCase: ['Upper and lower case', '大小写'],
  alike: ['Yes and yes are one value', 'Yes 与 yes 视为同一取值'],
  apart: ['Are kept apart', '区分大小写'],
  missing: ['Missing cells', '缺失值'],
  usualMarks: ['Empty, or a usual mark', '空白或常见的缺失标记'],
  ownMarks: ['Empty, or a mark of my own', '空白或自定义的标记'],
  marks: ['Marks, with commas between', '缺失标记（用逗号分隔）'],
  noMarks: ['None', '无'],
  textModel: [(name: string) => `Model for “${name}”`, (name: string) => `“${name}”的文本模型`],
  multinomial: ['Word counts', '词频（多项式）'],
  bernoulli: ['Present or absent', '出现与否（伯努利）'],
  binary: ['Counts clipped to 1', '词频截断为 1'],
  complement: ['Complement', '补集'],
  trials: [(name: string) => `Trials of ${name}`, (name: string) => `${name} 的试验次数`],
});

/** The slider stops where the fractions stay readable. Any other value can be typed. */
const STOPS = [0, 0.01, 0.1, 0.25, 0.5, 1, 2, 3, 5, 10, 20, 50, 100];

function ColumnChoices({ columns }: { columns: readonly Column[] }) {
  const { sheet, families, textModels, trials } = work.state.value;
  return sheet.map(({ id, name }) => {
    const family = families[id] ?? columns.find((column) => column.name === name)?.family;
    if (family === 'text') {
      return (
        <Select
          label={t.textModel(name)}
          value={(id in families && textModels[id]) || 'multinomial'}
          options={{ multinomial: t.multinomial, bernoulli: t.bernoulli, binary: t.binary, complement: t.complement }}
          onChange={(model) =>
            work.update({ families: { ...families, [id]: family }, textModels: { ...textModels, [id]: model } })
          }
        />
      );
    }
    return (
      needsTrials(family) && (
        <Field label={t.trials(name)}>
          {(props) => (
            <input
              {...props}
              type="number"
              min={1}
              value={trials[id] ?? ''}
              onInput={(event) => work.update({ trials: { ...trials, [id]: event.currentTarget.value } })}
            />
          )}
        </Field>
      )
    );
  });
}

export function ConventionsCard({ columns = [], error }: { columns?: readonly Column[]; error?: Failure }) {
  const { conventions, decimal, missing, ignoresCase } = work.state.value;
  const { smoothing, strength } = conventions;
  const letter = smoothing === 'm' ? 'm' : 'α';
  const [over, under = 1] = strength.split('/').map(Number);
  const amount = over / under;
  const meaning = amount === 0 ? t.none : smoothing === 'm' ? t.addM : amount === 1 ? t.laplace : t.addAlpha;
  const isInvalid = isAboutSmoothing(error);
  const choice = <Key extends Exclude<keyof Conventions, 'strength'>>(key: Key, ...values: Conventions[Key][]) => (
    <Select<string>
      label={t[key]}
      value={conventions[key]}
      options={Object.fromEntries(values.map((value) => [value, t[value]]))}
      onChange={(value) => setConventions({ [key]: value })}
    />
  );
  return (
    <section class="card stack tight no-print" aria-labelledby="smoothing-title">
      <h2 id="smoothing-title">
        {t.title} <span class="hint aside">{meaning}</span>
      </h2>
      <div class="row strength">
        <input
          type="range"
          max={STOPS.length - 1}
          value={Math.max(
            0,
            STOPS.findLastIndex((stop) => stop <= amount),
          )}
          aria-label={t.slider(letter)}
          aria-valuetext={strength}
          onInput={(event) => setConventions({ strength: String(STOPS[event.currentTarget.valueAsNumber]) })}
        />
        <span class="maths" aria-hidden="true">
          <var>{letter}</var>&nbsp;=
        </span>
        <input
          type="text"
          value={strength}
          aria-label={letter}
          aria-invalid={isInvalid}
          aria-describedby={isInvalid ? 'strength-error' : undefined}
          onInput={(event) => setConventions({ strength: event.currentTarget.value })}
        />
      </div>
      {isInvalid && (
        <p id="strength-error" class="field-error" role="alert">
          {error!.message}
        </p>
      )}
      <div class="choices">
        <ColumnChoices columns={columns} />
      </div>
      <Disclosure summary={t.more} needed={error?.code === 'ambiguous-number' || missing !== null || !ignoresCase}>
        <div class="choices">
          {choice('smoothing', 'alpha', 'm')}
          {choice('prior', 'counted', 'smoothed', 'uniform')}
          {choice('variance', 'mle', 'unbiased')}
          {choice('unseen', 'skip', 'smooth')}
          <Select
            label={t.decimal}
            value={decimal ?? ''}
            options={{ '': t.detect, '.': t.point, ',': t.comma }}
            onChange={(mark) => work.update({ decimal: mark || null })}
          />
          <Select
            label={t.letterCase}
            value={ignoresCase ? 'alike' : 'apart'}
            options={{ alike: t.alike, apart: t.apart }}
            onChange={(chosen) => work.update({ ignoresCase: chosen === 'alike' })}
          />
          <Select
            label={t.missing}
            value={missing === null ? 'usual' : 'own'}
            options={{ usual: t.usualMarks, own: t.ownMarks }}
            onChange={(chosen) => work.update({ missing: chosen === 'own' ? '' : null })}
          />
          {missing !== null && (
            <Entry
              label={t.marks}
              placeholder={t.noMarks}
              value={missing}
              onInput={(marks) => work.update({ missing: marks })}
            />
          )}
        </div>
      </Disclosure>
    </section>
  );
}
