import { load } from 'bayeskit';
import * as evaluation from './evaluation';
import * as files from './files';
import { serve } from './serve';
import * as solution from './solution';

const questions = { ...evaluation, ...files, ...solution };

export type HeavyQuestions = typeof questions;

serve(load, questions);
