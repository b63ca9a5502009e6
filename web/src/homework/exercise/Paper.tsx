import type { Assignment } from 'bayeskit';
import { useState } from 'preact/hooks';
import { Entry } from '../../shared/Entry';
import { Callout } from '../../shared/controls';
import { download } from '../../shared/files';
import { messageOf } from '../../shared/toast';
import { Exercise } from './Exercise';
import { type Attempt, type Help, NO_ATTEMPT, answersTo } from './attempt';
import { useHost, useResult } from './host';
import { fileName, isPersonal, openPaper } from './open';

/** A student's work on an assignment. */
export interface Script {
  student: string;
  /** By question. */
  attempts: readonly Attempt[];
}

interface PaperProps extends Script {
  assignment: Assignment;
  help: Help;
  onChange: (change: Partial<Script>) => void;
}

function NameForm({ initial, about, onName }: { initial: string; about: string; onName: (name: string) => void }) {
  const { t } = useHost();
  const [name, setName] = useState(initial);
  const submit = (event: Event) => {
    event.preventDefault();
    onName(name.trim());
  };
  return (
    <form class="card stack tight name-form no-print" onSubmit={submit}>
      <div class="row fields">
        <Entry label={t.student} value={name} onInput={setName} />
        <button type="submit" class="primary" disabled={!name.trim()}>
          {t.start}
        </button>
      </div>
      <p class="hint">{about}</p>
    </form>
  );
}

/** An assignment as a student works on it and hands it in. */
export function Paper({ assignment, help, student, attempts, onChange }: PaperProps) {
  const host = useHost();
  const { ask, language, t } = host;
  const [isRenaming, setIsRenaming] = useState(false);
  const [failure, setFailure] = useState('');
  const personal = isPersonal(assignment);
  const { result: paper, error } = useResult(
    async () => (personal && !student ? undefined : openPaper(host, assignment, student)),
    [assignment, student],
  );
  const questions = paper?.questions ?? [];
  const attemptAt = (at: number) => attempts[at] ?? NO_ATTEMPT;
  const answers = questions.map(({ prompts }, at) => answersTo(prompts, attemptAt(at).answers));

  async function handIn() {
    const submission = await ask('createSubmission', assignment, { student, answers }, { language });
    download(`${fileName(assignment.title, student)}.json`, JSON.stringify(submission), 'application/json');
  }
  function rename(name: string) {
    setIsRenaming(false);
    onChange({ student: name });
  }
  return (
    <div class="stack paper">
      {student && !isRenaming ? (
        <p class="row">
          <strong>{student}</strong>
          <button type="button" class="quiet no-print" onClick={() => setIsRenaming(true)}>
            {t.changeName}
          </button>
        </p>
      ) : (
        <NameForm initial={student} about={personal ? t.personal : t.named} onName={rename} />
      )}
      {error && <Callout tone="bad">{error.message}</Callout>}
      {questions.map((question, at) => (
        <div class="stack tight">
          <h2>
            {t.question(at + 1)}
            {question.title && ` · ${question.title}`} <span class="hint">{t.marks(question.prompts.length)}</span>
          </h2>
          <Exercise
            solved={question}
            help={help}
            attempt={attemptAt(at)}
            onChange={(attempt) =>
              onChange({ attempts: questions.map((_, each) => (each === at ? attempt : attemptAt(each))) })
            }
          />
        </div>
      ))}
      {paper && (
        <div class="card row spread no-print">
          <div>
            <strong>{t.answered(answers.flat().length, paper.outOf)}</strong>
            <p class="hint">{student ? t.handIn : t.nameFirst}</p>
          </div>
          <button
            type="button"
            class="primary"
            disabled={!student}
            onClick={() =>
              void handIn()
                .then(() => '', messageOf)
                .then(setFailure)
            }
          >
            {t.download}
          </button>
        </div>
      )}
      {failure && <Callout tone="bad">{failure}</Callout>}
    </div>
  );
}
