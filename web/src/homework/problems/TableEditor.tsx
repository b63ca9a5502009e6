import { familyNames } from '../../classify/names';
import { Grid } from '../../grid/Grid';
import { TABLE_FILES, readSheet } from '../../grid/read';
import { type SheetColumn, rowCount, targetOf } from '../../grid/sheet';
import { Entry, isAbout, messageAt } from '../../shared/Entry';
import { Callout, FileButton, Select } from '../../shared/controls';
import { hasVariance } from '../../shared/families';
import { strings } from '../../shared/language';
import { toastError } from '../../shared/toast';
import type { EditorProps } from './source';
import { COLUMN_KINDS, RULES, type Rules, type TableSource, documentsIn, featuresOf } from './table';

const t = strings({
  table: ['Training data', '训练数据'],
  paste: ['Paste a whole table into the first heading.', '可将整张表粘贴到第一个表头处。'],
  open: ['Open a file', '打开文件'],
  clear: ['Clear the rows', '清空各行'],
  tooLong: [
    'A problem has at most 1,000 rows. Classify takes larger tables.',
    '一道题最多 1,000 行。更大的表格请使用“分类”页面。',
  ],
  role: [(name: string) => `Kind of column ${name}`, (name: string) => `${name} 列的类型`],
  auto: ['Automatic', '自动'],
  target: ['The class', '类别标记'],
  query: ['The case to classify', '待分类样本'],
  noQuery: ['Leave it empty to be asked for the fitted tables.', '全部留空，则改为估计全部参数。'],
  rules: ['What the question states', '题目的规定'],
  aboutRules: [
    'Where it is silent, a student may keep to any one course’s conventions. A new assignment states the default instead.',
    '题目未规定之处，可按任一教材的约定作答，但须前后一致。新建的作业则会写明默认约定。',
  ],
  smoothing: ['Smoothing', '平滑'],
  prior: ['Class prior', '类先验'],
  variance: ['Variance', '方差'],
  words: ['Text model', '文本模型'],
});

const ruleNames = strings({
  open: ['Not stated', '未规定'],
  none: ['None', '不平滑'],
  laplace: ['Laplace', '拉普拉斯平滑'],
  alpha: ['Add α', '加 α 平滑'],
  m: ['m-estimate', 'm 估计'],
  counted: ['Not smoothed', '不平滑'],
  smoothed: ['Smoothed too', '同样平滑'],
  mle: ['S/n', 'S/n'],
  unbiased: ['S/(n − 1)', 'S/(n − 1)'],
  multinomial: ['Word counts', '多项式（词频）'],
  bernoulli: ['Presence and absence', '伯努利（是否出现）'],
  binary: ['Counts clipped to 1', '词频截断为 1'],
});

const MOST_ROWS = 1000;

export function TableEditor({ source, error, onChange }: EditorProps<TableSource>) {
  const { sheet, families, query, smoothing } = source;
  const update = (change: Partial<TableSource>) => onChange({ ...source, ...change });
  const target = targetOf(source);
  const features = featuresOf(source);

  async function replace(contents: string | File) {
    const read = (await readSheet(contents)).sheet;
    if (rowCount(read) > MOST_ROWS) throw new Error(t.tooLong);
    const documents = documentsIn(read, source);
    const label = read.findLast((column) => column !== documents) ?? read[0];
    update({ sheet: read, target: label.id, families: documents ? { [documents.id]: 'text' } : {}, query: {} });
  }

  const kindChoice = ({ id, name }: SheetColumn) => (
    <select
      aria-label={t.role(name)}
      value={id === target.id ? 'target' : (families[id] ?? 'auto')}
      onChange={({ currentTarget: { value } }) =>
        update(
          value === 'target'
            ? { target: id }
            : { families: { ...families, [id]: value as (typeof COLUMN_KINDS)[number] } },
        )
      }
    >
      <option value="target">{t.target}</option>
      {id !== target.id &&
        COLUMN_KINDS.map((kind) => <option value={kind}>{kind === 'auto' ? t.auto : familyNames[kind]}</option>)}
    </select>
  );

  const { column, row, value } = (error?.details ?? {}) as { column?: string; row?: number; value?: string | number };
  const faulty = sheet.find(({ name }) => name === column);
  // A query is a table of one row, so only the value tells which of the two is meant.
  const isInQuery =
    !!faulty && value !== undefined && query[faulty.id]?.trim() === String(value) && faulty.cells[row ?? 0] !== value;
  const strengthName = smoothing === 'm' ? 'm' : 'α';
  const strengthError = messageAt(error, `options.${smoothing}`, strengthName);
  const hasNumbers = features.some(
    ({ id, cells }) => hasVariance(families[id]) || cells.some((cell) => /\d/.test(cell)),
  );
  const isRelevant = {
    smoothing: true,
    prior: true,
    variance: hasNumbers,
    words: features.some(({ id }) => families[id] === 'text'),
  };

  return (
    <>
      <div class="stack tight">
        <Grid
          label={t.table}
          sheet={sheet}
          target={target.id}
          columnControl={kindChoice}
          error={error && !isInQuery ? { column, row, message: error.message } : null}
          onChange={(sheet) => update({ sheet })}
          onPasteTable={(text) => void replace(text).catch(toastError)}
        />
        <div class="row">
          <FileButton accept={TABLE_FILES} onFiles={([file]) => void replace(file).catch(toastError)}>
            {t.open}
          </FileButton>
          <button type="button" onClick={() => update({ sheet: sheet.map((each) => ({ ...each, cells: [] })) })}>
            {t.clear}
          </button>
          <span class="hint">{t.paste}</span>
        </div>
      </div>
      {error && !faulty && !strengthError && !isAbout(error, 'names') && <Callout tone="bad">{error.message}</Callout>}
      <fieldset class="editor-part">
        <legend>{t.query}</legend>
        <div class="slots">
          {features.map(({ id, name }) => (
            <div key={id} class={families[id] === 'text' ? 'whole-line' : undefined}>
              <Entry
                label={name || '?'}
                value={query[id] ?? ''}
                error={isInQuery && name === column ? error!.message : undefined}
                onInput={(text) => update({ query: { ...query, [id]: text } })}
              />
            </div>
          ))}
        </div>
        <p class="hint">{t.noQuery}</p>
      </fieldset>
      <fieldset class="editor-part">
        <legend>{t.rules}</legend>
        <div class="slots wide">
          {(Object.keys(RULES) as (keyof Rules)[])
            .filter((rule) => isRelevant[rule])
            .map((rule) => [
              <Select
                key={rule}
                label={t[rule]}
                value={source[rule]}
                options={Object.fromEntries(RULES[rule].map((name) => [name, ruleNames[name]])) as typeof ruleNames}
                onChange={(choice) => update({ [rule]: choice })}
              />,
              rule === 'smoothing' && (smoothing === 'alpha' || smoothing === 'm') && (
                <Entry
                  label={strengthName}
                  value={source.strength}
                  error={strengthError}
                  onInput={(strength) => update({ strength })}
                />
              ),
            ])}
        </div>
        <p class="hint">{t.aboutRules}</p>
      </fieldset>
    </>
  );
}
