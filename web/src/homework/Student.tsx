import type { Assignment } from 'bayeskit';
import { useState } from 'preact/hooks';
import { Callout } from '../shared/controls';
import { strings } from '../shared/language';
import { removeEntry } from '../shared/storage';
import { toastError } from '../shared/toast';
import { Heading } from './Heading';
import { Printout } from './Printout';
import { type Context, useHost, useResult } from './exercise/host';
import { isPersonal } from './exercise/open';
import { Paper } from './paper/Paper';
import { type Desk, browserDesk } from './paper/desk';
import { keepOldWork, scriptOn, sitDown } from './paper/sitting';
import { type HomeworkState, currentAssignment, findMarks, isOn, newState, otherWork, work } from './work';

const t = strings({
  about: [
    'Your answers are saved in this browser as you type. Download them at the end to hand in.',
    '答案会随时保存在此浏览器中。完成后请下载并提交。',
  ],
  print: ['Print…', '打印…'],
  teacher: ['I am the teacher: mark this assignment', '我是老师：批改这份作业'],
});

/** Moves answers that version 1 saved with a piece of work to the desk, and says whether they are safe there. */
async function moveAnswers(context: Context, desk: Desk, state: HomeworkState): Promise<boolean> {
  if (state.attempts.length === 0) return true;
  return !(await keepOldWork({ ...context, desk, assignment: await currentAssignment(state) }, state));
}

const revisions = ({ assignment }: HomeworkState) => assignment?.earlier?.length ?? 0;

/** Students open a link again and again. Its pieces of saved work become one, on the latest revision among them. */
async function gather(context: Context): Promise<{ assignment: Assignment; desk: Desk }> {
  const [piece, own] = [work.opened.peek(), work.state.peek()];
  const linked = await currentAssignment(own);
  const desk = browserDesk(linked.id);
  const attempts = (await moveAnswers(context, desk, own)) ? [] : own.attempts;
  const copies = [];
  for await (const saved of otherWork()) {
    if (saved.state.role !== 'student' || !(await isOn(linked, saved.state))) continue;
    if (await moveAnswers(context, desk, saved.state)) copies.push(saved);
  }
  const latest = copies.reduce((best, { state }) => (revisions(state) > revisions(best) ? state : best), own);
  if (piece === work.opened.peek()) {
    if (latest !== own || attempts.length < own.attempts.length)
      work.update({ assignment: latest.assignment, course: latest.course, attempts });
    for (const { entry } of copies) await removeEntry(entry.id);
  }
  return { assignment: await currentAssignment(latest), desk };
}

export function Student() {
  const host = useHost();
  const { course, student } = work.state.value;
  const [isPrinting, setIsPrinting] = useState(false);
  const { result, error } = useResult(async () => {
    const gathered = await gather(host);
    return { ...gathered, marks: await findMarks(gathered.assignment) };
  }, []);
  const { assignment, desk, marks } = result ?? {};
  if (isPrinting && result) {
    async function open() {
      const paper = await sitDown({ ...host, ...result! }, student);
      const { attempts } = scriptOn(result!.desk, paper);
      return paper.questions.map((question, at) => ({ ...question, answers: attempts.at(at)?.answers }));
    }
    return (
      <Printout
        title={course.title || work.title.value}
        open={open}
        student={student}
        offersSolution={course.help === 'full'}
        onClose={() => setIsPrinting(false)}
      />
    );
  }
  function mark() {
    if (marks) work.resume(marks.entry).catch(toastError);
    else work.open(newState('marker', { course, assignment }), work.title.value);
  }
  return (
    <div class="stack">
      <Heading title={course.title} about={t.about}>
        <button
          type="button"
          disabled={!assignment || (isPersonal(assignment) && !student)}
          onClick={() => setIsPrinting(true)}
        >
          {t.print}
        </button>
      </Heading>
      {error && <Callout tone="bad">{error.message}</Callout>}
      {assignment && desk && (
        <Paper
          {...{ assignment, desk, student }}
          help={course.help}
          onStudent={(student) => work.update({ student })}
        />
      )}
      {/* Marking one's own file would give the verdicts that the teacher has withheld. */}
      {assignment && !student && (marks || course.help !== 'none') && (
        <div class="no-print">
          <button type="button" class="quiet" onClick={mark}>
            {t.teacher}
          </button>
        </div>
      )}
    </div>
  );
}
