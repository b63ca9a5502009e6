import type { Assignment } from 'bayeskit';
import { useRef, useState } from 'preact/hooks';
import { Tick } from '../../shared/Entry';
import { JobStatus } from '../../shared/JobStatus';
import { engine } from '../../shared/bayes';
import { download } from '../../shared/files';
import { useJob } from '../../shared/job';
import { strings } from '../../shared/language';
import { toastError } from '../../shared/toast';
import { PrintBar, PrintedSheet } from '../Printout';
import { useHost } from '../exercise/host';
import { fileName, openPaper } from '../exercise/open';
import { MarkedPaper } from './MarkedPaper';
import { htmlPage, zipped } from './exports';
import style from './feedback-file.css?raw';
import type { Marked } from './marking';

const t = strings({
  feedback: ['feedback', '批改反馈'],
  files: ['Download a file for each student', '下载每位学生的反馈文件'],
  answers: ['Give the right answers', '附上正确答案'],
});

interface FeedbackProps {
  assignment: Assignment;
  students: Marked[];
  offersAnswers: boolean;
  onClose: () => void;
}

/** A marked paper for each student, to print or to send. */
export function Feedback({ assignment, students, offersAnswers, onClose }: FeedbackProps) {
  const host = useHost();
  const title = assignment.title ?? '';
  const [showsAnswers, setShowsAnswers] = useState(false);
  const sheets = useRef<HTMLDivElement>(null);
  const job = useJob(engine, async () => {
    const papers = [];
    for (const { student, revision } of students) papers.push(await openPaper(host, assignment, student, revision));
    return papers;
  }, [host.language]);
  async function save() {
    // The number keeps apart names that differ only in what a file's name cannot hold.
    const files = [...sheets.current!.children].map((sheet, at): [string, string] => [
      `${fileName(String(at + 1), students[at].student)}.html`,
      htmlPage(`${title} ${students[at].student}`, host.language, style, sheet.innerHTML),
    ]);
    download(`${fileName(title, t.feedback)}.zip`, await zipped(Object.fromEntries(files)), 'application/zip');
  }
  return (
    <div class="printout">
      <PrintBar onClose={onClose}>
        <button type="button" disabled={!job.result} onClick={() => void save().catch(toastError)}>
          {t.files}
        </button>
        {offersAnswers && (
          <Tick checked={showsAnswers} onChange={setShowsAnswers}>
            {t.answers}
          </Tick>
        )}
      </PrintBar>
      <JobStatus job={job} />
      <div ref={sheets}>
        {job.result?.map((paper, at) => (
          <PrintedSheet title={title} name={`${paper.student} · ${students[at].score}/${students[at].outOf}`}>
            <MarkedPaper paper={paper} marks={students[at]} showsAnswers={showsAnswers} />
          </PrintedSheet>
        ))}
      </div>
    </div>
  );
}
