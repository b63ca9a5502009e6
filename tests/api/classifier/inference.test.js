import { expect, test } from 'vitest';
import { bayes, codes, failure } from './helpers.js';

const times = (count, cell) => Array.from({ length: count }, (_, i) => cell(i));
const fitColumn = (name, cells, options) =>
  bayes.fit(
    { [name]: cells, other: cells.map((_, i) => 'pq'[i % 2]), y: cells.map((_, i) => 'AAB'[i % 3]) },
    { target: 'y', ...options },
  );

test.each([
  ['measurements', 'x', [1.5, 2.25, 3, 4], 'gaussian'],
  ['measurements as text', 'x', ['1.5', '2.25', 'NA', '4'], 'gaussian'],
  ['whole measurements', 'x', [85, 80, 83, 70, 68, 65, 64, 72, 69, 75, 75, 72], 'gaussian'],
  ['small repeated integers', 'x', [1, 2, 3, 1, 2, 3, 1], 'categorical', 'integers-as-categories'],
  ['a few years', 'year', times(90, (i) => 2007 + (i % 3)), 'categorical', 'integers-as-categories'],
  ['zeros and ones', 'x', [0, 1, 1, 0], 'bernoulli'],
  ['booleans', 'x', [true, true, true], 'bernoulli'],
  ['codes with leading zeros', 'x', times(30, (i) => `00${i % 12}`), 'categorical'],
  ['numbers and a repeated word', 'doors', times(20, (i) => ['2', '3', '4', '5more'][i % 4]), 'categorical'],
  ['row numbers', 'x', times(14, (i) => i + 1), 'ignore', 'identifier-ignored'],
  ['row numbers of a long table', 'x', times(9000, (i) => i + 100), 'ignore', 'identifier-ignored'],
  ['mobile numbers', 'x', times(9, (i) => 13_800_000_000 + 7919 * i * i), 'ignore', 'identifier-ignored'],
  ['a few amounts with a unit', 'x', times(12, (i) => `${10 * (i % 3)}万`), 'categorical'],
  ['ids', '编号', [7, 3, 19, 4], 'ignore', 'identifier-ignored'],
  ['labelled rows', 'x', times(6, (i) => `D${i + 1}`), 'ignore', 'identifier-ignored'],
  ['names', 'x', times(9, (i) => `Surname, Mr. ${'ABCDEFGHI'[i]}name`), 'ignore', 'identifier-ignored'],
  ['dates', 'x', times(9, (i) => new Date(2020, 0, i + 1)), 'ignore', 'date-ignored'],
  ['nothing', 'x', [null, '', NaN], 'ignore', 'empty-column-ignored'],
  ['sentences', 'x', ['win a free prize now', 'see you at lunch', 'are we still on today'], 'text'],
  ['Chinese sentences', 'x', ['今天天气真的很好', '明天下午一起开会', '这部电影不太好看'], 'text'],
  ['repeated phrases', 'x', times(12, (i) => ['strongly agree with it', 'do not agree at all'][i % 2]), 'categorical'],
  ['measurements only at the end', 'x', times(9000, (i) => (i > 8000 && i < 8040 ? i / 7 : null)), 'gaussian'],
  ['measurements after a long run of zeros', 'x', times(9000, (i) => (i < 8000 ? 0 : i / 7)), 'gaussian'],
  ['an id with a duplicate', 'id', times(200, (i) => (i === 50 ? 50 : i + 1)), 'ignore', 'identifier-ignored'],
  ['ids under a longer heading', 'userID', [7, 3, 19, 4], 'ignore', 'identifier-ignored'],
  ['amounts whose heading ends in ID', 'PAID', [700, 300, 1900, 400], 'gaussian'],
  ['measurements whose heading ends in ID', 'URIC_ACID', [310, 295, 420, 388], 'gaussian'],
  ['ages in order', 'age', times(23, (i) => 18 + i), 'gaussian'],
  [
    'short Chinese reviews',
    'x',
    times(9, (i) => `${'味道,服务,分量'.split(',')[i % 3]}${'很太真'[Math.floor(i / 3)]}好`),
    'text',
  ],
  ['Chinese names', 'x', times(9, (i) => `${'张王李'[i % 3]}小${'明红刚'[Math.floor(i / 3)]}`), 'ignore'],
  ['merchants', 'x', times(900, (i) => `${['shell', 'tesco', 'asda'][i % 3]} branch${i % 200}`), 'text'],
  ['dates that repeat', 'x', times(200, (i) => `2024-01-${10 + Math.floor(i / 10)}`), 'ignore', 'date-ignored'],
  ['time slots', 'x', times(30, (i) => ['08:00', '12:30'][i % 2]), 'categorical'],
  ['zeros and ones with a lone 2', 'x', times(9000, (i) => (i === 700 ? 2 : i % 2)), 'categorical'],
])('%s', (_, name, cells, family, note) => {
  const model = fitColumn(name, cells);
  expect(model.columns[0]).toMatchObject({ name, family });
  if (note) expect(model.notes).toContainEqual(expect.objectContaining({ code: note, column: name }));
  expect(fitColumn(name, cells, { columns: model.columns }).columns).toEqual(model.columns);
});

