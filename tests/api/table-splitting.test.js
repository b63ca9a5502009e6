// Regular bytes go to the core's splitter, and all else to papaparse. No reader of the table can tell which.
import { load } from 'bayeskit';
import { readTable, tableCells } from 'bayeskit/table';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { seeded } from '../seeded.js';
import { delimited, quoted } from './table-files.js';

const bayes = await load();
const PIECE = 2 ** 20;

/** A header and plain rows of so many bytes. The first 64 kB of a file are always read as text. */
function opening(size, delimiter = ',', end = '\n') {
  const rows = delimited([['a', 'b', 'c'], ...Array(130).fill([1, 2, 3])], delimiter, end);
  const last = (padding) => delimited([[4, 5, padding]], delimiter, end);
  return rows + last('p'.repeat(size - rows.length - last('').length));
}
const OPENING_ROWS = 131;
const EXACT = { encoding: 'utf-8', keepAllRows: true };

const cell = fc.string({ unit: fc.constantFrom(...'ab1,;\t"\n 瓜😀', 'e\u0301'), maxLength: 5 });
const rows = fc.array(fc.array(fc.tuple(cell, fc.boolean()), { minLength: 3, maxLength: 3 }), { maxLength: 6 });

test.each([
  ['after the header', fc.constant(70_000), 400],
  ['across two pieces', fc.integer({ min: PIECE - 60, max: PIECE }), 40],
])('rows %s are the ones that papaparse finds', async (_, sizes, numRuns) => {
  const marks = [fc.constantFrom(',', ';', '\t'), fc.constantFrom('\n', '\r\n')];
  const property = fc.asyncProperty(sizes, rows, ...marks, async (size, cells, delimiter, end) => {
    const write = ([text, isQuoted]) => (isQuoted || /^ *"|[,;\t\n]/.test(text) ? quoted(text) : text);
    const text = delimited(
      cells.map((row) => row.map(write)),
      delimiter,
    );
    const expected = Papa.parse(text.normalize(), { delimiter, newline: '\n', skipEmptyLines: 'greedy' }).data;
    const file = opening(size, delimiter, end) + text.replaceAll('\n', end);
    const table = await readTable(Buffer.from(file), { ...EXACT, quotes: true });
    expect(tableCells(table, OPENING_ROWS)).toEqual(expected.map((row) => row.map((each) => each.trim())));
  });
  await fc.assert(property, { seed: 7, numRuns });
});

test('any bytes give the cells, notes and errors of their text', async () => {
  const part = fc.constantFrom('x,y,z\n', 'x,y,z\r\n', '"x",y,"z"\n', 'a,b,c\n', '# c\n', ...',"\n\r x');
  const outcome = (input, options) =>
    readTable(input, options).then(
      (table) => [tableCells(table, OPENING_ROWS), table.notes],
      ({ code, details }) => [code, details],
    );
  const property = fc.asyncProperty(fc.array(part, { maxLength: 8 }), async (parts) => {
    const text = `${opening(70_000)}${parts.join('')}\n7,8,9\n`;
    expect(await outcome(Buffer.from(text), { encoding: 'utf-8' })).toEqual(await outcome(text));
  });
  await fc.assert(property, { seed: 8, numRuns: 400 });
});

test('bytes that are not UTF-8 are refused wherever they are', async () => {
  const bytes = Buffer.from(`${opening(PIECE + 100)}x,y,z\nx,\xFF,z\nx,y,z\n`, 'latin1');
  await expect(readTable(bytes)).rejects.toMatchObject({ code: 'wrong-encoding' });
});

test("a table does not change with its caller's bytes", async () => {
  const bytes = Buffer.from(`${opening(70_000)}x,y,z\n`);
  const table = await readTable(bytes, EXACT);
  bytes.fill(0);
  expect(tableCells(table, OPENING_ROWS)).toEqual([['x', 'y', 'z']]);
});

test('numbers in a file are the very numbers that JavaScript reads', async () => {
  const { normal, below } = seeded(9);
  const texts = Array.from({ length: 6000 }, (_, i) => [(normal() * 10 ** below(7)).toFixed(below(8)), 'ab'[i % 2]]);
  const fit = (table) => bayes.fit(table, { target: 'y', columns: { x: 'uniform' } }).toJSON().statistics.x.values;
  const file = Buffer.from(delimited([['x', 'y'], ...texts]));
  expect(fit(await readTable(file))).toEqual(fit(texts.map(([x, y]) => ({ x: Number(x), y }))));
});
