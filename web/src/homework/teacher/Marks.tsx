import type { Assignment } from 'bayeskit';
import { useState } from 'preact/hooks';
import { JobStatus } from '../../shared/JobStatus';
import { heavyEngine } from '../../shared/bayes';
import { Callout, Dialog, FileButton, Scroller } from '../../shared/controls';
import { download } from '../../shared/files';
import { useJob } from '../../shared/job';
import { strings } from '../../shared/language';
import { toastError } from '../../shared/toast';
import { VerdictSign } from '../exercise/Step';
import { useHost } from '../exercise/host';
import { fileName } from '../exercise/open';
import { type AnswerFile, work } from '../work';
import { type Marked, markFiles, withFiles } from './marking';

const t = strings({
  drop: [
    'Drop the files that your students handed in here. They are marked on this computer.',
    '把学生提交的文件拖到这里。批改在本机完成。',
  ],
  choose: ['Add answer files', '添加答案文件'],
  marks: ['Marks', '成绩'],
  student: ['Student', '学生'],
  total: ['Total', '总分'],
  outOf: ['Out of', '满分'],
  csv: ['Download the marks', '下载成绩表'],
  remove: ['Remove this file', '移除此文件'],
  leftOut: ['was left out.', '未计入。'],
  mistakes: ['The most common mistakes', '最常见的错误'],
  students: [(n: number) => `${n} ${n === 1 ? 'student' : 'students'}`, (n: number) => `${n} 人`],
  open: ['Choose a name to see that student’s working.', '点击姓名可查看该学生的作答。'],
});

export function addFiles(dropped: File[]): void {
  withFiles(() => work.state.peek().files, dropped).then((files) => work.update({ files }), toastError);
}

const remove = (file: AnswerFile) => work.update({ files: work.state.peek().files.filter((each) => each !== file) });

function ScriptDialog({ marked, onClose }: { marked: Marked; onClose: () => void }) {
  const { question } = useHost().t;
  return (
    <Dialog title={`${marked.student} · ${marked.score}/${marked.outOf}`} onClose={onClose}>
      {marked.questions.map(({ steps, score, outOf }, at) => (
        <div class="stack tight">
          <h3>
            {question(at + 1)}{' '}
            <span class="hint">
              {score}/{outOf}
            </span>
          </h3>
          <ul class="marked-steps">
            {steps.map(({ title, answer, verdict, message }) => (
              <li>
                <VerdictSign verdict={verdict} />
                <span>
                  {title} = <strong>{String(answer ?? '')}</strong>
                </span>
                {verdict !== 'correct' && verdict !== 'unanswered' && <span class="hint">{message}</span>}
              </li>
            ))}
          </ul>
        </div>
      ))}
      <div class="row spread">
        <span class="hint">{marked.file.name}</span>
        <button
          type="button"
          onClick={() => {
            remove(marked.file);
            onClose();
          }}
        >
          {t.remove}
        </button>
      </div>
    </Dialog>
  );
}

function MarksTable({ students, title }: { students: Marked[]; title?: string }) {
  const { question } = useHost().t;
  const [opened, open] = useState<AnswerFile>();
  const headings = students[0].questions.map((_, at) => question(at + 1));
  const marked = students.find(({ file }) => file === opened);
  async function save() {
    const { toCsv } = await import('./csv');
    const rows = students.map(({ student, questions, score, outOf }) => [
      student,
      ...questions.map((each) => each.score),
      score,
      outOf,
    ]);
    download(
      `${fileName(title, t.marks)}.csv`,
      toCsv([[t.student, ...headings, t.total, t.outOf], ...rows]),
      'text/csv',
    );
  }
  const share = ({ score, outOf }: Pick<Marked, 'score' | 'outOf'>) => (
    <>
      {score}
      <span class="muted">/{outOf}</span>
    </>
  );
  return (
    <div class="card stack tight">
      <div class="row spread">
        <h2>
          {t.marks} <span class="hint">{t.students(students.length)}</span>
        </h2>
        <button type="button" class="no-print" onClick={() => void save().catch(toastError)}>
          {t.csv}
        </button>
      </div>
      <Scroller label={t.marks}>
        <table class="figures marks-table">
          <thead>
            <tr>
              {[t.student, ...headings, t.total].map((heading) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {students.map((each) => (
              <tr>
                <th scope="row">
                  <button type="button" class="quiet" onClick={() => open(each.file)}>
                    {each.student}
                  </button>
                </th>
                {each.questions.map((total) => (
                  <td>{share(total)}</td>
                ))}
                <td>
                  <strong>{share(each)}</strong>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="hint no-print">{t.open}</p>
      {marked && <ScriptDialog marked={marked} onClose={() => open(undefined)} />}
    </div>
  );
}

export function Marks({ assignment }: { assignment: Assignment }) {
  const { language } = useHost();
  const { files } = work.state.value;
  const job = useJob(heavyEngine, () => markFiles(assignment, files, language), [assignment, files, language]);
  const { students = [], mistakes = [], notes = [], leftOut = [] } = (!job.error && job.result) || {};
  return (
    <>
      <div class={files.length > 0 ? 'drop-place no-print' : 'drop-place empty no-print'}>
        <p class="muted">{t.drop}</p>
        <FileButton class="primary" accept=".json" multiple onFiles={addFiles}>
          {t.choose}
        </FileButton>
      </div>
      <JobStatus job={job} />
      {leftOut.map(([file, reason]) => (
        <Callout
          tone="warn"
          action={
            <button type="button" class="no-print" onClick={() => remove(file)}>
              {t.remove}
            </button>
          }
        >
          <strong>{file.name}</strong> {t.leftOut} {reason}
        </Callout>
      ))}
      {notes.map(({ message }) => (
        <Callout tone="warn">{message}</Callout>
      ))}
      {students.length > 0 && (
        <div class="columns">
          <MarksTable students={students} title={assignment.title} />
          {mistakes.length > 0 && (
            <div class="card stack tight">
              <h2>{t.mistakes}</h2>
              <ul class="mistakes">
                {mistakes.map(({ message, students: who }) => (
                  <li>
                    <strong>{t.students(who.length)}</strong>
                    <span>{message}</span>
                    <span class="hint">
                      {new Intl.ListFormat(language, { type: 'conjunction', style: 'narrow' }).format(who)}
                    </span>
                  </li>
                ))}
              </ul>
            </div>
          )}
        </div>
      )}
    </>
  );
}
