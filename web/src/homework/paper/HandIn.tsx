import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Callout } from '../../shared/controls';
import { download } from '../../shared/files';
import { messageOf } from '../../shared/toast';
import { useHost } from '../exercise/host';
import { type SolvedPaper, fileName } from '../exercise/open';
import type { Script } from './desk';
import { type Place, answersOn, submissionOf } from './sitting';

/** A pause in typing, after which the mark is sent to a course system. */
const PAUSE_MS = 400;

interface HandInProps {
  place: Place;
  paper: SolvedPaper;
  script: Script;
  /** Further things to do with the work. */
  children: ComponentChildren;
}

/** The end of a paper: how far the student has come, and how their work leaves the page. */
export function HandIn({ place, paper, script, children }: HandInProps) {
  const { t } = useHost();
  const { ask, assignment, desk } = place;
  const [failure, setFailure] = useState('');
  const [isHandedIn, setIsHandedIn] = useState(false);
  const answers = answersOn(paper, script.attempts).flat();
  const run = (action: () => Promise<void>) =>
    void action().then(
      () => setFailure(''),
      (error) => setFailure(messageOf(error)),
    );

  async function save() {
    const text = JSON.stringify(await submissionOf(place, script));
    download(`${fileName(assignment.title, script.student)}.json`, text, 'application/json');
  }
  async function report(isFinal: boolean) {
    const { students } = await ask('markClass', assignment, [await submissionOf(place, script)]);
    const refusal = desk.report?.(students[0], isFinal);
    if (refusal) throw new Error(t[refusal]);
    if (isFinal) setIsHandedIn(true);
  }
  // Merely opening the paper reports nothing, in case the course system could not keep all of the answers.
  const typed = JSON.stringify(script.attempts.map((attempt) => attempt.answers));
  const opened = useRef<string | null>(typed);
  useEffect(() => {
    if (!desk.report || typed === opened.current) return;
    opened.current = null;
    const timer = setTimeout(() => run(() => report(false)), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <div class="card stack tight no-print">
      <div class="row spread">
        <div>
          <strong>{t.answered(answers.length, paper.questions.flatMap(({ steps }) => steps).length)}</strong>
          <p class="hint" role="status">
            {desk.report ? (isHandedIn ? t.finished : t.inCourse) : script.student ? t.handIn : t.nameFirst}
          </p>
        </div>
        <div class="row">
          <button
            type="button"
            class={desk.report ? '' : 'primary'}
            disabled={!script.student}
            onClick={() => run(save)}
          >
            {t.download}
          </button>
          {desk.report && (
            <button type="button" class="primary" onClick={() => run(() => report(true))}>
              {t.finish}
            </button>
          )}
        </div>
      </div>
      {failure && <Callout tone="bad">{failure}</Callout>}
      {children}
    </div>
  );
}
