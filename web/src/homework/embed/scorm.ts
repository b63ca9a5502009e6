// A course system as the place where work is kept, through the run-time interface of SCORM 1.2.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import * as shape from '../../shared/shape';
import { NO_ATTEMPT } from '../exercise/attempt';
import type { Desk, Refusal, Script } from '../paper/desk';

/** Success is `'true'`, though some systems give the boolean. */
interface Api {
  LMSInitialize(empty: ''): unknown;
  LMSGetValue(element: string): string;
  LMSSetValue(element: string, value: string): unknown;
  LMSCommit(empty: ''): unknown;
  LMSFinish(empty: ''): unknown;
}

const MOST_SUSPEND_CHARACTERS = 4096;
const VERSION = '2:';
const succeeded = (result: unknown) => String(result) === 'true';

/** The system puts its interface on a window above the content's, or above the one that opened it. */
function apiAbove(start: Window | null): Api | undefined {
  for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      const { API } = frame as { API?: Api };
      if (API) return API;
    } catch {
      // A frame of another origin cannot be looked into.
    }
  }
  return undefined;
}

const suspendedShape = shape.object({
  student: shape.text,
  person: shape.text,
  revision: shape.text,
  changes: shape.list(shape.nullable(shape.oneOf('changed', 'new'))),
  answers: shape.list(shape.record(shape.text)),
});

/** The answers without verdicts and hints, deflated, in base64. */
function suspended({ student, person, revision, changes, attempts }: Script): string {
  const json = JSON.stringify({ student, person, revision, changes, answers: attempts.map(({ answers }) => answers) });
  return VERSION + btoa(strFromU8(deflateSync(strToU8(json), { level: 9 }), true));
}

function resumed(data: string): Script[] {
  if (!data.startsWith(VERSION)) return [];
  try {
    const json = strFromU8(inflateSync(strToU8(atob(data.slice(VERSION.length)), true)));
    const { answers, ...rest } = suspendedShape(JSON.parse(json));
    return [{ ...rest, saved: 1, setAside: [], attempts: answers.map((typed) => ({ ...NO_ATTEMPT, answers: typed })) }];
  } catch {
    return [];
  }
}

export interface Course {
  /** The system's own id for the student, which is what their numbers are made from. */
  student: string;
  name: string;
  desk: Desk;
}

/** Begins the session, which ends with the page. Gives nothing where no course system answers. */
export function joinCourse(): Course | undefined {
  const api = apiAbove(window) ?? apiAbove(top!.opener as Window | null);
  if (!api || !succeeded(api.LMSInitialize(''))) return undefined;
  const set = (values: Record<string, string>): Refusal =>
    Object.entries(values).every(([element, value]) => succeeded(api.LMSSetValue(`cmi.${element}`, value)))
      ? undefined
      : 'courseRefused';
  // Without "suspend", a system may begin the next visit from nothing.
  set({ 'core.exit': 'suspend' });
  if (api.LMSGetValue('cmi.core.lesson_status') === 'not attempted') set({ 'core.lesson_status': 'incomplete' });
  addEventListener('pagehide', () => api.LMSFinish(''), { once: true });

  let scripts = resumed(api.LMSGetValue('cmi.suspend_data'));
  const name = api.LMSGetValue('cmi.core.student_name');
  return {
    student: api.LMSGetValue('cmi.core.student_id') || name || '?',
    name,
    desk: {
      scripts: () => scripts,
      save(script) {
        scripts = [script];
        const data = suspended(script);
        return data.length > MOST_SUSPEND_CHARACTERS ? 'tooLongForCourse' : set({ suspend_data: data });
      },
      report: ({ score, outOf }, isHandedIn) =>
        set({
          'core.score.min': '0',
          'core.score.max': '100',
          'core.score.raw': String(outOf && Math.round((10_000 * score) / outOf) / 100),
          ...(isHandedIn && { 'core.lesson_status': 'completed' }),
        }) ?? (succeeded(api.LMSCommit('')) ? undefined : 'courseRefused'),
    },
  };
}
