// "Improve this model". Only the wish is saved: the model is tuned again whenever the table changes.
import { useSignal } from '@preact/signals';
import { proxy } from 'comlink';
import { useLayoutEffect } from 'preact/hooks';
import { useJob } from '../shared/job';
import { tuningEngine } from './engine/client';
import type { Setup } from './engine/setup';
import type { ClassifyState } from './state';

export function useImprovement(plain: Setup, by: ClassifyState['improvedBy']) {
  const done = useSignal(0);
  const job = useJob(tuningEngine, async () => {
    if (!by) return undefined;
    done.value = 0;
    const onProgress = proxy((share: number) => void (done.value = share));
    const outcome = await tuningEngine.askOf(plain, 'tuning', by, onProgress);
    return { ...outcome, plain, by, setup: { ...plain, tuned: outcome.file } };
  }, [plain, by]);
  // A long search on a table that has changed since is of no use.
  useLayoutEffect(() => void (job.slow && tuningEngine.cancel()), [plain, by]);
  const report = job.result?.plain === plain && job.result.by === by ? job.result : undefined;
  return { job, report, done };
}

export type Improving = ReturnType<typeof useImprovement>;
