import { useState } from 'preact/hooks';
import { Callout, Tabs } from '../../shared/controls';
import { dropTarget } from '../../shared/files';
import { strings } from '../../shared/language';
import { Heading, startAssignment } from '../Heading';
import { Printout } from '../Printout';
import { type Question, assignmentOf } from '../course';
import { useHost, useResult } from '../exercise/host';
import { isPersonal, openPaper } from '../exercise/open';
import { Chooser } from '../problems/Chooser';
import type { Source } from '../problems/source';
import { work } from '../work';
import { HandOut } from './HandOut';
import { Marks, addFiles } from './Marks';
import { QuestionCard } from './QuestionCard';

const t = strings({
  about: [
    'Choose the questions, send your class a link, and drop in the files that come back.',
    '选好题目，把链接发给学生，再把收回的文件拖进来。',
  ],
  fresh: ['New assignment', '新建作业'],
  stage: ['Stage', '阶段'],
  questions: ['Questions', '题目'],
  marks: ['Marks', '成绩'],
  add: ['Add a question', '添加题目'],
  none: ['Add a question first.', '请先添加题目。'],
  sample: ['Sample', '样卷'],
  handedIn: [
    'Answers have been handed in. Changing a question makes this another assignment, which they no longer fit.',
    '已有学生提交了答案。修改题目后即成为另一份作业，这些答案将无法批改。',
  ],
});

export function Teacher() {
  const host = useHost();
  const { course, files } = work.state.value;
  const { questions } = course;
  const [stage, setStage] = useState<'questions' | 'marks'>(files.length > 0 ? 'marks' : 'questions');
  const [showing, show] = useState<'chooser' | 'printout' | null>(null);
  const [added, setAdded] = useState(0);
  const job = useResult(
    async () => (questions.length > 0 ? assignmentOf(course, host.language) : Promise.reject(new Error(t.none))),
    [course],
  );
  const assignment = job.error ? undefined : job.result;

  if (showing === 'printout' && assignment) {
    const personal = isPersonal(assignment);
    const open = async (name: string) => (await openPaper(host, assignment, name || t.sample)).questions;
    return (
      <Printout
        title={course.title || work.title.value}
        open={open}
        student={personal ? t.sample : ''}
        asksForNames={personal}
        offersSolution
        onClose={() => show(null)}
      />
    );
  }

  const set = (next: readonly Question[]) => work.update({ course: { ...course, questions: next } });
  function add(source: Source) {
    const id = Math.max(0, ...questions.map((each) => each.id)) + 1;
    setAdded(id);
    set([...questions, { id, title: '', source, perStudent: source.kind === 'generated', asked: null }]);
  }
  function drop(dropped: File[]) {
    setStage('marks');
    addFiles(dropped);
  }
  return (
    <div class="stack teacher" {...dropTarget(drop)}>
      <Heading title={course.title} about={t.about}>
        <button type="button" onClick={startAssignment}>
          {t.fresh}
        </button>
      </Heading>
      <Tabs label={t.stage} value={stage} options={{ questions: t.questions, marks: t.marks }} onChange={setStage}>
        {stage === 'marks' ? (
          assignment ? (
            <Marks assignment={assignment} />
          ) : (
            job.error && <Callout tone="bad">{job.error.message}</Callout>
          )
        ) : (
          <div class="setting">
            <div class="stack">
              {files.length > 0 && <Callout tone="warn">{t.handedIn}</Callout>}
              {questions.map((question, at) => (
                <QuestionCard
                  key={question.id}
                  question={question}
                  number={at + 1}
                  isNew={question.id === added}
                  language={course.language}
                  onChange={(changed) => set(questions.with(at, changed))}
                  onMoveUp={at > 0 ? () => set(questions.toSpliced(at - 1, 2, question, questions[at - 1])) : undefined}
                  onRemove={() => set(questions.toSpliced(at, 1))}
                />
              ))}
              <button type="button" class="add-question" onClick={() => show('chooser')}>
                {t.add}
              </button>
            </div>
            <HandOut course={course} assignment={assignment} failure={job.error} onPrint={() => show('printout')} />
          </div>
        )}
      </Tabs>
      {showing === 'chooser' && <Chooser title={t.add} onChoose={add} onClose={() => show(null)} />}
    </div>
  );
}
