export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * The median time of a task in milliseconds, after a warm-up. A task is a function, or `{ before, run, calls }` where
 * `before` makes the argument of `run` off the clock, and `calls` divides the time.
 */
export async function measure(task, { seconds = 1, least = 5 } = {}) {
  const { before, run, calls = 1 } = typeof task === 'function' ? { run: task } : task;
  const once = async () => {
    const argument = await before?.();
    const start = performance.now();
    let result = run(argument);
    if (result instanceof Promise) result = await result;
    const time = performance.now() - start;
    for (const made of [argument, result]) made?.dispose?.();
    return time;
  };
  for (const start = performance.now(); performance.now() - start < 300 * seconds;) await once();
  const samples = [];
  for (const start = performance.now(); samples.length < least || performance.now() - start < 1000 * seconds;)
    samples.push(await once());
  return median(samples) / calls;
}

export const duration = (ms) =>
  ms < 0.1 ? `${Number((1000 * ms).toPrecision(2))} µs` : `${Number(ms.toPrecision(3)).toLocaleString('en')} ms`;

/** Each table so far as Markdown, by the name of its place in docs/performance.md. */
export const printed = {};

export function printTable(name, header, rows) {
  printed[name] = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  console.log(`\n${printed[name]}`);
}
