import { expose } from 'comlink';
import { keepErrorDetails } from '../../shared/failure';
import * as analysis from './analysis';
import { setCells, setSetup, start } from './current';
import * as evaluation from './evaluation';
import * as files from './files';

const questions = { ...analysis, ...evaluation, ...files };

export type Questions = typeof questions;

async function answer(name: keyof Questions, args: unknown[]): Promise<unknown> {
  await start();
  return (questions[name] as (...args: unknown[]) => unknown)(...args);
}

const api = { setCells, setSetup, answer };

export type EngineApi = typeof api;

keepErrorDetails();
expose(api);
