// Every worker that needs all of bayeskit runs this one script, so the site is fetched and cached with one copy of it.
import { type Bayes, load } from 'bayeskit';
import * as evaluation from './classify/engine/evaluation';
import * as files from './classify/engine/files';
import { serve } from './classify/engine/serve';
import * as solution from './classify/engine/solution';

/** For Estimate and Homework, which keep nothing in the worker. */
async function call(name: keyof Bayes, args: unknown[]): Promise<unknown> {
  const bayes = await load();
  return (bayes[name] as (...args: unknown[]) => unknown)(...args);
}

const questions = { ...evaluation, ...files, ...solution, call };

export type HeavyQuestions = typeof questions;

serve(load, questions);
