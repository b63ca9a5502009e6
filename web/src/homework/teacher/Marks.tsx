import type { Assignment, CommonMistake } from 'bayeskit';
import { useState } from 'preact/hooks';
import { Entry } from '../../shared/Entry';
import { JobStatus } from '../../shared/JobStatus';
import { heavyEngine } from '../../shared/bayes';
import { Callout, FileButton } from '../../shared/controls';
import { useJob } from '../../shared/job';
import { strings } from '../../shared/language';
import { toast, toastError } from '../../shared/toast';
import { useHost } from '../exercise/host';
import { askToKeep } from '../paper/desk';
import { type AnswerFile, work } from '../work';
import { MarksTable, studentCount } from './MarksTable';
import { ScriptDialog } from './ScriptDialog';
import { type Marked, markFiles, withFiles } from './marking';

const t = strings({
  drop: [
    'Drop the files that your students handed in here. They are marked on this computer.',
    '把学生提交的文件拖到这里。批改在本机完成。',
  ],
  choose: ['Add answer files', '添加答案文件'],
  remove: ['Remove this file', '移除此文件'],
  removed: [(name: string) => `Removed ${name}`, (name: string) => `已移除 ${name}`],
  forget: ['Discard this mark', '删除此评分'],
  leftOut: ['was left out.', '未计入。'],
  replaced: ['Replaced by a later file of the same student:', '以下文件已被同一学生后来提交的文件取代：'],
  mistakes: ['The most common mistakes', '最常见的错误'],
  classList: ['Class list', '班级名单'],
  names: ['One name or number a line, as students type it', '每行一个姓名或学号，与学生所填的一致'],
  feedback: ['Feedback to hand back…', '发还批改反馈…'],
  print: ['Print', '打印'],
});

export function addFiles(dropped: File[]): void {
  askToKeep();
  withFiles(() => work.state.peek().files, dropped).then((files) => work.update({ files }), toastError);
}

function remove(file: AnswerFile) {
  const without = () => work.state.peek().files.filter((each) => each !== file);
  work.update({ files: without() });
  toast(t.removed(file.name), () => work.update({ files: [...without(), file] }));
}

function Mistakes({ mistakes }: { mistakes: CommonMistake[] }) {
  const list = new Intl.ListFormat(useHost().language, { type: 'conjunction', style: 'narrow' });
  if (mistakes.length === 0) return null;
  return (
    <div class="card stack tight">
      <h2>{t.mistakes}</h2>
      <ul class="mistakes">
        {mistakes.map(({ message, students }) => (
          <li>
            <strong>{studentCount(students.length)}</strong>
            <span>{message}</span>
            <span class="hint">{list.format(students)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Warning({ action, onAction, children }: { action?: string; onAction: () => void; children: string }) {
  const button = action && (
    <button type="button" class="no-print" onClick={onAction}>
      {action}
    </button>
  );
  return (
    <Callout tone="warn" action={button}>
      {children}
    </Callout>
  );
}

interface MarksProps {
  assignment: Assignment;
  showsAnswers: boolean;
  onFiles: (files: File[]) => void;
  onFeedback: (students: Marked[]) => void;
}

export function Marks({ assignment, showsAnswers, onFiles, onFeedback }: MarksProps) {
  const { language } = useHost();
  const { files, classList, overrides } = work.state.value;
  const [opened, open] = useState<AnswerFile>();
  const job = useJob(heavyEngine, () => markFiles(assignment, { files, classList, overrides }, language), [
    assignment,
    files,
    classList,
    overrides,
    language,
  ]);
  const marks = job.error ? undefined : job.result;
  const marked = marks?.students.find(({ file }) => file === opened);
  return (
    <>
      <div class={files.length > 0 ? 'drop-place no-print' : 'drop-place empty no-print'}>
        <p class="muted">{t.drop}</p>
        <FileButton class="primary" accept=".json" multiple onFiles={onFiles}>
          {t.choose}
        </FileButton>
      </div>
      <details class="no-print">
        <summary>{t.classList}</summary>
        <Entry label={t.names} rows={6} value={classList} onInput={(classList) => work.update({ classList })} />
      </details>
      <JobStatus job={job} />
      {marks?.leftOut.map(([file, reason]) => (
        <Warning action={t.remove} onAction={() => remove(file)}>{`${file.name} ${t.leftOut} ${reason}`}</Warning>
      ))}
      {marks?.notes.map(({ message, override }) => (
        <Warning
          action={override === undefined ? undefined : t.forget}
          onAction={() => work.update({ overrides: overrides.filter((_, at) => at !== override) })}
        >
          {message}
        </Warning>
      ))}
      {marks && marks.students.length + marks.missing.length > 0 && (
        <div class="columns marks">
          <MarksTable {...marks} assignment={assignment} onOpen={({ file }) => open(file)}>
            <button type="button" disabled={marks.students.length === 0} onClick={() => onFeedback(marks.students)}>
              {t.feedback}
            </button>
            <button type="button" onClick={() => print()}>
              {t.print}
            </button>
          </MarksTable>
          <Mistakes mistakes={marks.mistakes} />
        </div>
      )}
      {marks && marks.replaced.length > 0 && (
        <p class="hint no-print">
          {t.replaced} {marks.replaced.map(({ name }) => name).join(', ')}
        </p>
      )}
      {marked && (
        <ScriptDialog
          assignment={assignment}
          marked={marked}
          showsAnswers={showsAnswers}
          onRemove={() => {
            open(undefined);
            remove(marked.file);
          }}
          onClose={() => open(undefined)}
        />
      )}
    </>
  );
}
