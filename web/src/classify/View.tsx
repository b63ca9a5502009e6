import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { TABLE_FILES } from '../grid/read';
import { badName, rowCount } from '../grid/sheet';
import { JobStatus, staleAfter } from '../shared/JobStatus';
import { NumberStyleSwitch } from '../shared/Maths';
import { Callout, FileButton } from '../shared/controls';
import { copy, dropTarget } from '../shared/files';
import { useJob } from '../shared/job';
import { language, strings } from '../shared/language';
import { toastError } from '../shared/toast';
import { Advice } from './Advice';
import { BookFigure } from './BookFigure';
import { ConventionsCard } from './ConventionsCard';
import { ImportDialog, ReadingProgress } from './ImportDialog';
import { ImproveButton, Improvement } from './Improvement';
import { QueryForm } from './QueryForm';
import { ShadedText } from './ShadedText';
import { TableCard } from './TableCard';
import { Verdict } from './Verdict';
import { Rule, Working } from './Working';
import { blankTitle, openBlank } from './blank';
import './classify.css';
import { codeFor } from './code';
import { heavyEngine, liveEngine } from './engine/client';
import { type Query, type Setup, queryOf, setupOf } from './engine/setup';
import { Gallery } from './gallery/Gallery';
import { exampleNamed } from './gallery/examples';
import { draft, importFile, importTable } from './importing';
import { useImprovement } from './improving';
import { DependenceWarning } from './panels/DependenceWarning';
import { Clusters, Panels } from './panels/Panels';
import { isAboutSmoothing, reworded } from './wording';
import { work } from './work';

export { work };

const t = strings({
  about: ['Change any cell and the working follows.', '修改任意单元格，计算过程随之更新。'],
  examples: ['Examples', '示例'],
  paste: ['Paste a table', '粘贴表格'],
  open: ['Open a file', '打开文件'],
  result: ['Result', '结果'],
  working: ['The working', '计算过程'],
  copyAs: ['Copy as', '复制为'],
  code: ['Code', '代码'],
  empty: [
    'Type or paste some rows into the table, each with its class, and the answer appears here.',
    '在表格中输入或粘贴几行带类别的数据，结果就会显示在这里。',
  ],
  seeTable: ['The table has a problem, which is marked in it.', '表格中有一处问题，已在表中标出。'],
  savedModel: ['A saved model', '已保存的模型'],
  savedAbout: [
    'It holds statistics and settings, but no rows. Query it here, or predict a whole table with it below.',
    '模型只包含统计量与设置，不含原始数据。可以在此查询，也可以在下方用它预测整张表。',
  ],
});

const openFile = ([file]: File[]) => void importFile(file).catch(toastError);

function Heading() {
  const [showsGallery, setShowsGallery] = useState(false);
  const about = exampleNamed(work.state.value.example)?.text;
  return (
    <div class="row spread">
      <div>
        <h1>{(!work.isNamed.value && about?.title) || work.title.value}</h1>
        {work.state.value.model === null && <p class="hint">{about?.about ?? t.about}</p>}
      </div>
      <div class="row openers no-print">
        {!draft.value && <ReadingProgress />}
        <button type="button" class="primary" onClick={() => setShowsGallery(true)}>
          {t.examples}
        </button>
        <button type="button" onClick={openBlank}>
          {blankTitle()}
        </button>
        <button type="button" onClick={() => (draft.value = { source: '', options: {} })}>
          {t.paste}
        </button>
        <FileButton accept={TABLE_FILES} onFiles={openFile}>
          {t.open}
        </FileButton>
      </div>
      {showsGallery && <Gallery onClose={() => setShowsGallery(false)} />}
      <ImportDialog />
    </div>
  );
}

/** LaTeX and Markdown are worked solutions, which are of the plain model only. */
function CopyWorking({ setup, query, by }: { setup: Setup; query: Query; by: string | null }) {
  const copyDocument = (format: 'latex' | 'markdown') =>
    void heavyEngine.askOf(setup, 'document', query, format).then(copy, toastError);
  return (
    <div class="row copy-as no-print" role="group" aria-label={t.copyAs}>
      <span class="hint">{t.copyAs}</span>
      <button type="button" class="quiet" hidden={!!by} onClick={() => copyDocument('latex')}>
        LaTeX
      </button>
      <button type="button" class="quiet" hidden={!!by} onClick={() => copyDocument('markdown')}>
        Markdown
      </button>
      <button type="button" class="quiet" onClick={() => void copy(codeFor(setup, query, by))}>
        {t.code}
      </button>
    </div>
  );
}

