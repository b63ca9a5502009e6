// Runs bayeskit on one workload, in Node or in a page.
import { load } from 'bayeskit';
import { readTable } from 'bayeskit/table';
import { measure } from './measure.mjs';
import { WORKLOADS } from './workloads.mjs';

export async function timeAll(tasks) {
  const times = {};
  for (const [name, task] of Object.entries(tasks)) times[name] = await measure(task);
  return times;
}

/** `expected` is the reference result, which ours must match before it is timed. */
export async function runOurs(name, expected) {
  const workload = WORKLOADS[name];
  const data = workload.data();
  const { tasks, result } = workload.ours({ bayes: await load(), readTable }, data);
  const actual = await result();
  const error = expected.reduce(
    (most, value, i) => Math.max(most, Math.abs(value - actual[i])),
    actual.length === expected.length ? 0 : NaN,
  );
  if (!(error <= 1e-9)) throw new Error(`${name}: our result is ${error} away from the reference.`);
  return { error, times: await timeAll({ ...tasks, copy: workload.copy(data) }) };
}
