import type { FittedColumn, Label, Quantity } from 'bayeskit';
import { JobStatus } from '../../shared/JobStatus';
import { Decimal, Num, Tex, isShort } from '../../shared/Maths';
import { FileButton, Scroller } from '../../shared/controls';
import { download } from '../../shared/files';
import { count, decimal } from '../../shared/format';
import { strings } from '../../shared/language';
import { toastError } from '../../shared/toast';
import { ClassName } from '../Verdict';
import { heavyEngine } from '../engine/client';
import { legible } from '../figures';
import { importModel } from '../importing';
import { symbolOf } from '../names';
import { Download } from './Download';
import { Figures, type PanelProps, Titled, useAnswer } from './parts';

const t = strings({
  naive: ['parameters in this model', '本模型的参数个数'],
  joint: ['in a full joint table', '完整联合分布表的参数个数'],
  logLikelihood: ['log-likelihood of the table', '数据的对数似然'],
  open: ['Open a model', '打开模型'],
  table: ['Download the table', '下载表格'],
  fitted: ['The fitted tables', '拟合得到的参数表'],
  first: [
    (shown: number, all: number) => `The first ${shown} of ${count(all)} classes.`,
    (shown: number, all: number) => `共 ${count(all)} 个类别，显示前 ${shown} 个。`,
  ],
  some: [
    (shown: number, all: number) => `${shown} of ${count(all)} values`,
    (shown: number, all: number) => `共 ${count(all)} 个取值，显示其中 ${shown} 个`,
  ],
});

const MOST_CLASSES = 30;

const FORMULA = String.raw`\ell = \sum_n \sum_c y_{nc} \Big[ \log \pi_c + \sum_m \log p(x_{nm} \mid \theta_{mc}) \Big]`;

function FittedTable({ fitted, classes }: { fitted: FittedColumn; classes: readonly Label[] }) {
  const { column, rows, levels = 0, classes: densities = [] } = fitted;
  // A table that is half fractions and half decimals cannot be read across.
  const areShort = densities.every(({ parameters }) => Object.values(parameters).every(isShort));
  const inOneStyle = (figure: Quantity) => (areShort ? figure : { ...figure, exact: null });
  const lines =
    rows?.map(({ level, probabilities }) => ({ name: String(level), figures: probabilities })) ??
    Object.keys(densities[0]?.parameters ?? {}).map((name) => ({
      name: symbolOf(name),
      figures: densities.map(({ parameters }) => parameters[name] && inOneStyle(parameters[name])),
    }));
  return (
    <div class="tall">
      <Scroller label={column}>
        <table class="figures">
          <thead>
            <tr>
              <th scope="col">
                <strong>{column}</strong>
              </th>
              {classes.map((label, index) => (
                <th scope="col">
                  <ClassName of={{ label, index }} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {lines.map(({ name, figures }) => (
              <tr>
                <th scope="row">{name}</th>
                {figures.slice(0, classes.length).map((figure) => (
                  <td class="maths">{figure && <Num of={legible(figure, fitted.family)} />}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {rows && rows.length < levels && <p class="hint">{t.some(rows.length, levels)}</p>}
    </div>
  );
}

export function ModelPanel(props: PanelProps) {
  const { setup, summary } = props;
  const job = useAnswer(setup, 'overview');
  const saveTable = () =>
    void heavyEngine.askOf(setup, 'tableFile').then((text) => download('table.csv', text, 'text/csv'), toastError);
  const { parameters, logLikelihood, tables } = job.result ?? {};
  return (
    <>
      <Download {...props} />
      <div class="row no-print">
        <FileButton accept=".json" onFiles={([file]) => void importModel(file).catch(toastError)}>
          {t.open}
        </FileButton>
        {setup.saved === null && (
          <button type="button" onClick={saveTable}>
            {t.table}
          </button>
        )}
      </div>
      <JobStatus job={job} />
      {parameters && (
        <Figures
          of={[
            [t.naive, count(parameters.naive)],
            [
              t.joint,
              parameters.joint < 1e9 ? (
                count(parameters.joint)
              ) : (
                <Decimal value={parameters.joint} log={parameters.log10Joint * Math.LN10} digits={2} />
              ),
            ],
            [t.logLikelihood, logLikelihood === undefined ? '–' : decimal(logLikelihood, 5)],
          ]}
        />
      )}
      <Tex display>{FORMULA}</Tex>
      {tables && (
        <Titled title={t.fitted}>
          <div class="fitted-tables">
            {tables.map((fitted) => (
              <FittedTable fitted={fitted} classes={summary.classes.slice(0, MOST_CLASSES)} />
            ))}
          </div>
          {summary.classes.length > MOST_CLASSES && <p class="hint">{t.first(MOST_CLASSES, summary.classes.length)}</p>}
        </Titled>
      )}
    </>
  );
}
