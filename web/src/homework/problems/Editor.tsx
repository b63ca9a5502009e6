import { inPlainWords } from '../../classify/wording';
import { Entry } from '../../shared/Entry';
import { strings } from '../../shared/language';
import { CountsEditor } from './CountsEditor';
import { FormEditor } from './FormEditor';
import { GivenEditor } from './GivenEditor';
import { TableEditor } from './TableEditor';
import type { EditorProps, OwnSource } from './source';

const t = strings({ json: ['The problem as JSON', '题目的 JSON'] });

export function Editor({ source, ...rest }: EditorProps<OwnSource>) {
  if (source.kind === 'json') {
    const onInput = (text: string) => rest.onChange({ ...source, text });
    return <Entry label={t.json} rows={14} value={source.text} error={rest.error?.message} onInput={onInput} />;
  }
  if (source.kind === 'counts') return <CountsEditor source={source} {...rest} />;
  if (source.kind === 'table')
    return <TableEditor source={source} {...rest} error={rest.error && inPlainWords(rest.error)} />;
  if (source.kind === 'given') return <GivenEditor source={source} {...rest} />;
  return <FormEditor source={source} {...rest} />;
}
