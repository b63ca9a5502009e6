// The first result waits for this worker, so it has only the small entry of bayeskit.
import { load } from 'bayeskit/classifier';
import { analyse, mostTelling } from './analysis';
import { serve } from './serve';

const questions = { analyse, mostTelling };

export type LiveQuestions = typeof questions;

serve(load, questions);