test.each([
  [['1.5', '2.5', 'oops', '4', '5.5'], 2],
  [[1, 2, 3, 1, 2, 3, 'oops', 1, 2], 6],
  [times(9000, (i) => (i === 700 ? 'oops' : i / 7)), 700],
])('a stray word among numbers is an error naming the cell', (cells, row) => {
  const error = failure(() => fitColumn('x', cells));
  expect(error).toMatchObject({ code: 'not-a-number', details: { row, column: 'x', value: 'oops' } });
  expect(error.message).toContain(`Row ${row + 1}, column "x"`);
});

test.each([
  [['win money right now', 'see you at lunch', 'win money right now', 'see you at lunch'], 'free money'],
  [['太难吃', '很好看', '上菜太慢', '非常好看'], '很难吃'],
])('the lone column %j is text', (x, query) => {
  expect(bayes.fit({ x, y: ['b', 'a', 'b', 'a'] }, { target: 'y' }).predict(query)).toBe('b');
});

test.each(['bernoulli', 'categorical'])("a %s column of booleans reads a spreadsheet's TRUE and FALSE", (x) => {
  const model = bayes.fit({ x: [true, false], y: ['b', 'a'] }, { target: 'y', columns: { x } });
  expect(model.predictAll({ x: ['TRUE', 'False', 'True'] }).labels).toEqual(['b', 'a', 'b']);
});

test('classes are sorted and keep their type', () => {
  const classes = (y) => bayes.fit({ x: y.map(() => 'a'), y }, { target: 'y' }).classes;
  expect(classes([10, 9, -1])).toEqual([-1, 9, 10]);
  expect(classes([true, false])).toEqual([false, true]);
  expect(classes(['b', 'a', 'A'])).toEqual(['A', 'a', 'b']);
});

test('a row without a label is left out, with a note', () => {
  const model = bayes.fit({ x: ['a', 'b', 'c'], y: ['A', null, 'B'] }, { target: 'y' });
  expect(model.notes).toMatchObject([{ code: 'unlabelled-rows', rows: 1 }]);
  expect(model.tables().columns[0].levels).toBe(2);
});

test('with ignoreCase, spellings are one value under the commonest', () => {
  const model = bayes.fit(
    { x: ['RED', 'red', 'red', 'blue'], y: ['YES', 'Yes', 'Yes', 'No'] },
    { target: 'y', ignoreCase: true },
  );
  expect(model.classes).toEqual(['No', 'Yes']);
  expect(codes(model.notes)).toEqual(['spellings-merged', 'spellings-merged']);
  expect(model.explain({ x: ' Red' }).classes[1].factors[0]).toMatchObject({ level: 'red', exact: '4/5' });
});

test('bins are cut at the fit and then stay', () => {
  const model = fitColumn(
    'x',
    times(100, (i) => i),
    { columns: { x: { family: 'binned', bins: 4 } } },
  );
  model.update([{ x: 1000, y: 'A' }]);
  expect(model.columns[0]).toEqual({ name: 'x', family: 'binned', edges: [25, 50, 75] });
  expect(model.explain({ x: 25 }).classes[0].factors[0].level).toBe('[25, 50)');
});
