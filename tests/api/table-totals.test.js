// Totals that stand above or among the rows, and commas that belong to a message.
import { load } from 'bayeskit';
import { fitFile, readTable, tableCells } from 'bayeskit/table';
import { describe, expect, test } from 'vitest';
import { delimited } from './table-files.js';

const bayes = await load();
const HEADER = ['region', 'shop', 'sales', 'staff'];
const outcome = (table) => [tableCells(table).join('\n'), table.notes.map(({ code }) => code)];

const groupsOf = (size) =>
  ['North', 'South', 'West'].map((region, g) =>
    Array.from({ length: size + g }, (_, i) => [region, `shop ${i % 3}`, 100.5 + 7 * i + g, 2 + (i % 4)]),
  );
const sums = (rows) => [2, 3].map((at) => rows.reduce((sum, row) => sum + row[at], 0));

describe.each([2, 30, 900])('in groups of %i rows', (size) => {
  const groups = groupsOf(size);
  const data = groups.flat();
  const under = (label) => groups.flatMap((rows) => [...rows, [...label(rows[0][0]), ...sums(rows)]]);
  const grand = ['Total', '', ...sums(data)];

  test.each([
    ['a total at the top', [grand, ...data]],
    ['a total at both ends', [['All', '', ...sums(data)], ...data, grand]],
    ['subtotals', under(() => ['Subtotal', ''])],
    ["a spreadsheet's subtotals and grand total", [...under((region) => [`${region} Total`, '']), grand]],
    ['subtotals in the second column', [...under((region) => [region, 'Total']), grand]],
    ['subtotals in Chinese, under a total', [['合计', '', ...sums(data)], ...under(() => ['小计', ''])]],
  ])('leaves out %s, with a note', async (_, rows) => {
    const text = delimited([HEADER, ...rows]);
    const [cells, codes] = outcome(await readTable(text));
    expect(cells).toBe(data.join('\n'));
    expect(new Set(codes)).toEqual(new Set(['skipped-total']));
    expect((await fitFile(bayes, text, { target: 'region' })).classes).toEqual(['North', 'South', 'West']);
    expect((await readTable(text, { keepAllRows: true })).rowCount).toBe(rows.length);
  });
});

test.each([
  [
    'a class that once sums the rows above',
    'kind,minutes\nPartial,1\nPartial,2\nTotal,3\nPartial,4\nTotal,9\nPartial,2',
  ],
  ['a class that comes first', 'kind,minutes\nTotal,9\nPartial,4\nTotal,2\nPartial,3'],
  ['a first row that is called Total', 'cereal,sugar,fibre\nTotal,5,3\nBran,6,5\nPuffs,12,1\nOats,1,4'],
  [
    'a title with the word in it',
    'film,year,score\nAlien,1979,8.5\nTotal Recall,1990,7.5\nHeat,1995,8.3\nTotal War,2001,5',
  ],
  ['a class above zeros', 'kind,n\nPartial,0\nPartial,0\nTotal,0\nPartial,0\nPartial,0\nTotal,0\nPartial,0'],
])('keeps %s', async (_, text) => {
  expect(outcome(await readTable(text))).toEqual([text.slice(text.indexOf('\n') + 1), []]);
});

describe('commas without quotes in a last column of messages', () => {
  const messages = [
    ['spam', 'Congratulations, you won'],
    ['ham', 'See you at noon'],
    ['spam', 'Win, win, win a prize'],
    ['ham', 'Call me back later'],
  ];

  test.each([
    ['under a header', [['label', 'message']]],
    ['without one', []],
  ])('belong to the message, %s', async (_, header) => {
    const table = await readTable(delimited([...header, ...messages]));
    expect(tableCells(table)).toEqual(messages);
    expect(table.notes).toContainEqual(expect.objectContaining({ code: 'unquoted-commas', line: header.length + 1 }));
  });

  test.each([2, 3, 4])('and %i lines of label, tab and message keep every row', async (count) => {
    expect(tableCells(await readTable(delimited(messages.slice(0, count), '\t')))).toEqual(messages.slice(0, count));
  });

  test.each([
    ['under quotes: true', delimited([['y', 'text'], ...messages]), { quotes: true }],
    ['in another column', delimited([['text', 'y'], ...messages.map((row) => row.toReversed())])],
    ['among numbers', 'y,x\na,1\nb,2, 3\na,4\nb,5'],
    [
      'where the header names the cell after them',
      'y,text, n\nham,see you at noon, 3\nham,call me back\nspam,win it now, 1',
    ],
  ])('are refused %s', (_, text, options) =>
    expect(readTable(text, options)).rejects.toMatchObject({ code: 'ragged-row' }),
  );
});
