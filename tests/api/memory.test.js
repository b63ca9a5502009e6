// Each case runs in a process of its own, where it can watch or cap the module's memory.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { root } from '../../tools/shell.mjs';

const SET_UP = `
  import { load } from 'bayeskit';
  let memory;
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    memory = Object.values(instance.exports).find((each) => each instanceof WebAssembly.Memory);
    return instance;
  };
  const bayes = await load();
  const rows = [{ colour: 'red', size: 1.5, y: 'A' }, { colour: 'blue', size: 2.5, y: 'B' }];
  const model = bayes.fit(rows, { target: 'y' });
  const attempt = (call) => { try { call(); } catch (error) { return error.code; } };
  function growth(count, step) {
    const used = () => (gc(), process.memoryUsage().heapUsed + memory.buffer.byteLength);
    for (let i = 0; i < 2000; i++) step(i);
    const before = used();
    for (let i = 0; i < count; i++) step(i);
    return used() - before;
  }`;

async function evaluate(script, ...flags) {
  const args = [
    '--expose-gc',
    ...flags,
    '--input-type=module',
    '-e',
    `${SET_UP}\nconsole.log(JSON.stringify((() => { ${script} })()));`,
  ];
  return JSON.parse((await promisify(execFile)(process.execPath, args, { cwd: root })).stdout);
}

test('100,000 models made and dropped in one loop leave memory flat, and an old one still works', async () => {
  const [bytes, label] = await evaluate(
    `return [growth(100_000, () => bayes.fit(rows, { target: 'y' })), model.predict(rows[1])];`,
  );
  expect(bytes).toBeLessThan(2e6);
  expect(label).toBe('B');
});

test('100,000 failed calls leave memory flat', async () => {
  const bytes = await evaluate(`
    const calls = [
      (i) => model.update([{ colour: 'new' + i, y: 'class' + i }, { size: 'big', y: 'A' }]),
      () => model.predict({ size: 'big' }),
      () => bayes.fit(rows, { target: 'y', classPrior: { A: 1 } }),
      () => bayes.estimate([-1], { family: 'poisson' }),
      () => bayes.restore({ format: 'bayeskit-model', version: 1 }),
    ];
    return growth(100_000, (i) => { if (!attempt(() => calls[i % 5](i))) throw new Error('It did not fail.'); });`);
  expect(bytes).toBeLessThan(2e6);
});

test('a thousand models in use at once all keep their state', async () => {
  const wrong = await evaluate(`
    const models = Array.from({ length: 1000 }, (_, i) => bayes.fit([{ x: 'Red', y: i }, { x: 'red', y: i }], { target: 'y', ignoreCase: true }));
    models.forEach((each, i) => i % 2 && each.update([{ x: 'blue', y: -1 }]));
    return models.filter((each, i) => each.predict({ x: 'RED' }) !== i || each.classes.length !== 1 + (i % 2) || (i % 2 === 0 && each.notes[0].code !== 'spellings-merged')).length;`);
  expect(wrong).toBe(0);
});

test('memory follows the model, not the rows', async () => {
  const bytes = await evaluate(`
    const before = memory.buffer.byteLength;
    const X = { data: Float64Array.from({ length: 8e6 }, (_, i) => i % 97), cols: 8 };
    bayes.fitMatrix(X, Uint8Array.from({ length: 1e6 }, (_, i) => i % 3), { family: 'gaussian' }).predictAll(X);
    return memory.buffer.byteLength - before;`);
  expect(bytes).toBeLessThan(4e6);
});

test('running out of memory is a BayesError, after which models still work', async () => {
  const outcome = await evaluate(
    `const before = JSON.stringify(model);
     const many = { colour: Array.from({ length: 400_000 }, (_, i) => 'c' + i), y: Array.from({ length: 400_000 }, (_, i) => i % 100) };
     const codes = [attempt(() => model.update(many)), attempt(() => bayes.fit(many, { target: 'y', columns: { colour: 'text' } }))];
     return [codes, JSON.stringify(model) === before, model.predict(rows[1]), bayes.fit(rows, { target: 'y' }).predict(rows[0])];`,
    '--wasm-max-mem-pages=1024',
  );
  expect(outcome).toEqual([['out-of-memory', 'out-of-memory'], true, 'B', 'A']);
});

test('input past a limit is refused within 512 MB', async () => {
  const codes = await evaluate(
    `const sparse = (rows, cols) => ({ data: [], indices: [], indptr: Array(rows + 1).fill(0), cols });
     const counting = (length) => Float64Array.from({ length }, (_, i) => i);
     return [
       () => bayes.fit([Object.fromEntries(Array.from(counting(100_001), (i) => ['c' + i, 1]))], { target: 'c0' }),
       () => bayes.fit({ y: counting(1e6) }, { target: 'y' }),
       () => bayes.fitMatrix(sparse(1, 1e9), [0], { family: 'multinomial' }),
       () => bayes.fitMatrix(sparse(100, 1e6), counting(100), { family: 'multinomial' }),
       () => bayes.fitMatrix(sparse(2000, 5000), counting(2000), { family: 'gaussian' }),
       () => model.predict({ colour: 'x'.repeat(2e7) }),
       () => model.configure(JSON.parse('{"loss":'.repeat(5000) + 1 + '}'.repeat(5000))),
     ].map(attempt);`,
    '--wasm-max-mem-pages=8192',
  );
  expect(codes).toEqual(Array(7).fill('limit-exceeded'));
});
