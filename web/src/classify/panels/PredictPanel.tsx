import { signal } from '@preact/signals';
import type { ReadOptions } from 'bayeskit/table';
import { TABLE_FILES } from '../../grid/read';
import { JobStatus } from '../../shared/JobStatus';
import { Field, FileButton, Notes, Scroller } from '../../shared/controls';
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
import { reworded } from '../wording';
import { tabs, work } from '../work';
import { type PanelProps, classIndex } from './parts';

const t = strings({
  about: [
    'Give a second table with the same column names, and each of its rows gets a class.',
    '提供另一张列名相同的表，即可预测其中每一行的类别。',
  ],
  rows: ['Rows to predict', '待预测的数据'],
  choose: ['Choose a file', '选择文件'],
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

// A file may be far larger than saved work or a link can hold, so it is only kept while the page is open.
const file = signal<File | null>(null);

const readAs = (predictReading: ReadOptions) => work.look({ predictReading });

function take([chosen]: File[]): void {
  readAs({});
  file.value = chosen;
}

function type(rowsToPredict: string): void {
  if (file.value) readAs({});
  file.value = null;
  work.update({ tabs: { ...tabs(), rowsToPredict } });
}

export function PredictPanel({ setup, query, summary }: PanelProps) {
  const input = file.value ?? tabs().rowsToPredict;
  const options = work.state.value.predictReading;
  const job = useJob(
    heavyEngine,
    async () => (input ? heavyEngine.askOf(setup, 'predictionPreview', input, options) : undefined),
    [setup, input, options],
  );
  const { result: sheets } = useJob(
    heavyEngine,
    async () => (file.value?.name.endsWith('.xlsx') ? heavyEngine.askOf(setup, 'sheetsOf', file.value) : undefined),
    [file.value],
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
            placeholder={`${Object.keys(query).join(',')}\n${Object.values(query).join(',')}`}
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
          {typeof input !== 'string' && <span class="hint">{input.name}</span>}
        </div>
        <button type="button" class="primary" disabled={!preview} onClick={save}>
          {t.download}
        </button>
      </div>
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
