import { useEffect, useState } from 'preact/hooks';
import { Callout, Tabs } from '../../shared/controls';
import { dropTarget } from '../../shared/files';
import { strings } from '../../shared/language';
import { toast, toastError } from '../../shared/toast';
import { Heading, startAssignment } from '../Heading';
import { Printout } from '../Printout';
import { type Question, newQuestion } from '../course';
import { useHost, useResult } from '../exercise/host';
import { isPersonal, openPaper } from '../exercise/open';
import { Chooser } from '../problems/Chooser';
import type { Source } from '../problems/source';
import { currentAssignment, work } from '../work';
import { Feedback } from './Feedback';
import { HandOut } from './HandOut';
import { Marks, addFiles } from './Marks';
import { OpenDialog, assignmentIn, openAssignment } from './OpenDialog';
import { QuestionCard } from './QuestionCard';
import type { Marked } from './marking';

const t = strings({
  about: [
    'Choose the questions, send your class a link, and drop in the files that come back.',
    '选好题目，把链接发给学生，再把收回的文件拖进来。',
  ],
  fresh: ['New assignment', '新建作业'],
  open: ['Open…', '打开…'],
  stage: ['Stage', '阶段'],
  questions: ['Questions', '题目'],
  marks: ['Marks', '成绩'],
  add: ['Add a question', '添加题目'],
  removed: ['Question removed', '已删除题目'],
  sample: ['Sample', '样卷'],
  revised: [
    'This differs from what you handed out. Hand it out again: students keep the answers that still apply, and each file is marked on the questions that its student saw.',
    '题目与已发布的版本不同，请重新发布。学生仍然适用的答案会保留，每份答卷都按该学生看到的题目批改。',
  ],
  onlyMarks: [
    'This was opened from the students’ page, so it shows no solutions. To see them or to change a question, use “Open…”.',
    '这份作业是从学生页面打开的，因此不显示解答。要查看解答或修改题目，请使用“打开…”。',
  ],
  unfinished: ['Put the questions in order to see the marks.', '请先改正题目中的问题，才能查看成绩。'],
});

const setQuestions = (questions: readonly Question[]) =>
  work.update({ course: { ...work.state.peek().course, questions } });

function Questions() {
  const { questions, language } = work.state.value.course;
  const [isChoosing, setIsChoosing] = useState(false);
  const [added, setAdded] = useState(0);
  const [newId, setNewId] = useState(Math.max(0, ...questions.map(({ id }) => id)) + 1);
  function add(source: Source, _name: string, wording: string) {
    setAdded(newId);
    setNewId(newId + 1);
    setQuestions([...questions, { ...newQuestion(newId, source), wording }]);
  }
  function remove(at: number) {
    setQuestions(questions.toSpliced(at, 1));
    toast(t.removed, () => setQuestions(work.state.peek().course.questions.toSpliced(at, 0, questions[at])));
  }
  return (
    <>
      {questions.map((question, at) => (
        <QuestionCard
          key={question.id}
          question={question}
          number={at + 1}
          isNew={question.id === added}
          language={language}
          onChange={(changed) =>
            setQuestions(work.state.peek().course.questions.map((each) => (each.id === changed.id ? changed : each)))
          }
          onMoveUp={
            at > 0 ? () => setQuestions(questions.toSpliced(at - 1, 2, question, questions[at - 1])) : undefined
          }
          onRemove={() => remove(at)}
        />
      ))}
      <button type="button" class="add-question" onClick={() => setIsChoosing(true)}>
        {t.add}
      </button>
      {isChoosing && <Chooser title={t.add} onChoose={add} onClose={() => setIsChoosing(false)} />}
    </>
  );
}

export function Teacher() {
  const host = useHost();
  const state = work.state.value;
  const { course, files, role, assignment: handedOut } = state;
  const [stage, setStage] = useState<'questions' | 'marks'>(files.length > 0 ? 'marks' : 'questions');
  const [showing, show] = useState<'printout' | 'open' | Marked[] | null>(null);
  useEffect(() => {
    if (files.length > 0) setStage('marks');
  }, [files]);
  const close = () => show(null);
  const job = useResult(() => currentAssignment(state), [course, handedOut]);
  const assignment = job.error ? undefined : job.result;
  // A question that is half typed does not hold up the marks of what was handed out.
  const marked = assignment ?? (job.error && role === 'teacher' ? handedOut : null);
  const showsAnswers = role === 'teacher' || course.help === 'full';

  if (showing === 'printout' && assignment) {
    const personal = isPersonal(assignment);
    const open = async (name: string) => (await openPaper(host, assignment, name || t.sample)).questions;
    return (
      <Printout
        title={course.title || work.title.value}
        open={open}
        student={personal ? t.sample : ''}
        classList={personal ? state.classList : undefined}
        offersSolution
        onClose={close}
      />
    );
  }
  if (Array.isArray(showing) && marked)
    return <Feedback assignment={marked} students={showing} offersAnswers={showsAnswers} onClose={close} />;

  /** The assignment's own file may come with the answers. */
  async function take(dropped: File[]) {
    const assignments = await Promise.all(dropped.map(async (file) => assignmentIn(await file.text())));
    const answers = dropped.filter((_, at) => !assignments[at]);
    for (const each of assignments) if (each) await openAssignment(each);
    if (answers.length > 0) addFiles(answers);
  }
  const onFiles = (dropped: File[]) => void take(dropped).catch(toastError);
  const marks = marked ? (
    <Marks assignment={marked} showsAnswers={showsAnswers} onFiles={onFiles} onFeedback={show} />
  ) : (
    job.error && <Callout tone="bad">{role === 'teacher' ? t.unfinished : job.error.message}</Callout>
  );
  const isRevised = handedOut && assignment && assignment.revision !== (handedOut.revision ?? assignment.id);
  return (
    <div class="stack teacher" {...dropTarget(onFiles)}>
      <Heading title={course.title} about={role === 'marker' ? t.onlyMarks : t.about}>
        <button type="button" onClick={startAssignment}>
          {t.fresh}
        </button>
        <button type="button" onClick={() => show('open')}>
          {t.open}
        </button>
      </Heading>
      {role === 'marker' ? (
        marks
      ) : (
        <Tabs label={t.stage} value={stage} options={{ questions: t.questions, marks: t.marks }} onChange={setStage}>
          {stage === 'marks' ? (
            marks
          ) : (
            <div class="setting">
              <div class="stack">
                <Questions />
              </div>
              <HandOut course={course} isReady={!!assignment} failure={job.error} onPrint={() => show('printout')}>
                {isRevised && <Callout>{t.revised}</Callout>}
              </HandOut>
            </div>
          )}
        </Tabs>
      )}
      {showing === 'open' && <OpenDialog onClose={close} />}
    </div>
  );
}
