import type { Assignment, AssignmentDraft, Problem, Theme } from 'bayeskit';
import { useState } from 'preact/hooks';
import { Callout } from '../../shared/controls';
import * as shape from '../../shared/shape';
import { Exercise, type Solved } from '../exercise/Exercise';
import { Paper, type Script } from '../exercise/Paper';
import type { AttemptProps } from '../exercise/Working';
import { HELPS, NO_ATTEMPT, attemptShape } from '../exercise/attempt';
import { useHost, useResult } from '../exercise/host';
import { solve } from '../exercise/open';

/** What the page has said, as it said it. */
export interface Settings {
  /** A problem or an assignment. */
  json: string;
  theme: string | null;
  seed: string | null;
  help: string | null;
  /** Tells apart two elements with the same problem. */
  id: string;
}

/** The version is part of the key, so an older script never overwrites what a newer one has stored. */
const STORE = 'bayeskit.embed.1';
const savedShape = shape.object({
  student: shape.text,
  attempts: shape.list(attemptShape),
});
const BLANK: Script = { student: '', attempts: [] };

/** A student's answers, kept in the course page's own storage. */
function useScript(key: string) {
  const [{ script, isSaved }, set] = useState(() => {
    try {
      return { script: savedShape(JSON.parse(localStorage.getItem(key)!)), isSaved: true };
    } catch {
      return { script: BLANK, isSaved: true };
    }
  });
  function update(change: Partial<Script>) {
    const next = { ...script, ...change };
    try {
      localStorage.setItem(key, JSON.stringify(next));
      set({ script: next, isSaved: true });
    } catch {
      set({ script: next, isSaved: false });
    }
  }
  return { script, isSaved, update };
}

type Content = { key: string } & ({ assignment: Assignment } | { solved: Solved });

function Answering({ content, help, onMarks }: { content: Content } & Pick<AttemptProps, 'help' | 'onMarks'>) {
  const { t } = useHost();
  const { script, isSaved, update } = useScript(content.key);
  return (
    <>
      {'assignment' in content ? (
        <>
          {content.assignment.title && <strong class="part-name">{content.assignment.title}</strong>}
          <Paper assignment={content.assignment} help={help} {...script} onChange={update} />
        </>
      ) : (
        <Exercise
          solved={content.solved}
          help={help}
          attempt={script.attempts[0] ?? NO_ATTEMPT}
          onChange={(attempt) => update({ attempts: [attempt] })}
          onMarks={onMarks}
        />
      )}
      {!isSaved && <Callout tone="warn">{t.notSaved}</Callout>}
    </>
  );
}

export function Embedded({ json, theme, seed, help, id, onMarks }: Settings & Pick<AttemptProps, 'onMarks'>) {
  const host = useHost();
  const { ask, language, t } = host;
  const { result, error } = useResult(async (): Promise<Content> => {
    if (help !== null && !HELPS.some((known) => known === help)) throw new Error(t.badHelp);
    if (!json && theme === null) throw new Error(t.noProblem);
    const given = json
      ? (JSON.parse(json) as Problem | AssignmentDraft | null)
      : await ask('generate', { theme: theme as Theme, seed: seed ?? 1, language });
    const isAssignment = given instanceof Object && 'questions' in given;
    const content = isAssignment
      ? { assignment: await ask('createAssignment', given, { language }) }
      : { solved: await solve(host, given!) };
    // An assignment's id is a fingerprint of its questions, so answers to a problem go when the problem changes.
    const { id: fingerprint } =
      content.assignment ?? (await ask('createAssignment', { questions: [{ problem: given as Problem }] }));
    return { ...content, key: `${STORE} ${location.pathname} ${id} ${fingerprint}` };
  }, [json, theme, seed, help, id]);
  const level = HELPS.find((known) => known === help) ?? (result && 'assignment' in result ? 'checks' : 'full');
  return (
    <div class="stack embedded" lang={language === 'zh' ? 'zh-Hans' : 'en'}>
      {error ? (
        <Callout tone="bad">&lt;bayes-homework&gt;: {error.message}</Callout>
      ) : (
        result && <Answering key={result.key} content={result} help={level} onMarks={onMarks} />
      )}
    </div>
  );
}
