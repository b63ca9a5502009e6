import type { Assignment } from 'bayeskit';
import { useState } from 'preact/hooks';
import { Entry } from '../../shared/Entry';
import { ask } from '../../shared/bayes';
import { Callout, Dialog, FileButton } from '../../shared/controls';
import { language, strings } from '../../shared/language';
import { messageOf } from '../../shared/toast';
import { courseOf } from '../course';
import type { Help } from '../exercise/attempt';
import { findMarks, isOn, newState, work } from '../work';

const t = strings({
  title: ['Open an assignment', '打开作业'],
  about: [
    'To go on with an assignment on this computer, open the file from “Download as JSON”, or paste the students’ link.',
    '要在这台电脑上继续使用某份作业，请打开“下载 JSON”得到的文件，或粘贴学生链接。',
  ],
  file: ['Choose the file', '选择文件'],
  link: ['The students’ link', '学生链接'],
  open: ['Open', '打开'],
  assignment: ['Assignment', '作业'],
  notAssignment: ['This is not an assignment.', '这不是一份作业。'],
});

export function assignmentIn(text: string): Assignment | undefined {
  try {
    const parsed = JSON.parse(text) as Assignment;
    return Array.isArray(parsed.questions) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** Opens as the teacher's. What this browser has collected for it comes along, and what it has handed out is kept. */
export async function openAssignment(given: Assignment | null | undefined, help: Help = 'checks'): Promise<void> {
  if (!given) throw new Error(t.notAssignment);
  const options = { language: language.peek() };
  const opened = await ask('createAssignment', given, options);
  const course = await courseOf(opened, help);
  const saved = (await isOn(opened, work.state.peek())) ? undefined : await findMarks(opened);
  if (saved) await work.resume(saved.entry);
  const held = work.state.peek();
  const assignment = { ...opened, editor: undefined };
  if (!(await isOn(opened, held)))
    return work.open(newState('teacher', { course, assignment }), course.title || t.assignment);
  const isLater = (opened.earlier?.length ?? 0) > (held.assignment!.earlier?.length ?? 0);
  if (isLater) work.update({ role: 'teacher', course, assignment });
  else if (held.role === 'marker') work.update({ role: 'teacher', course });
}

export function OpenDialog({ onClose }: { onClose: () => void }) {
  const [link, setLink] = useState('');
  const [failure, setFailure] = useState('');
  const run = (action: Promise<void>) => void action.then(onClose, (error) => setFailure(messageOf(error)));
  async function openLink() {
    const { state } = await work.readLink(new URLSearchParams(link.trim().split('?').at(-1)));
    await openAssignment(state.assignment, state.course.help);
  }
  return (
    <Dialog title={t.title} onClose={onClose}>
      <p class="hint">{t.about}</p>
      <div class="row">
        <FileButton
          class="primary"
          accept=".json"
          onFiles={([file]) => run(file.text().then((text) => openAssignment(assignmentIn(text))))}
        >
          {t.file}
        </FileButton>
      </div>
      <div class="row fields">
        <Entry label={t.link} value={link} onInput={setLink} />
        <button type="button" disabled={!link.trim()} onClick={() => run(openLink())}>
          {t.open}
        </button>
      </div>
      {failure && <Callout tone="bad">{failure}</Callout>}
    </Dialog>
  );
}
