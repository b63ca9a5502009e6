import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Entry } from '../shared/Entry';
import { JobStatus } from '../shared/JobStatus';
import { Tex } from '../shared/Maths';
import { engine } from '../shared/bayes';
import { Notes, Segmented } from '../shared/controls';
import { copy } from '../shared/files';
import { useJob } from '../shared/job';
import { strings } from '../shared/language';
import { Statement } from './exercise/Statement';
import { type Attempt, byClass, byKind } from './exercise/attempt';
import { useHost } from './exercise/host';
import { type Solved, withLeadingLines } from './exercise/open';
import { namesIn } from './names';

const t = strings({
  what: ['What to print', '打印内容'],
  worksheet: ['Worksheet', '练习卷'],
  answers: ['My answers', '我的答案'],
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

type Question = Solved & { title?: string; outOf?: number; answers?: Attempt['answers'] };
type Contents = 'worksheet' | 'answers' | 'solution';

function PrintedQuestion({ question, contents }: { question: Question; contents: Contents }) {
  const { solution, answers } = question;
  const isSolved = contents === 'solution';
  const solved = new Map(solution.steps.map((step) => [step.key, step]));
  const asked = new Set(question.prompts.map(({ key }) => key));
  const leadingLines = withLeadingLines(question).filter(({ key }) => isSolved && !asked.has(key));
  const prompts = [...leadingLines, ...question.prompts];
  return (
    <>
      <Statement of={question} />
      {byKind(prompts, solution).map(([name, steps]) => (
        <div class="printed-kind">
          <strong>{name}</strong>
          <div class={isSolved ? 'solved' : undefined}>
            {byClass(steps).map((column) => (
              <ul>
                {column.map(({ key, latex, input }) => (
                  <li class={input === 'formula' ? 'whole-line' : undefined}>
                    <Tex>
                      {isSolved
                        ? String.raw`\displaystyle ${latex} = ${solved.get(key)?.working.latex ?? ''}`
                        : `${latex} =`}
                    </Tex>
                    {isSolved && solved.get(key)?.explanation && <p class="hint">{solved.get(key)!.explanation}</p>}
                    {!isSolved && <span class="blank">{contents === 'answers' && answers?.[key]}</span>}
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

/** The controls above sheets that are to be printed. */
export function PrintBar({ onClose, children }: { onClose: () => void; children: ComponentChildren }) {
  const printButton = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => printButton.current!.focus(), []);
  return (
    <div class="row no-print">
      <button ref={printButton} type="button" class="primary" onClick={() => print()}>
        {t.print}
      </button>
      {children}
      <button type="button" class="back" onClick={onClose}>
        {t.back}
      </button>
    </div>
  );
}

/** Begins a page. An empty `name` leaves a line to write one on. */
export function PrintedSheet({ title, name, children }: { title: string; name?: string; children: ComponentChildren }) {
  return (
    <div class="card printed-sheet">
      <div class="row spread">
        <h1>{title}</h1>
        {name ? <strong>{name}</strong> : name === '' && <span class="name-line">{t.name}</span>}
      </div>
      {children}
    </div>
  );
}

interface PrintoutProps {
  title: string;
  /** The questions as one student gets them. */
  open: (student: string) => Promise<Question[]>;
  student?: string;
  /** With this, it asks whom to print a sheet for. */
  classList?: string;
  offersSolution: boolean;
  onClose: () => void;
}

/** Sheets as they will come out of the printer. */
export function Printout({ title, open, student = '', classList, offersSolution, onClose }: PrintoutProps) {
  const host = useHost();
  const [chosen, choose] = useState<Contents>();
  const [list, setList] = useState(classList ?? '');
  const job = useJob(engine, async () => {
    const listed = namesIn(list);
    if (listed.length > MOST_STUDENTS) throw new Error(t.tooMany);
    const sheets = [];
    for (const name of listed.length > 0 ? listed : [student]) sheets.push({ name, questions: await open(name) });
    return sheets;
  }, [list, host.language]);
  const sheets = job.result ?? [];
  const hasAnswers = sheets.at(0)?.questions.some(({ answers = {} }) => Object.values(answers).some(Boolean));
  const contents = chosen ?? (hasAnswers ? 'answers' : 'worksheet');
  const isSolved = contents === 'solution';
  const choices = {
    worksheet: t.worksheet,
    ...(hasAnswers && { answers: t.answers }),
    ...(offersSolution && { solution: t.solution }),
  } as Record<Contents, string>;
  const lone = sheets.length === 1 && sheets[0].questions.length === 1 && sheets[0].questions[0];
  const documents = lone && lone.outOf === undefined && (isSolved ? lone.solution : lone.solution.question);
  return (
    <div class="printout">
      <div class="stack tight no-print">
        <PrintBar onClose={onClose}>
          {Object.keys(choices).length > 1 && (
            <Segmented label={t.what} value={contents} options={choices} onChange={choose} />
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
        </PrintBar>
        {classList !== undefined && <Entry label={t.students} rows={3} value={list} onInput={setList} />}
        <JobStatus job={job} />
      </div>
      {sheets.map(({ name, questions }) => (
        <PrintedSheet title={isSolved ? `${title} · ${t.solution}` : title} name={isSolved ? name || undefined : name}>
          {questions.map((question, at) => (
            <div class="printed-question">
              {question.outOf !== undefined && (
                <h2>
                  {host.t.question(at + 1)}
                  {question.title && ` · ${question.title}`} <span class="hint">{host.t.marks(question.outOf)}</span>
                </h2>
              )}
              <PrintedQuestion question={question} contents={contents} />
            </div>
          ))}
        </PrintedSheet>
      ))}
    </div>
  );
}
