import type { Assignment } from 'bayeskit';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Entry } from '../../shared/Entry';
import { Callout, Select } from '../../shared/controls';
import type { Failure } from '../../shared/failure';
import { copy, download } from '../../shared/files';
import { strings } from '../../shared/language';
import { toastError } from '../../shared/toast';
import { Share } from '../../shell/Share';
import { type Course, withEditor } from '../course';
import { fileName } from '../exercise/open';
import { handOut, work } from '../work';
import { embedCode, scormPackage, singleFile } from './exports';

const t = strings({
  handOut: ['Hand it out', '发布作业'],
  title: ['Assignment’s title', '作业标题'],
  help: ['While they work, students get', '学生作答时可以看到'],
  full: ['Verdicts, hints and solutions', '批改结果、提示和解答'],
  checks: ['Verdicts and hints', '批改结果和提示'],
  none: ['No feedback', '不提供反馈'],
  names: ['Language of generated tables', '生成的表格所用语言'],
  link: ['Link for students', '生成学生链接'],
  print: ['Print…', '打印…'],
  html: ['Download as one web page', '下载为单个网页文件'],
  scorm: ['Download for Moodle or Blackboard (SCORM)', '下载 SCORM 课件包（Moodle、Blackboard）'],
  keep: [
    'A browser may erase what it has saved. Keep the JSON file, which opens here on any computer.',
    '浏览器可能会清除已保存的内容。请保留 JSON 文件，它在任何电脑上都能在此打开。',
  ],
  embed: ['Copy code for a course page', '复制课程网页嵌入代码'],
  json: ['Download as JSON', '下载 JSON'],
  secret: [
    'The link holds the whole assignment, so a determined student can have it solved. Use it for practice and homework, not for an exam.',
    '链接包含整份作业，有心的学生可以借此算出答案，因此适合练习和平时作业，不适合考试。',
  ],
  unfinished: ['It can be handed out once every question is in order.', '所有题目都没有问题后才能发布。'],
});

interface HandOutProps {
  course: Course;
  /** Not while a question has a fault. */
  isReady: boolean;
  failure?: Failure;
  onPrint: () => void;
  /** What the teacher should know first. */
  children: ComponentChildren;
}

export function HandOut({ course, isReady, failure, onPrint, children }: HandOutProps) {
  const [isSharing, setIsSharing] = useState(false);
  const update = (change: Partial<Course>) => work.update({ course: { ...course, ...change } });
  const action = (name: string, kind: string, run: (assignment: Assignment) => unknown) => (
    <button type="button" class={kind} disabled={!isReady} onClick={() => void handOut().then(run).catch(toastError)}>
      {name}
    </button>
  );
  const save = (extension: string, type: string, contents: BlobPart) =>
    download(`${fileName(course.title) || 'assignment'}.${extension}`, contents, type);
  return (
    <div class="card stack hand-out">
      <h2>{t.handOut}</h2>
      <Entry
        label={t.title}
        value={course.title}
        onInput={(title) => {
          if (title.trim()) work.rename(title);
          update({ title });
        }}
      />
      <Select
        label={t.help}
        value={course.help}
        options={{ none: t.none, checks: t.checks, full: t.full }}
        onChange={(help) => update({ help })}
      />
      {course.questions.some(({ source }) => source.kind === 'generated') && (
        <Select
          label={t.names}
          value={course.language}
          options={{ en: 'English', zh: '中文' }}
          onChange={(language) => update({ language })}
        />
      )}
      {children}
      {failure && (
        <Callout tone="warn">
          {failure.details?.option || failure.details?.column ? t.unfinished : failure.message}
        </Callout>
      )}
      <div class="row">
        {action(t.link, 'primary', () => setIsSharing(true))}
        {action(t.print, '', onPrint)}
      </div>
      <p class="hint">{t.secret}</p>
      <div class="row more-ways">
        {action(t.html, 'quiet', async (made) => save('html', 'text/html', await singleFile(made, course.help)))}
        {action(t.scorm, 'quiet', async (made) =>
          save('zip', 'application/zip', await scormPackage(made, course.help)),
        )}
        {action(t.embed, 'quiet', (made) => copy(embedCode(made, course.help)))}
        {action(t.json, 'quiet', (made) =>
          save('json', 'application/json', JSON.stringify(withEditor(made, course), null, 2)),
        )}
      </div>
      <p class="hint">{t.keep}</p>
      {isSharing && <Share link={() => work.link()} onClose={() => setIsSharing(false)} />}
    </div>
  );
}
