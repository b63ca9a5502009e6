import { type Bayes, load } from 'bayeskit';
import { expose } from 'comlink';
import { keepErrorDetails } from './failure';

async function call(name: keyof Bayes, args: unknown[]): Promise<unknown> {
  const bayes = await load();
  return (bayes[name] as (...args: unknown[]) => unknown)(...args);
}

const api = { call };
export type BayesWorker = typeof api;

keepErrorDetails();
expose(api);
