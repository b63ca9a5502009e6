import type { Assignment, Total } from 'bayeskit';
import type { ComponentChildren } from 'preact';
import { Scroller } from '../../shared/controls';
import { download } from '../../shared/files';
import { strings } from '../../shared/language';
import { toastError } from '../../shared/toast';
import { useHost } from '../exercise/host';
import { fileName } from '../exercise/open';
import type { Marked } from './marking';

const t = strings({
  marks: ['Marks', '成绩'],
  student: ['Student', '学生'],
  withdrawn: ['Withdrawn questions', '已撤下的题目'],
  total: ['Total', '总分'],
  outOf: ['Out of', '满分'],
  missing: ['Nothing handed in', '未提交'],
  csv: ['Download the marks', '下载成绩表'],
  students: [(n: number) => `${n} ${n === 1 ? 'student' : 'students'}`, (n: number) => `${n} 人`],
  open: ['Choose a name to see that student’s working.', '点击姓名可查看该学生的作答。'],
  earlier: [
    '* Answered an earlier version, and is marked on the questions as they were then.',
    '* 作答的是较早的版本，已按当时的题目批改。',
  ],
});

export const studentCount = (count: number) => t.students(count);

/** A student's marks under a question's present number, or under `null` for those since withdrawn. */
function totalUnder({ questions }: Marked, number: number | null): Total | undefined {
  const own = questions.filter((question) => question.number === number);
  const sum = (part: keyof Total) => Number(own.reduce((total, question) => total + question[part], 0).toFixed(6));
  return own.length > 0 ? { score: sum('score'), outOf: sum('outOf') } : undefined;
}

function Share({ of }: { of?: Total }) {
  if (!of) return <span class="muted">–</span>;
  return (
    <>
      {of.score}
      <span class="muted">/{of.outOf}</span>
    </>
  );
}

interface MarksTableProps {
  assignment: Assignment;
  students: Marked[];
  missing: string[];
  onOpen: (student: Marked) => void;
  /** Further actions. */
  children: ComponentChildren;
}

export function MarksTable({ assignment, students, missing, onOpen, children }: MarksTableProps) {
  const { question } = useHost().t;
  const numbers: (number | null)[] = assignment.questions.map((_, at) => at + 1);
  if (students.some((student) => totalUnder(student, null))) numbers.push(null);
  const headings = [t.student, ...numbers.map((number) => (number ? question(number) : t.withdrawn)), t.total];
  const isEarlier = ({ revision }: Marked) => !!assignment.revision && revision !== assignment.revision;
  async function save() {
    const { toCsv } = await import('./csv');
    const rows = students.map((each) => [
      each.student,
      ...numbers.map((number) => totalUnder(each, number)?.score ?? ''),
      each.score,
      each.outOf,
    ]);
    const blanks = missing.map((name) => [name, ...headings.map(() => '')]);
    download(
      `${fileName(assignment.title, t.marks)}.csv`,
      toCsv([[...headings, t.outOf], ...rows, ...blanks]),
      'text/csv',
    );
  }
  return (
    <div class="card stack tight">
      <div class="row spread">
        <h2>
          {t.marks} <span class="hint">{t.students(students.length)}</span>
        </h2>
        <div class="row no-print">
          <button type="button" onClick={() => void save().catch(toastError)}>
            {t.csv}
          </button>
          {children}
        </div>
      </div>
      <Scroller label={t.marks}>
        <table class="figures marks-table">
          <thead>
            <tr>
              {headings.map((heading) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {students.map((each) => (
              <tr>
                <th scope="row">
                  <button type="button" class="quiet" onClick={() => onOpen(each)}>
                    {each.student}
                  </button>
                  {isEarlier(each) && '*'}
                </th>
                {numbers.map((number) => (
                  <td>
                    <Share of={totalUnder(each, number)} />
                  </td>
                ))}
                <td>
                  <strong>
                    <Share of={each} />
                  </strong>
                </td>
              </tr>
            ))}
            {missing.map((name) => (
              <tr class="missing">
                <th scope="row">{name}</th>
                <td colSpan={numbers.length + 1}>{t.missing}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {students.some(isEarlier) && <p class="hint">{t.earlier}</p>}
      <p class="hint no-print">{t.open}</p>
    </div>
  );
}
