import { Entry } from '../../shared/Entry';
import { JobStatus } from '../../shared/JobStatus';
import { Scroller } from '../../shared/controls';
import { copy, download } from '../../shared/files';
import { count, percent } from '../../shared/format';
import { strings } from '../../shared/language';
import { codeForSaved } from '../code';
import { setTabs, tabs } from '../work';
import { type PanelProps, Titled, useAnswer } from './parts';

const t = strings({
  title: ['Use it in your own program', '在你自己的程序中使用'],
  about: [
    'Save the model beside your code, and run “npm install bayeskit”.',
    '把模型保存到代码所在的文件夹，并运行“npm install bayeskit”。',
  ],
  keep: ['Words to keep', '保留的词数'],
  all: ['All', '全部'],
  badKeep: ['Give a whole number of 1 or more, or leave it empty.', '请输入正整数，或留空。'],
  save: ['Save the model', '保存模型'],
  agrees: [
    (share: string) => `It gives the whole model’s answer for ${share} of the table’s rows.`,
    (share: string) => `在表中 ${share} 的行上，它与完整模型的结果相同。`,
  ],
  code: ['Code that uses the saved model', '使用已保存模型的代码'],
  copy: ['Copy the code', '复制代码'],
});

/** The model as a file, pruned if it counts words, with the code that loads it. The model on screen stays whole. */
export function Download({ setup, query, summary }: PanelProps) {
  const hasWords = summary.columns.some(({ family }) => family === 'text');
  const typed = hasWords ? tabs().wordsKept.trim() : '';
  const isSound = /^([1-9]\d{0,8})?$/.test(typed);
  const job = useAnswer(setup, 'modelFile', typed && isSound ? Number(typed) : undefined);
  const file = job.error || job.slow || !isSound ? undefined : job.result;
  const code = codeForSaved(query, summary.columns);
  return (
    <Titled title={t.title} about={t.about}>
      <div class="row fields no-print">
        {hasWords && (
          <Entry
            label={t.keep}
            placeholder={t.all}
            value={tabs().wordsKept}
            error={isSound ? undefined : t.badKeep}
            onInput={(wordsKept) => setTabs({ wordsKept })}
          />
        )}
        <button type="button" disabled={!file} onClick={() => download('model.json', file!.text, 'application/json')}>
          {t.save}
        </button>
        {file && (
          <p class="hint file-size" role="status">
            {count(Math.ceil(new Blob([file.text]).size / 1000))} kB.{' '}
            {file.agreement !== undefined && t.agrees(percent(file.agreement))}
          </p>
        )}
      </div>
      <JobStatus job={job} />
      <Scroller label={t.code}>
        <pre class="code">{code}</pre>
      </Scroller>
      <button type="button" class="quiet alone no-print" onClick={() => void copy(code)}>
        {t.copy}
      </button>
    </Titled>
  );
}
