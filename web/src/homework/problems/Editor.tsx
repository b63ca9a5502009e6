import { FormFields, isAtField } from '../../estimate/form/FormFields';
import { Entry, messageAt } from '../../shared/Entry';
import { Callout, Segmented } from '../../shared/controls';
import { strings } from '../../shared/language';
import { GivenEditor } from './GivenEditor';
import { TableEditor } from './TableEditor';
import { type EditorProps, type FormSource, type OwnSource, hasConstants } from './source';

const t = strings({
  json: ['The problem as JSON', '题目的 JSON'],
  task: ['What is asked', '要求'],
  estimate: ['Numbers', '求数值'],
  derivation: ['A derivation', '写推导'],
  letters: ['Formulas in letters', '用字母表示'],
  aboutLetters: [
    'There are no data. Any number here may be a letter, such as a or σ^2.',
    '此类题目没有具体数据。这里的数都可以写成字母，如 a 或 σ^2。',
  ],
  constants: ['Other letters in the formula, which are known', '公式中的其他字母（已知常数）'],
});

function FormEditor({ source, error, onChange }: EditorProps<FormSource>) {
  const { kind, form } = source;
  const purpose = kind === 'letters' ? 'letters' : 'question';
  const constantsError = messageAt(error, 'letters', t.constants);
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
      {hasConstants(source) && (
        <Entry
          label={t.constants}
          value={source.constants}
          error={constantsError}
          onInput={(constants) => onChange({ ...source, constants })}
        />
      )}
      {error && !constantsError && !isAtField(error, form, purpose) && <Callout tone="bad">{error.message}</Callout>}
    </>
  );
}

export function Editor({ source, ...rest }: EditorProps<OwnSource>) {
  if (source.kind === 'json') {
    const onInput = (text: string) => rest.onChange({ ...source, text });
    return <Entry label={t.json} rows={14} value={source.text} error={rest.error?.message} onInput={onInput} />;
  }
  if (source.kind === 'table') return <TableEditor source={source} {...rest} />;
  return source.kind === 'given' ? <GivenEditor source={source} {...rest} /> : <FormEditor source={source} {...rest} />;
}
