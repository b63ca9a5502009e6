import type { ReadOptions } from 'bayeskit/table';
import { cancelReading } from '../grid/read';
import { Callout, Dialog, Disclosure, Field, Progress, Select, asOptions } from '../shared/controls';
import { strings } from '../shared/language';
import { ENCODINGS, EncodingPicker } from './EncodingPicker';
import { type Draft, draft, importTable, reading } from './importing';

const t = strings({
  paste: ['Paste a table', '粘贴表格'],
  text: [
    'CSV, cells from a spreadsheet, Markdown or JSON, with the column names first',
    'CSV、电子表格中的单元格、Markdown 或 JSON，首行为列名',
  ],
  open: ['Use this table', '使用此表格'],
  reading: ['Reading the table', '正在读取表格'],
  options: ['How to read it', '读取方式'],
  detect: ['Detect', '自动识别'],
  layout: ['Names are in', '列名位于'],
  firstRow: ['The first row', '第一行'],
  firstColumn: ['The first column', '第一列'],
  nowhere: ['No names', '没有列名'],
  delimiter: ['Delimiter', '分隔符'],
  tab: ['Tab', '制表符'],
  quotes: ['Quotes', '引号'],
  enclose: ['Enclose cells', '用于包裹单元格'],
  ordinary: ['Are ordinary text', '是普通字符'],
  remarks: ['Totals and footnotes', '合计行与脚注'],
  skip: ['Leave out', '略去'],
  keep: ['Keep as data', '作为数据保留'],
  encoding: ['Encoding', '编码'],
  sheet: ['Sheet', '工作表'],
  skipLines: ['Lines above the table', '表格上方的行数'],
});

export function ReadingProgress() {
  return reading.value === null ? null : <Progress label={t.reading} done={reading.value} onCancel={cancelReading} />;
}

interface OverridesProps extends Draft {
  /** Opens them. */
  needed: boolean;
  onChange: (options: ReadOptions) => void;
}

/** The controls that override the guesses of `readTable`. */
export function Overrides({ source, options, sheets, needed, onChange }: OverridesProps) {
  const set = (change: ReadOptions) => onChange({ ...options, ...change });
  const guess = (option: 'delimiter' | 'encoding' | 'sheet', choices: Record<string, string>) => (
    <Select
      label={t[option]}
      value={String(options[option] ?? '')}
      options={{ '': t.detect, ...choices }}
      onChange={(choice) => set({ [option]: choice || undefined })}
    />
  );
  return (
    <Disclosure summary={t.options} needed={needed}>
      <div class="row fields">
        {sheets && guess('sheet', asOptions(sheets))}
        <Select
          label={t.layout}
          value={options.transpose ? 'column' : options.header === undefined ? '' : options.header ? 'row' : 'none'}
          options={{ '': t.detect, row: t.firstRow, column: t.firstColumn, none: t.nowhere }}
          onChange={(at) => set({ transpose: at === 'column' || undefined, header: at ? at !== 'none' : undefined })}
        />
        {guess('delimiter', { ...asOptions([',', ';', '|', '，']), '\t': t.tab })}
        <Select
          label={t.quotes}
          value={options.quotes === undefined ? '' : options.quotes ? 'enclose' : 'ordinary'}
          options={{ '': t.detect, enclose: t.enclose, ordinary: t.ordinary }}
          onChange={(use) => set({ quotes: use ? use === 'enclose' : undefined })}
        />
        <Select
          label={t.remarks}
          value={options.keepAllRows ? 'keep' : 'skip'}
          options={{ skip: t.skip, keep: t.keep }}
          onChange={(use) => set({ keepAllRows: use === 'keep' || undefined })}
        />
        {typeof source !== 'string' && guess('encoding', asOptions(['UTF-8', 'UTF-16', ...ENCODINGS]))}
        <Field label={t.skipLines}>
          {(props) => (
            <input
              {...props}
              type="number"
              min={0}
              placeholder={t.detect}
              value={options.skipLines ?? ''}
              onInput={({ currentTarget: { value } }) =>
                set({ skipLines: value ? Math.max(0, Math.round(Number(value))) : undefined })
              }
            />
          )}
        </Field>
      </div>
    </Disclosure>
  );
}

export function ImportDialog() {
  const current = draft.value;
  if (!current) return null;
  const { source, options, error, offersEncodings } = current;
  return (
    <Dialog title={typeof source === 'string' ? t.paste : source.name} onClose={() => (draft.value = null)}>
      {typeof source === 'string' && (
        <Field label={t.text}>
          {(props) => (
            <textarea
              {...props}
              class="pasted"
              rows={10}
              wrap="off"
              autofocus
              spellcheck={false}
              value={source}
              onInput={(event) => (draft.value = { ...current, source: event.currentTarget.value })}
            />
          )}
        </Field>
      )}
      {error && <Callout tone="bad">{error}</Callout>}
      {offersEncodings && typeof source !== 'string' && (
        <EncodingPicker file={source} onPick={(encoding) => void importTable(source, { ...options, encoding })} />
      )}
      <Overrides
        {...current}
        needed={(typeof source !== 'string' && !offersEncodings) || !!error}
        onChange={(changed) => (draft.value = { ...current, options: changed })}
      />
      <div class="row">
        <button
          type="button"
          class="primary"
          disabled={source === '' || reading.value !== null}
          onClick={() => void importTable(source, options)}
        >
          {t.open}
        </button>
        <ReadingProgress />
      </div>
    </Dialog>
  );
}
