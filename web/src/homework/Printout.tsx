import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Entry } from '../shared/Entry';
import { JobStatus } from '../shared/JobStatus';
import { Tex } from '../shared/Maths';
import { engine } from '../shared/bayes';
import { Notes, Segmented } from '../shared/controls';
import { copy } from '../shared/files';
import { useJob } from '../shared/job';
import { strings } from '../shared/language';
import type { Solved } from './exercise/Exercise';
import { Statement } from './exercise/Statement';
import { byClass, byKind } from './exercise/attempt';
import { useHost } from './exercise/host';

const t = strings({
  what: ['What to print', '打印内容'],
  worksheet: ['Worksheet', '练习卷'],
  solution: ['Solution', '解答'],
  print: ['Print', '打印'],
  back: ['Back', '返回'],
  name: ['Name', '姓名'],
  copyAs: [(format: string) => `Copy as ${format}`, (format: string) => `复制为 ${format}`],
  students: [
    'Students, one a line. Each gets a sheet with their own numbers.',
    '学生名单，每行一位。每人一份，数据各不相同。',
  ],
  tooMany: ['Print at most 100 students at a time.', '每次最多打印 100 位学生。'],
});

const MOST_STUDENTS = 100;

type Question = Solved & { title?: string };

function PrintedQuestion({ problem, solution, prompts, isSolved }: Question & { isSolved: boolean }) {
  const workings = new Map(solution.steps.map(({ key, working }) => [key, working.latex]));
  return (
    <>
      <Statement problem={problem} text={solution.question.text} />
      {byKind(prompts).map(([name, steps]) => (
        <div class="printed-kind">
          <strong>{name}</strong>
          <div class={isSolved ? 'solved' : undefined}>
            {byClass(steps).map((column) => (
              <ul>
                {column.map(({ key, latex, input }) => (
                  <li class={input === 'formula' ? 'whole-line' : undefined}>
                    <Tex>
                      {isSolved ? String.raw`\displaystyle ${latex} = ${workings.get(key) ?? ''}` : `${latex} =`}
                    </Tex>
                  </li>
                ))}
              </ul>
            ))}
          </div>
        </div>
      ))}
      {isSolved && <Notes notes={solution.notes} />}
    </>
  );
}

interface PrintoutProps {
  title: string;
  /** The questions as one student gets them. */
  open: (student: string) => Promise<Question[]>;
  student?: string;
  asksForNames?: boolean;
  offersSolution: boolean;
  onClose: () => void;
}

/** Sheets as they will come out of the printer. */
export function Printout({ title, open, student = '', asksForNames, offersSolution, onClose }: PrintoutProps) {
  const host = useHost();
  const [what, setWhat] = useState<'worksheet' | 'solution'>('worksheet');
  const [list, setList] = useState('');
  const printButton = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => printButton.current!.focus(), []);
  const job = useJob(engine, async () => {
    const listed = list
      .split('\n')
      .map((name) => name.trim())
      .filter(Boolean);
    if (listed.length > MOST_STUDENTS) throw new Error(t.tooMany);
    const sheets = [];
    for (const name of listed.length > 0 ? listed : [student]) sheets.push({ name, questions: await open(name) });
    return sheets;
  }, [list, host.language]);
  const sheets = job.result ?? [];
  const lone = sheets.length === 1 && sheets[0].questions.length === 1 && sheets[0].questions[0];
  const documents =
    lone && lone.prompts === lone.solution.steps && (what === 'solution' ? lone.solution : lone.solution.question);
  return (
    <div class="printout">
      <div class="stack tight no-print">
        <div class="row">
          <button ref={printButton} type="button" class="primary" onClick={() => print()}>
            {t.print}
          </button>
          {offersSolution && (
            <Segmented
              label={t.what}
              value={what}
              options={{ worksheet: t.worksheet, solution: t.solution }}
              onChange={setWhat}
            />
          )}
          {documents &&
            (['LaTeX', 'Markdown'] as const).map((format) => (
              <button
                type="button"
                class="quiet"
                onClick={() => void copy(format === 'LaTeX' ? documents.latex : documents.markdown)}
              >
                {t.copyAs(format)}
              </button>
            ))}
          <button type="button" class="back" onClick={onClose}>
            {t.back}
          </button>
        </div>
        {asksForNames && <Entry label={t.students} rows={3} value={list} onInput={setList} />}
        <JobStatus job={job} />
      </div>
      {sheets.map(({ name, questions }) => (
        <div class="card printed-sheet">
          <div class="row spread">
            <h1>
              {title}
              {what === 'solution' && ` · ${t.solution}`}
            </h1>
            {name ? <strong>{name}</strong> : what === 'worksheet' && <span class="name-line">{t.name}</span>}
          </div>
          {questions.map((question, at) => (
            <div class="printed-question">
              {(questions.length > 1 || question.title) && (
                <h2>
                  {host.t.question(at + 1)}
                  {question.title && ` · ${question.title}`}
                </h2>
              )}
              <PrintedQuestion {...question} isSolved={what === 'solution'} />
            </div>
          ))}
        </div>
      ))}
    </div>
  );
}
