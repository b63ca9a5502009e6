import type { Assignment, StudentMarks } from 'bayeskit';
import { askHeavy } from '../../shared/bayes';
import type { Language } from '../../shared/language';
import { textsIn } from '../exercise/texts';
import { namesIn } from '../names';
import { submissionIn } from '../paper/sitting';
import type { AnswerFile, HomeworkState } from '../work';

/** Far above any real file of answers. */
const MOST_BYTES = 2_000_000;

/** Adds the files that are not there already. Of one that holds no answers, only the name is kept. */
export async function withFiles(held: () => readonly AnswerFile[], dropped: File[]): Promise<AnswerFile[]> {
  const read = await Promise.all(
    dropped.map(async (file) => {
      const text = file.size > MOST_BYTES ? '' : await file.text();
      return { name: file.name, text: submissionIn(text) ? text : '', modified: file.lastModified };
    }),
  );
  return [...new Map([...held(), ...read].map((file) => [file.text || file.name, file])).values()];
}

export interface Marked extends StudentMarks {
  file: AnswerFile;
}

type HandedIn = Pick<HomeworkState, 'files' | 'classList' | 'overrides'>;

/** The class's marks, each tied to its file, and the files that do not count. */
export async function markFiles(assignment: Assignment, { files, classList, overrides }: HandedIn, language: Language) {
  // Of two files without a time of their own, the later in the list counts.
  const readable = files.filter(({ text }) => submissionIn(text)).sort((a, b) => a.modified - b.modified);
  const submissions = readable.map(({ text }) => submissionIn(text)!);
  const marks = await askHeavy('markClass', assignment, submissions, {
    classList: namesIn(classList),
    overrides,
    language,
  });
  const reasons = new Map(
    files.filter((file) => !readable.includes(file)).map((file) => [file, textsIn[language].notAnswers]),
  );
  const replaced: AnswerFile[] = [];
  for (const { code, index, reason } of marks.notes) {
    if (code === 'repeated-student') replaced.push(readable[index as number]);
    if (code === 'submission-left-out') reasons.set(readable[index as number], reason as string);
  }
  const byName = new Intl.Collator(language, { numeric: true });
  return {
    ...marks,
    students: marks.students
      .map((student): Marked => ({ ...student, file: readable[student.index] }))
      .sort((a, b) => byName.compare(a.student, b.student)),
    notes: marks.notes.filter(({ index }) => index === undefined),
    leftOut: [...reasons],
    replaced,
  };
}
