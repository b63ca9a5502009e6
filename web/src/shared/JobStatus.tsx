import { Callout, Progress } from './controls';
import type { Job } from './job';
import { strings } from './language';

const t = strings({
  working: ['Calculating', '正在计算'],
  cancelled: ['The calculation was cancelled.', '计算已取消。'],
  again: ['Run it again', '重新计算'],
});

/** Props for a stack of results. While an input is half typed, the last ones stay in place, plainly not current. */
export const staleAfter = ({ cancelled }: Job<unknown>, error: Error | undefined) =>
  error || cancelled ? { class: 'stack outdated', inert: true } : { class: 'stack' };

/** A job's progress, cancellation or failure. It shows nothing when all is well. */
export function JobStatus({ job }: { job: Job<unknown> }) {
  if (job.slow) return <Progress label={t.working} onCancel={job.cancel} />;
  if (job.cancelled) return <Callout action={<button onClick={job.restart}>{t.again}</button>}>{t.cancelled}</Callout>;
  return job.error ? <Callout tone="bad">{job.error.message}</Callout> : null;
}
