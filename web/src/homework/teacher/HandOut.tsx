import type { Assignment } from 'bayeskit';
import { useState } from 'preact/hooks';
import { Entry } from '../../shared/Entry';
import { Callout, Select } from '../../shared/controls';
import type { Failure } from '../../shared/failure';
import { copy, download } from '../../shared/files';
import { strings } from '../../shared/language';
import { Share } from '../../shell/Share';
import type { Course } from '../course';
import type { Help } from '../exercise/attempt';
import { fileName } from '../exercise/open';
import { work } from '../work';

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
  embed: ['Copy code for a course page', '复制课程网页嵌入代码'],
  json: ['Download as JSON', '下载 JSON'],
  secret: [
    'The link holds the whole assignment, so a determined student can have it solved. Use it for practice and homework, not for an exam. After changing a question, hand out a new link.',
    '链接包含整份作业，有心的学生可以借此算出答案，因此适合练习和平时作业，不适合考试。修改题目后，请重新发布链接。',
  ],
  unfinished: ['It can be handed out once every question is in order.', '所有题目都没有问题后才能发布。'],
});

/** With `<` escaped, no text in a question can end the script element. */
function embedCode(assignment: Assignment, help: Help): string {
  const json = JSON.stringify(assignment).replaceAll('<', '\\u003c');
  return [
    `<script src="${new URL('bayes-homework.js', location.href).href}" defer></script>`,
    `<bayes-homework lang="${assignment.language}" help="${help}">`,
    `  <script type="application/json">${json}</script>`,
    '</bayes-homework>',
  ].join('\n');
}

interface HandOutProps {
  course: Course;
  /** Absent while a question has a fault. */
  assignment?: Assignment;
  failure?: Failure;
  onPrint: () => void;
}

export function HandOut({ course, assignment, failure, onPrint }: HandOutProps) {
  const [isSharing, setIsSharing] = useState(false);
  const update = (change: Partial<Course>) => work.update({ course: { ...course, ...change } });
  const action = (name: string, kind: string, run: (assignment: Assignment) => unknown) => (
    <button type="button" class={kind} disabled={!assignment} onClick={() => void run(assignment!)}>
      {name}
    </button>
  );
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
        {action(t.embed, 'quiet', (made) => copy(embedCode(made, course.help)))}
        {action(t.json, 'quiet', (made) =>
          download(`${fileName(course.title || 'assignment')}.json`, JSON.stringify(made, null, 2), 'application/json'),
        )}
      </div>
      {isSharing && <Share link={() => work.link()} onClose={() => setIsSharing(false)} />}
    </div>
  );
}
