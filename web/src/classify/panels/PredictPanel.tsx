import type { ReadOptions } from 'bayeskit/table';
import { TABLE_FILES } from '../../grid/read';
import { JobStatus } from '../../shared/JobStatus';
import { Callout, Field, FileButton, Notes, Scroller } from '../../shared/controls';
import { download, dropTarget } from '../../shared/files';
import { count, percent } from '../../shared/format';
import { useJob } from '../../shared/job';
import { strings } from '../../shared/language';
import { toastError } from '../../shared/toast';
import { EncodingPicker } from '../EncodingPicker';
import { Overrides } from '../ImportDialog';
import { ClassName } from '../Verdict';
import { heavyEngine } from '../engine/client';
import { isAboutEncoding } from '../importing';
import type { KeptFile } from '../state';
import { reworded } from '../wording';
import { tabs, work } from '../work';
import { fileOf, keep } from './kept-file';
import { type PanelProps, classIndex } from './parts';

const t = strings({
  about: [
    'Give a second table with the same column names, and each of its rows gets a class.',
    '提供另一张列名相同的表，即可预测其中每一行的类别。',
  ],
  rows: ['Rows to predict', '待预测的数据'],
  choose: ['Choose a file', '选择文件'],
  remove: ['Remove', '移除'],
  notKept: [
    'A file of over 1 MB is not saved with your work, or put in a link.',
    '超过 1 MB 的文件不会随其他内容保存，也不会放入分享链接。',
  ],
  chooseAgain: [
    'This file is over 1 MB, so it was not saved. Choose it again.',
    '该文件超过 1 MB，未被保存。请重新选择。',
  ],
  download: ['Download predictions', '下载预测结果'],
  preview: ['Predictions', '预测结果'],
  prediction: ['Prediction', '预测'],
  probability: ['Probability', '概率'],
  shown: [
    (shown: number, all: number) =>
      shown < all ? `The first ${shown} of ${count(all)} rows` : `${all} ${all === 1 ? 'row' : 'rows'}`,
    (shown: number, all: number) => (shown < all ? `共 ${count(all)} 行，显示前 ${shown} 行` : `共 ${all} 行`),
  ],
});

const readAs = (predictReading: ReadOptions) => work.look({ predictReading });

const setFile = (predictFile: KeptFile | null) => work.update({ predictFile, predictReading: {} });

const take = ([chosen]: File[]) => void keep(chosen).then(setFile, toastError);

function type(rowsToPredict: string): void {
  if (work.state.peek().predictFile) setFile(null);
  work.update({ tabs: { ...tabs(), rowsToPredict } });
}

/** The query as a table, with tabs between its cells where they hold commas. */
function sampleOf(query: PanelProps['query']): string {
  const lines = [Object.keys(query), Object.values(query)];
  return lines.map((cells) => cells.join(lines.flat().join('').includes(',') ? '\t' : ',')).join('\n');
}

export function PredictPanel({ setup, query, summary }: PanelProps) {
  const kept = work.state.value.predictFile;
  const file = kept && fileOf(kept);
  const input = kept ? (file ?? '') : tabs().rowsToPredict;
  const options = work.state.value.predictReading;
  const job = useJob(
    heavyEngine,
    async () => (input ? heavyEngine.askOf(setup, 'predictionPreview', input, options) : undefined),
    [setup, input, options],
  );
  const { result: sheets } = useJob(
    heavyEngine,
    async () => (file?.name.endsWith('.xlsx') ? heavyEngine.askOf(setup, 'sheetsOf', file) : undefined),
    [file],
  );
  const preview = job.error ? undefined : job.result;
  const save = () =>
    void heavyEngine
      .askOf(setup, 'predictionFile', input, options)
      .then((csv) => download('predictions.csv', csv, 'text/csv'), toastError);
  return (
    <div class="stack" {...dropTarget(take)}>
      <p class="hint">{t.about}</p>
      <Field label={t.rows}>
        {(props) => (
          <textarea
            {...props}
            class="pasted"
            rows={4}
            wrap="off"
            spellcheck={false}
            placeholder={sampleOf(query)}
            value={typeof input === 'string' ? input : ''}
            onInput={(event) => type(event.currentTarget.value)}
          />
        )}
      </Field>
      <div class="row spread">
        <div class="row">
          <FileButton accept={TABLE_FILES} onFiles={take}>
            {t.choose}
          </FileButton>
          {kept && (
            <>
              <span class="hint">{kept.name}</span>
              <button type="button" class="quiet" onClick={() => setFile(null)}>
                {t.remove}
              </button>
            </>
          )}
        </div>
        <button type="button" class="primary" disabled={!preview} onClick={save}>
          {t.download}
        </button>
      </div>
      {kept?.base64 === null && <Callout tone={file ? 'info' : 'warn'}>{file ? t.notKept : t.chooseAgain}</Callout>}
      <JobStatus job={{ ...job, error: job.error && reworded(job.error) }} />
      {typeof input !== 'string' && (isAboutEncoding(job.error) || preview?.notes[0]?.code === 'guessed-encoding') && (
        <EncodingPicker file={input} onPick={(encoding) => readAs({ ...options, encoding })} />
      )}
      {input && (
        <Overrides
          source={input}
          options={options}
          sheets={sheets}
          needed={(sheets?.length ?? 0) > 1}
          onChange={readAs}
        />
      )}
      {preview && (
        <div class="stack tight tall">
          <Notes notes={preview.notes.map(reworded)} />
          <Scroller label={t.preview}>
            <table class="figures predictions">
              <thead>
                <tr>
                  {[t.prediction, t.probability, ...preview.names].map((name) => (
                    <th scope="col">{name}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {preview.rows.map(({ label, probability, cells }) => (
                  <tr>
                    <td>{label === null ? '–' : <ClassName of={{ label, index: classIndex(summary, label) }} />}</td>
                    <td>{label === null ? '–' : percent(probability)}</td>
                    {cells.map((cell) => (
                      <td>{cell.slice(0, 200)}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </Scroller>
          <p class="hint">{t.shown(preview.rows.length, preview.rowCount)}</p>
        </div>
      )}
    </div>
  );
}
