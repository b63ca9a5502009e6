import { Entry, isAbout, messageAt } from '../../shared/Entry';
import { Callout, Select } from '../../shared/controls';
import { strings } from '../../shared/language';
import { type CountsSource, takesBeta } from './counts';
import type { EditorProps } from './source';

const t = strings({
  features: ['Features', '特征的分布'],
  bernoulli: ['Bernoulli, under Beta(α, β)', '伯努利分布，先验为 Beta(α, β)'],
  categorical: ['Categorical, under Dirichlet(α)', '类别分布，先验为 Dirichlet(α)'],
  alpha: ['α', 'α'],
  beta: ['β', 'β'],
  classAlpha: ['α of the classes', '类先验的 α'],
  about: ['Give numbers or letters to be asked for the MAP estimates too.', '填入数或字母，则还要求最大后验估计。'],
});

const PATHS = { alpha: 'prior.alpha', beta: 'prior.beta', classAlpha: 'classPrior.alpha' };

export function CountsEditor({ source, error, onChange }: EditorProps<CountsSource>) {
  const fields = (['alpha', 'beta', 'classAlpha'] as const).filter(
    (field) => field !== 'beta' || takesBeta(source.features),
  );
  return (
    <>
      <Select
        label={t.features}
        value={source.features}
        options={{ bernoulli: t.bernoulli, categorical: t.categorical }}
        onChange={(features) => onChange({ ...source, features })}
      />
      <div class="slots">
        {fields.map((field) => (
          <Entry
            key={field}
            label={t[field]}
            value={source[field]}
            placeholder={field === 'beta' ? source.alpha : undefined}
            error={messageAt(error, PATHS[field], t[field])}
            onInput={(text) => onChange({ ...source, [field]: text })}
          />
        ))}
      </div>
      <p class="hint">{t.about}</p>
      {error && !fields.some((field) => isAbout(error, PATHS[field])) && <Callout tone="bad">{error.message}</Callout>}
    </>
  );
}
