import type { Assignment } from 'bayeskit';
import { useState } from 'preact/hooks';
import { Callout, FileButton } from '../../shared/controls';
import { messageOf } from '../../shared/toast';
import { Exercise } from '../exercise/Exercise';
import { type Help, NO_ATTEMPT } from '../exercise/attempt';
import { useHost, useResult } from '../exercise/host';
import { type SolvedPaper, isPersonal } from '../exercise/open';
import { HandIn } from './HandIn';
import { NameForm } from './NameForm';
import type { Desk, Script } from './desk';
import { type Place, scriptOn, sitDown, submissionIn, submissionOf, takeIn } from './sitting';
import { useStoredAttempts } from './stored';

function SetAside({ answers }: { answers: Script['setAside'] }) {
  const { t } = useHost();
  if (answers.length === 0) return null;
  return (
    <details class="no-print">
      <summary>{t.setAside(answers.length)}</summary>
      <ul class="notes">
        {answers.map(({ question, title, answer }) => (
          <li>
            {t.question(question)}: {title} = {answer}
          </li>
        ))}
      </ul>
    </details>
  );
}

interface QuestionsProps {
  place: Place;
  paper: SolvedPaper;
  help: Help;
  onErased: () => void;
}

function Questions({ place, paper, help, onErased }: QuestionsProps) {
  const { t } = useHost();
  const { desk } = place;
  const [isErasing, setIsErasing] = useState(false);
  const { refusal, change } = useStoredAttempts(
    () => scriptOn(desk, paper).attempts,
    (attempts) => desk.save({ ...scriptOn(desk, paper), attempts, saved: Date.now() }),
  );
  const script = scriptOn(desk, paper);
  function erase() {
    for (const each of desk.scripts()) if (each.person === paper.person) desk.remove?.(each);
    onErased();
  }
  return (
    <>
      <SetAside answers={script.setAside} />
      {paper.questions.map((question, at) => (
        <div class="stack tight">
          <h2>
            {t.question(at + 1)}
            {question.title && ` · ${question.title}`} <span class="hint">{t.marks(question.outOf)}</span>
          </h2>
          {script.changes[at] && <Callout>{t[script.changes[at]]}</Callout>}
          <Exercise
            solved={question}
            help={help}
            attempt={script.attempts[at] ?? NO_ATTEMPT}
            onChange={(attempt) => change(at, attempt)}
          />
        </div>
      ))}
      {refusal && (
        <div class="not-saved" role="alert">
          <Callout tone="warn">{t[refusal]}</Callout>
        </div>
      )}
      <HandIn place={place} paper={paper} script={script}>
        {desk.remove && script.saved > 0 && (
          <div class="row">
            <button
              type="button"
              class="quiet"
              onBlur={() => setIsErasing(false)}
              onClick={({ detail }) => (isErasing && detail < 2 ? erase() : setIsErasing(true))}
            >
              {isErasing ? t.eraseForGood : t.erase}
            </button>
          </div>
        )}
      </HandIn>
    </>
  );
}

interface PaperProps {
  assignment: Assignment;
  help: Help;
  desk: Desk;
  student: string;
  /** Absent where a course system says who the student is. */
  onStudent?: (name: string) => void;
}

/** An assignment as a student works on it and hands it in. */
export function Paper({ assignment, help, desk, student, onStudent }: PaperProps) {
  const host = useHost();
  const { ask, language, t } = host;
  const place = { ...host, assignment, desk };
  const [failure, setFailure] = useState('');
  const personal = isPersonal(assignment);
  const [openings, setOpenings] = useState(0);
  const { result, error } = useResult(
    async () => ({ student, paper: personal && !student ? undefined : await sitDown(place, student) }),
    [assignment, desk, student, openings],
  );
  // While one student's paper is being opened, the last one's must not take their typing.
  const paper = !error && result?.student === student ? result.paper : undefined;
  const run = (action: Promise<void>) =>
    void action
      .then(() => '', messageOf)
      .then(setFailure)
      .then(() => setOpenings((count) => count + 1));

  async function rename(name: string, bringsAnswers: boolean) {
    if (bringsAnswers && paper) await takeIn(place, name, await submissionOf(place, scriptOn(desk, paper)));
    onStudent?.(name);
  }
  async function reopen(file: File) {
    const resume = submissionIn(await file.text());
    if (!resume) throw new Error(t.notAnswers);
    const owner = await ask('openAssignment', assignment, { resume, language });
    if (!onStudent && owner.person !== paper?.person) throw new Error(t.othersFile(owner.student));
    await takeIn(place, owner.student, resume, 'new');
    onStudent?.(owner.student);
  }
  return (
    <div class="stack paper">
      {onStudent && (
        <NameForm
          key={student}
          student={student}
          latest={desk.scripts().find((script) => script.student)?.student}
          isPersonal={personal}
          onName={(name, bringsAnswers) => run(rename(name, bringsAnswers))}
        />
      )}
      <div class="row no-print">
        {!desk.report && <p class="hint">{t.mayErase}</p>}
        <FileButton accept=".json" class="quiet" onFiles={([file]) => run(reopen(file))}>
          {t.reopen}
        </FileButton>
      </div>
      {(failure || error) && <Callout tone="bad">{failure || error!.message}</Callout>}
      {paper?.hasNewer && <Callout tone="warn">{t.hasNewer}</Callout>}
      {paper && (
        <Questions key={paper.person} place={place} paper={paper} help={help} onErased={() => onStudent?.('')} />
      )}
    </div>
  );
}
