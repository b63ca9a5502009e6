// The wrapper refuses some input before the core sees it. Those errors are like the core's.
import { BayesError, load } from 'bayeskit';
import { predictionsToCsv, readTable, tableCells, toCsv } from 'bayeskit/table';
import fc from 'fast-check';
import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';

const bayes = await load();
const rows = [
  { x: 1.5, y: 'a' },
  { x: 2.5, y: 'a' },
  { x: 7.5, y: 'b' },
  { x: 9.5, y: 'b' },
];
const fit = (language) => bayes.fit(rows, { target: 'y', language });
const fitMatrix = (language, X = [[1], [2]]) => bayes.fitMatrix(X, ['a', 'b'], { family: 'gaussian', language });

test.each(
  Object.entries({
    'a table that is a number': (language) => bayes.fit(5, { target: 'y', language }),
    'a row that is a number': (language) => bayes.fit([5], { target: 'y', language }),
    'uneven columns': (language) => bayes.fit({ x: [1], y: [1, 2] }, { target: 'y', language }),
    'a function as an option': (language) => bayes.fit(rows, { target: () => 1, language }),
    'an uneven matrix': (language) => fitMatrix(language, [[1], [1, 2]]),
    'a query that is a number': (language) => fit(language).predict(5),
    'an update with a number': (language) => fit(language).update(5),
    'validation on a number': (language) => bayes.crossValidate(fit(language), 5),
    'a model that is gone'(language) {
      const model = fit(language);
      model.dispose();
      model.predict({ x: 1, language: 'zh' });
    },
  }),
)('%s is refused in the language that was asked for', (_, call) => {
  expect(() => call('zh')).toThrow(/\p{sc=Han}/u);
  expect(() => call('en')).toThrow(/^\P{sc=Han}+$/u);
});

test.each(
  Object.entries({
    'rows that are a number': (language) => toCsv(5, { language }),
    'a range that is negative': async (language) => tableCells(await readTable('x\n1', { language }), -1),
    'predictions for other rows': async (language) =>
      predictionsToCsv(await readTable('x\n1', { language }), fit().predictAll(rows), ['a', 'b']),
    'an unknown option of load': (language) => load({ modul: 1, language }),
  }),
)('%s is refused in both languages', async (_, call) => {
  await expect(async () => call('zh')).rejects.toThrow(/\p{sc=Han}/u);
  await expect(async () => call('en')).rejects.toThrow(/^\P{sc=Han}+$/u);
});

test('only a BayesError escapes, whatever the arguments', async () => {
  const table = await readTable('x,y\n1.5,a');
  const odd = [
    undefined,
    null,
    5,
    NaN,
    1n,
    'x',
    Symbol('s'),
    () => 1,
    [],
    [null],
    [[]],
    [Symbol('s')],
    {},
    Object.create(null),
    new Map(),
    { language: ['zh'] },
    { X: null },
    rows,
    table,
  ];
  const methods = (object, names) => names.map((name) => [name, (...args) => object()[name](...args)]);
  const ofModel = Object.getOwnPropertyNames(Object.getPrototypeOf(fit())).filter(
    (name) => name !== 'constructor' && typeof fit()[name] === 'function',
  );
  const calls = [
    ...methods(
      () => bayes,
      Object.keys(bayes).filter((name) => typeof bayes[name] === 'function'),
    ),
    ...methods(fit, ofModel),
    ...methods(fitMatrix, ofModel),
    ...Object.entries({ readTable, tableCells, toCsv, predictionsToCsv }),
  ];
  const escaped = new Set();
  for (const [name, call] of calls) {
    for (const args of fc.sample(fc.array(fc.constantFrom(...odd, fit(), fit()), { maxLength: 3 }), {
      seed: 2,
      numRuns: 150,
    })) {
      try {
        await call(...args);
      } catch (error) {
        if (!(error instanceof BayesError)) escaped.add(`${name}: ${error.message}`);
      }
    }
  }
  expect([...escaped]).toEqual([]);
});

test('only a BayesError escapes from a damaged file', async () => {
  const folder = new URL('../fixtures/files/', import.meta.url);
  const files = readdirSync(folder).map((name) => [...readFileSync(new URL(name, folder))]);
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(30), fc.constantFrom(...'",\n#{}\\&\'%@ \t')), { maxLength: 4 });
  const property = fc.asyncProperty(fc.nat(files.length - 1), edits, async (which, changes) => {
    const bytes = [...files[which]];
    for (const [at, length, mark] of changes) bytes.splice(at % (bytes.length + 1), length, mark.charCodeAt(0));
    await readTable(Uint8Array.from(bytes)).then(tableCells, (error) => expect(error).toBeInstanceOf(BayesError));
  });
  await fc.assert(property, { seed: 3, numRuns: 1500 });
});
