import { Grid } from '../../grid/Grid';
import { Entry, Tick, isAbout, messageAt } from '../../shared/Entry';
import { Callout } from '../../shared/controls';
import { strings } from '../../shared/language';
import type { EditorProps } from './source';
import { type GivenSource, cellAt, classesOf, decisionsOf, featureNames, lossKey, lossOf, queryFor } from './given';

const t = strings({
  table: ['Likelihoods', '似然'],
  about: [
    'Each column after the first two is a class. For a density, leave the value empty and write N(mean, variance), U(a, b), Exp(rate), Poisson(rate), its height, or a formula such as 2x on (0, 1).',
    '前两列之后，每一列是一个类别。若是概率密度，请将取值留空，并填写 N(均值, 方差)、U(a, b)、Exp(速率)、Poisson(速率)、密度值，或 2x, x ∈ (0, 1) 这样的公式。',
  ],
  priors: ['Priors', '先验'],
  query: ['The case to classify', '待分类样本'],
  noQuery: [
    'Leave it empty to be asked for the decision boundary and the error rate.',
    '全部留空，则改为求决策边界与错误率。',
  ],
  decisions: ['Decisions that are no class, if any', '类别之外的决策（可不填）'],
  reject: ['reject', '拒绝'],
  letters: ['Letters that stand for numbers, if any', '代表数的字母（可不填）'],
  noPriors: [
    'Leave the priors empty to be asked for the posterior above which a class is chosen.',
    '先验全部留空，则改为求选择某一类所需的后验概率阈值。',
  ],
  lossName: ['Loss', '损失'],
  hasLoss: ['Some errors cost more than others', '不同的错误有不同的损失'],
  loss: [
    (decision: string, truth: string) => `Say ${decision}, truly ${truth}`,
    (decision: string, truth: string) => `判为${decision}，实为${truth}`,
  ],
});

export function GivenEditor({ source, error, onChange }: EditorProps<GivenSource>) {
  const update = (change: Partial<GivenSource>) => onChange({ ...source, ...change });
  const classes = classesOf(source);
  const features = featureNames(source);
  const { option = '', column } = error?.details ?? {};
  const inQuery = features.find((name) => name === column || name === option);
  const cell =
    cellAt(source, option) ??
    (!inQuery && source.sheet.some(({ name }) => name === column) ? error?.details : undefined);
  const isPlaced = cell ?? inQuery ?? ['priors', 'loss', 'names', 'letters'].some((path) => isAbout(error, path));
  const errorIn = (path: string, label: string) =>
    isAbout(error, path) && (
      <p class="field-error" role="alert">
        {messageAt(error, path, label)}
      </p>
    );
  return (
    <>
      <fieldset class="editor-part">
        <legend>{t.priors}</legend>
        <div class="slots">
          {classes.map(({ id, name }) => (
            <Entry
              key={id}
              label={name || '?'}
              value={source.priors[id] ?? ''}
              onInput={(text) => update({ priors: { ...source.priors, [id]: text } })}
            />
          ))}
        </div>
        {errorIn('priors', t.priors)}
      </fieldset>
      <fieldset class="editor-part">
        <legend>{t.table}</legend>
        <p class="hint">{t.about}</p>
        <Grid
          label={t.table}
          sheet={source.sheet}
          error={cell && { ...cell, message: messageAt(error, 'likelihoods', t.table) ?? error!.message }}
          onChange={(sheet) => update({ sheet })}
        />
      </fieldset>
      {error && !isPlaced && <Callout tone="bad">{error.message}</Callout>}
      <fieldset class="editor-part">
        <legend>{t.query}</legend>
        <div class="slots">
          {features.map((name) => (
            <Entry
              label={name}
              value={queryFor(source, name)}
              error={name === inQuery ? error!.message : undefined}
              onInput={(text) => update({ query: { ...source.query, [name]: text } })}
            />
          ))}
        </div>
        <p class="hint">{t.noQuery}</p>
      </fieldset>
      <Entry
        label={t.letters}
        placeholder="k, p in (0, 1)"
        value={source.letters}
        error={messageAt(error, 'letters', t.letters)}
        onInput={(letters) => update({ letters })}
      />
      <Tick checked={!!source.loss} onChange={(has) => update({ loss: has ? {} : null })}>
        {t.hasLoss}
      </Tick>
      {source.loss && (
        <Entry
          label={t.decisions}
          placeholder={t.reject}
          value={source.decisions}
          onInput={(decisions) => update({ decisions })}
        />
      )}
      {source.loss && (
        <div class="slots wide">
          {decisionsOf(source).flatMap((decision) =>
            classes.map((truth) => (
              <Entry
                label={t.loss(decision.name, truth.name)}
                value={lossOf(source, decision, truth)}
                onInput={(text) => update({ loss: { ...source.loss, [lossKey(decision, truth)]: text } })}
              />
            )),
          )}
        </div>
      )}
      {source.loss && <p class="hint">{t.noPriors}</p>}
      {errorIn('loss', t.lossName)}
    </>
  );
}