function Bench() {
  const state = work.state.value;
  const { sheet, target, families, textModels, trials, decimal, missing, ignoresCase, conventions, model } = state;
  const plain = useMemo(
    () => setupOf(state, language.value),
    [sheet, target, families, textModels, trials, decimal, missing, ignoresCase, conventions, model, language.value],
  );
  const query = useMemo(() => queryOf(state), [sheet, target, state.query]);
  const hasTable = model === null;
  const isEmpty = hasTable && rowCount(sheet) === 0;
  const isMisnamed = badName(sheet) >= 0;
  const by = hasTable && !isEmpty && !isMisnamed ? state.improvedBy : null;
  const improving = useImprovement(plain, by);
  const setup = improving.report?.setup ?? plain;
  // A quick tuning is waited for, or the plain model would flash by at each keystroke.
  const asked = useRef({ setup, plain, query });
  if (!by || improving.report || improving.job.slow || improving.job.error) asked.current = { setup, plain, query };
  const job = useJob(liveEngine, async () => {
    if (isMisnamed) throw new Error(t.seeTable);
    const now = asked.current;
    return isEmpty ? undefined : { ...now, ...(await liveEngine.askOf(now.setup, 'analyse', now.query)) };
  }, [asked.current.setup, asked.current.query]);
  const isUnlabelled = job.error?.code === 'empty-table';
  const [current, error] = isUnlabelled ? [] : [job.result, job.error && reworded(job.error)];
  const { summary, explanation } = current ?? {};
  const queryError = current?.queryError && reworded(current.queryError);
  const isInTable = isMisnamed || (hasTable && sheet.some(({ name }) => name === error?.details?.column));
  const isInQuery = !!queryError?.details?.column && Object.hasOwn(query, queryError.details.column);
  const isPlain = hasTable && !current?.setup.tuned;
  const stale = staleAfter(job, error);

  return (
    <div class="split bench">
      <div class="stack">
        <section class="card stack" aria-label={t.result}>
          {(isEmpty || isUnlabelled) && <p class="muted">{t.empty}</p>}
          {isInTable ? (
            <Callout tone="warn">{t.seeTable}</Callout>
          ) : (
            !isAboutSmoothing(error) && !isUnlabelled && <JobStatus job={{ ...job, error }} />
          )}
          {summary && (
            <div class="outcome">
              <QueryForm summary={summary} error={queryError} />
              <div {...stale}>
                {explanation && <Verdict explanation={explanation} target={summary.target} />}
                {queryError && !isInQuery && <Callout tone="bad">{queryError.message}</Callout>}
              </div>
            </div>
          )}
          {current?.evidence && !error && <ShadedText {...current} evidence={current.evidence} />}
          {explanation && !error && <Advice explanation={explanation} />}
          {current && explanation && isPlain && <DependenceWarning setup={current.setup} explanation={explanation} />}
          {explanation && !error && hasTable && !by && <ImproveButton />}
        </section>
        {by && !error && <Improvement {...improving} by={by} />}
      </div>

      <div class="stack inputs">
        {hasTable ? (
          <>
            <TableCard
              columns={summary?.columns}
              notes={(current?.setup.tuned && improving.job.result?.notes) || summary?.notes}
              error={error}
            />
            <ConventionsCard columns={summary?.columns} error={error} />
          </>
        ) : (
          <section class="card stack tight">
            <h2>{t.savedModel}</h2>
            <p class="hint">{t.savedAbout}</p>
          </section>
        )}
      </div>

      <div {...stale}>
        {explanation && (
          <section class="card stack" aria-labelledby="working-title">
            <div class="row spread">
              <h2 id="working-title">{t.working}</h2>
              <Rule explanation={explanation} />
              <NumberStyleSwitch />
            </div>
            <Working explanation={explanation} pointsAtRows={isPlain} />
            {hasTable && <CopyWorking by={by} setup={plain} query={query} />}
            {isPlain && <BookFigure setup={current!.setup} query={current!.query} classes={summary!.classes} />}
          </section>
        )}
        {current && <Panels {...current} />}
        {isUnlabelled && rowCount(sheet) > 1 && <Clusters setup={plain} />}
      </div>
    </div>
  );
}

/** A table pasted anywhere but into a field is opened. */
function onPaste(event: ClipboardEvent) {
  if ((event.target as Element).closest('input, textarea, dialog')) return;
  const text = event.clipboardData!.getData('text/plain');
  if (text.trim().includes('\n')) void importTable(text);
}

export function View() {
  useEffect(() => {
    addEventListener('paste', onPaste);
    return () => removeEventListener('paste', onPaste);
  }, []);
  return (
    <div class="stack classify" {...dropTarget(openFile)}>
      <Heading />
      <Bench key={work.opened.value} />
    </div>
  );
}
