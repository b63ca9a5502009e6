import type { Assignment, AssignmentDraft, Problem, Theme } from 'bayeskit';
import { useRef, useState } from 'preact/hooks';
import { Callout } from '../../shared/controls';
import * as shape from '../../shared/shape';
import { Exercise } from '../exercise/Exercise';
import type { AttemptProps } from '../exercise/Working';
import { type Attempt, HELPS, type Help, NO_ATTEMPT, attemptShape } from '../exercise/attempt';
import { type Context, useHost, useResult } from '../exercise/host';
import { type Solved, solve } from '../exercise/open';
import { Paper } from '../paper/Paper';
import { type Desk, browserDesk, readStored, store } from '../paper/desk';
import { keepOldWork } from '../paper/sitting';
import { useStoredAttempts } from '../paper/stored';
import { type Course, joinCourse } from './scorm';

/** What the page has said, as it said it. */
export interface Settings {
  /** A problem or an assignment. */
  json: string;
  theme: string | null;
  seed: string | null;
  help: string | null;
  /** Tells apart two elements with the same problem. */
  id: string;
  /** Whether the page is a SCORM package. */
  scorm: boolean;
}

const VERSION_1 = { format: 'bayeskit-assignment', version: 1 } as const;

/** Where answers to a lone problem are kept, as were those to an assignment in version 1. */
const keyOf = (id: string, fingerprint: string) => `bayeskit.embed.1 ${location.pathname} ${id} ${fingerprint}`;
const savedShape = shape.object({ student: shape.text, attempts: shape.list(attemptShape) });

type MarksProps = Pick<AttemptProps, 'help' | 'onMarks'>;

function LoneProblem({ solved, storageKey, ...props }: { solved: Solved; storageKey: string } & MarksProps) {
  const { t } = useHost();
  const refused = useRef<Attempt[] | null>(null);
  const { attempts, refusal, change } = useStoredAttempts(
    () => refused.current ?? readStored(storageKey, savedShape)?.attempts ?? [],
    (attempts) => {
      const refusal = store(storageKey, { student: '', attempts });
      refused.current = refusal ? attempts : null;
      return refusal;
    },
  );
  return (
    <>
      <Exercise solved={solved} attempt={attempts[0] ?? NO_ATTEMPT} onChange={(next) => change(0, next)} {...props} />
      {refusal && <Callout tone="warn">{t[refusal]}</Callout>}
    </>
  );
}

interface Handout {
  assignment: Assignment;
  desk: Desk;
  course?: Course;
}

function WholePaper({ assignment, desk, course, help }: Handout & { help: Help }) {
  const [student, setStudent] = useState(() => course?.student ?? desk.scripts().at(0)?.student ?? '');
  return (
    <>
      {assignment.title && <strong class="part-name">{assignment.title}</strong>}
      {course && <strong>{course.name}</strong>}
      <Paper {...{ assignment, help, desk, student }} onStudent={course ? undefined : setStudent} />
    </>
  );
}

/** A page has one session with its course system. */
let session: { course?: Course } | undefined;

async function handoutOf(context: Context, draft: AssignmentDraft, { id, scorm }: Settings): Promise<Handout> {
  const { ask, language } = context;
  let assignment = await ask('createAssignment', draft, { language });
  const course = scorm ? (session ??= { course: joinCourse() }).course : undefined;
  if (course) return { assignment, desk: course.desk, course };

  // Whoever began this draft in version 1 goes on with the questions and the numbers that they saw.
  const asBegun = 'format' in draft ? assignment : await ask('createAssignment', { ...draft, ...VERSION_1 });
  const begun = readStored(keyOf(id, asBegun.id), savedShape);
  if (begun) assignment = asBegun;
  const desk = browserDesk(assignment.id, id);
  if (begun?.attempts.length) {
    const revision = assignment.id;
    if (!(await keepOldWork({ ...context, assignment, desk }, { ...begun, revision })))
      store(keyOf(id, revision), { student: '', attempts: [] });
  }
  return { assignment, desk };
}

export function Embedded(props: Settings & Pick<AttemptProps, 'onMarks'>) {
  const { json, theme, seed, help, id, scorm, onMarks } = props;
  const host = useHost();
  const { ask, language, t } = host;
  const { result, error } = useResult(async () => {
    if (help !== null && !HELPS.some((known) => known === help)) throw new Error(t.badHelp);
    if (!json && theme === null) throw new Error(t.noProblem);
    const given = json
      ? parsed(json, t.notJson)
      : await ask('generate', { theme: theme as Theme, seed: seed ?? 1, language });
    if (given instanceof Object && 'questions' in given) return handoutOf(host, given, props);
    const solved = await solve(host, given!);
    // The id is a fingerprint of the problem as it is given, so answers go when the problem changes.
    const wrapped = await ask('createAssignment', { ...VERSION_1, questions: [{ problem: given! }] });
    return { solved, storageKey: keyOf(id, wrapped.id) };
  }, [json, theme, seed, help, id, scorm]);
  const level = HELPS.find((known) => known === help);
  return (
    <div class="stack embedded" lang={language === 'zh' ? 'zh-Hans' : 'en'}>
      {error ? (
        <Callout tone="bad">&lt;bayes-homework&gt;: {error.message}</Callout>
      ) : result && 'assignment' in result ? (
        <>
          {scorm && !result.course && <Callout tone="warn">{t.noCourse}</Callout>}
          <WholePaper key={`${result.assignment.id} ${id}`} {...result} help={level ?? 'checks'} />
        </>
      ) : (
        result && <LoneProblem key={result.storageKey} {...result} help={level ?? 'full'} onMarks={onMarks} />
      )}
    </div>
  );
}

function parsed(json: string, complaint: string): Problem | AssignmentDraft | null {
  try {
    return JSON.parse(json) as Problem | AssignmentDraft | null;
  } catch (cause) {
    throw new Error(complaint, { cause });
  }
}
