import type { Assignment, StudentMarks, Submission } from 'bayeskit';
import { askHeavy } from '../../shared/bayes';
import { type Language, strings } from '../../shared/language';
import type { AnswerFile } from '../work';

const t = strings({
  notAnswers: ['This is not a file of answers downloaded from the assignment.', '这不是从作业页面下载的答案文件。'],
});

/** Far above any real file of answers. */
const MOST_BYTES = 2_000_000;

function submissionIn({ text }: AnswerFile): Submission | undefined {
  try {
    const submission = JSON.parse(text) as Submission;
    return submission.format === 'bayeskit-answers' ? submission : undefined;
  } catch {
    return undefined;
  }
}

/** Adds the files that are not there already. Of one that holds no answers, only the name is kept. */
export async function withFiles(held: () => readonly AnswerFile[], dropped: File[]): Promise<AnswerFile[]> {
  const read = await Promise.all(
    dropped.map(async (file) => ({ name: file.name, text: file.size > MOST_BYTES ? '' : await file.text() })),
  );
  const all = [...held(), ...read.map((file) => (submissionIn(file) ? file : { ...file, text: '' }))];
  return [...new Map(all.map((file) => [file.text || file.name, file])).values()];
}

export interface Marked extends StudentMarks {
  file: AnswerFile;
}

/** The class's marks, each tied to its file, and the files that were left out. */
export async function markFiles(assignment: Assignment, files: readonly AnswerFile[], language: Language) {
  const submissions = files.map(submissionIn);
  const readable = files.filter((_, at) => submissions[at]);
  const marks = await askHeavy(
    'markClass',
    assignment,
    submissions.filter((each) => !!each),
    { language },
  );
  const reasons = new Map(files.flatMap((file, at) => (submissions[at] ? [] : [[file, t.notAnswers]])));
  for (const { index, reason, message } of marks.notes) {
    if (typeof index === 'number') reasons.set(readable[index], typeof reason === 'string' ? reason : message);
  }
  const counted = readable.filter((file) => !reasons.has(file));
  const byName = new Intl.Collator(language, { numeric: true });
  return {
    students: marks.students
      .map((student, at): Marked => ({ ...student, file: counted[at] }))
      .sort((a, b) => byName.compare(a.student, b.student)),
    mistakes: marks.mistakes,
    notes: marks.notes.filter(({ index }) => index === undefined),
    leftOut: [...reasons],
  };
}
