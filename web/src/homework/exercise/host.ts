// What an exercise needs from the page around it, which is either the site or a course page.
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Ask } from '../../shared/bayes';
import { useJob } from '../../shared/job';
import type { Language } from '../../shared/language';
import { textsIn } from './texts';

export interface Context {
  ask: Ask;
  language: Language;
}

export const Host = createContext<Context>(null!);

export function useHost() {
  const host = useContext(Host);
  return { ...host, t: textsIn[host.language] };
}

/** Several exercises share one engine, so none of them may stop it. */
const unstoppable = { cancel() {} };

/** The result of `task`, worked out again when `inputs` or the language change. */
export function useResult<Result>(task: () => Promise<Result>, inputs: unknown[]) {
  return useJob(unstoppable, task, [...inputs, useContext(Host).language]);
}
