// Where a table starts and ends, and the forms and encodings that were once misread.
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { load } from 'bayeskit';
import { fitFile, readTable, tableCells } from 'bayeskit/table';
import fc from 'fast-check';
import { gzipSync, strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { delimited, workbook } from './table-files.js';

const bayes = await load();
const file = (name) => readFileSync(new URL(`../fixtures/files/${name}`, import.meta.url));
const linesOf = (table) => [table.names, ...tableCells(table)].map((row) => row.join('/'));
const codes = ({ notes }) => notes.map(({ code }) => code);

const SIX = 'y,h,w\na,170.5,60.2\na,172.5,64.1\na,168.0,61.0\nb,150.5,45.5\nb,152.0,47.5\nb,149.5,44.0\n';
const six = SIX.trim().replaceAll(',', '/').split('\n');

test.each([
  ['gbk-english-header.csv', 'x1/x2/label', 14, '4.25/6/否', ['guessed-encoding']],
  ['windows-1252.csv', 'Größe/y', 4, '2.9/b', ['guessed-encoding']],
  ['big5.csv', '色澤/根蒂/好瓜', 4, '青綠/硬挺/否', ['guessed-encoding']],
  ['shift-jis.csv', '天気/気温/y', 4, '雨/寒い/いいえ', ['guessed-encoding']],
  ['stray-quotes.tsv', 'y/text', 4, 'spam/free prize for you', ['stray-quote']],
  ['totals-row.csv', 'y/h/w', 6, 'b/149.5/44.0', ['skipped-total']],
  ['footnote-padded.csv', 'y/h/w', 6, 'b/149.5/44.0', ['skipped-footnote']],
  ['footnote.csv', 'h/w/y', 6, '149.5/44.0/b', ['skipped-footnote']],
  ['comment-lines.csv', 'h/w/y', 6, '149.5/44.0/b', ['skipped-title']],
  ['no-header.data', 'column_1/column_2/column_3', 6, '6.9/2.8/large', ['no-header']],
  ['r-write-table.txt', 'h/w/y', 6, '149.5/44.0/b', ['skipped-row-numbers']],
  ['pandas-columns.json', 'name/height/income/colour/y', 8, 'Hal/122.5/4900.5/yellow/banana', []],
  ['weather.arff', 'sky/degrees/played', 5, 'cloudy/9/no', []],
  ['tabular.tex', 'Outlook/Wind/y', 4, 'Rain/Weak/Yes', []],
  ['chart-sheet.xlsx', 'h/y', 4, '9.5/b', []],
  ['merged-label.xlsx', 'y/h/w', 6, 'b/149.5/44', []],
])('reads %s', async (name, names, rows, last, notes) => {
  const table = await readTable(file(name));
  const lines = linesOf(table);
  expect([lines[0], table.rowCount, lines.at(-1), codes(table)]).toEqual([names, rows, last, notes]);
  expect(linesOf(await readTable(file(name), table.detected))).toEqual(lines);
});

describe('what is no data is left out, with a note', () => {
  test.each([
    ['a total and a mean', `${SIX}TOTAL:,963,322.3\nAverage,160.5,53.7\n`, 'skipped-total'],
    ['a total in Chinese, above a source', `${SIX}合计,963,322.3\n数据来源：调查,,\n`, 'skipped-total'],
    ['a row of units', SIX.replace('\n', '\n,cm,(kg)\n'), 'skipped-units'],
    ['a total with a longer label', `${SIX}Total weight,963,322.3\n`, 'skipped-total'],
    ['a short footnote that stands apart', `${SIX},,\nExported 2024,,\n`, 'skipped-footnote'],
    ['a total of one column', `${SIX}Grand Total,,322.3\n`, 'skipped-total'],
    ['a total without a label', `${SIX},963,322.3\n`, 'skipped-total'],
    ['a footnote as wide as the table', `${SIX}Source: Smith, Jones, 2024\n`, 'skipped-footnote'],
    [
      'several footnotes',
      `${SIX}\n* estimated\nweights\n\nCollected in May, June, July, and August\n`,
      'skipped-footnote',
    ],
    ["a database's count", `${SIX}(6 rows)\n`, 'skipped-footnote'],
    ['a comment between rows', SIX.replace('b,', '# second batch, by Ann, in May\nb,'), 'skipped-comment'],
    ['a long run of comments', '# one; two; three\n'.repeat(300) + SIX, 'skipped-title'],
    ['a comment without a space', `#exported\n${SIX}`, 'skipped-title'],
    ['comments above spaces', `# y is the class\n${SIX.replaceAll(',', ' ')}`, 'skipped-title'],
    [
      'a footnote under Markdown',
      `${SIX.replace('\n', '\n-,-,-\n').replaceAll(',', '|')}\nAll in cm and kg.`,
      'skipped-footnote',
    ],
  ])('%s', async (_, text, code) => {
    const table = await readTable(text);
    expect(linesOf(table)).toEqual(six);
    expect(codes(table)).toContain(code);
  });

  test('unless keepAllRows says so', async () => {
    expect((await readTable(file('totals-row.csv'), { keepAllRows: true })).rowCount).toBe(7);
  });

  test('at any length, and fitFile keeps the notes', async () => {
    const lengths = fc.oneof(fc.integer({ min: 3, max: 160 }), fc.integer({ min: 4_990, max: 5_050 }));
    const property = fc.asyncProperty(lengths, async (length) => {
      const rows = Array.from({ length }, (_, row) => ['ab'[row % 2], 1000.5 + (row % 97), 7]);
      const sum = rows.reduce((total, row) => total + row[1], 0);
      const text = `${delimited([['y', 'x', 'n'], ...rows.map(([y, x, n]) => [y.padEnd(199), x, n]), ['Total', sum, 7 * length]])}\nSource: a survey\n`;
      expect(tableCells(await readTable(text)).join()).toBe(rows.join());
      const model = await fitFile(bayes, text, { target: 'y' });
      expect(model.classes).toEqual(['a', 'b']);
      expect(codes(model).slice(0, 2)).toEqual(['skipped-total', 'skipped-footnote']);
    });
    await fc.assert(property, { seed: 1, numRuns: 8 });
  });
});

test.each([
  ['a class called Total', 'kind,minutes\nPartial,3\nTotal,4\nPartial,2\nTotal,9'],
  ['a last row called Total', 'cereal,sugar,fibre\nBran,6,5\nPuffs,12,1\nOats,1,4\nTotal,5,3'],
  ['a last class called Average', 'grade,score\nGood,90\nGood,85\nPoor,20\nAverage,50'],
  ['a first row that is missing', 'x,z\nNA,NA\n1,2\n3,4\n5,7'],
  ['a last row with only a long name', 'city,n\nRome,1\nOslo,2\nSan Luis Obispo,'],
  ['letters as names and values', 'A,B,C\nA,B,A\nB,B,C\nC,A,C'],
  ['values that start with %', 'y,x\n% low,1\nmid,3\nmid,4\nmid,5\nmid,6'],
  ['colours', 'colour,y\n#ff0000,warm\n#0000ff,cold\nred,warm'],
  ['a message that starts with #', 'text,y\nsee you at noon,ham\n# 1 offer for you,spam\nwin a big prize,spam'],
  ['a last message without a class', 'text,y\nsee you at noon,ham\nwin a big prize,spam\nNote: call me back,'],
  ['a last row with only a name', 'name,h,y\nAnn Lee,1.5,a\nBo Chen,1.7,b\nCy Young,,'],
  ["a spreadsheet's error", 'x,y\n1,a\n#N/A,b\n3,a'],
  ['a first name that is #', '#,sky,y\n1,sun,a\n2,rain,b\n3,sun,a'],
  ['a first name that starts with #', '# of rooms,y\n1,a\n2,b\n3,a'],
  ['years as names', '2019,2020,2021\n1500,1800,2100\n2500,1990,2300'],
  ['positions as names', '0,1,2\n1,0,1\n0,1,0\n1,1,1'],
  ['wavelengths as names', '400,410,420,430\n390,415,402,455\n420,433,398,401'],
  ['a name that is also a value', 'text,spam\nwin a big prize,spam\nsee you at noon,ham'],
])('keeps %s', async (_, text) => {
  expect(linesOf(await readTable(text))).toEqual(text.replaceAll(',', '/').split('\n'));
});

test.each([
  ['messages', 'ham\tsee you at noon\nspam\twin a big prize\nham\tcall me back later'],
  ['categories', 'sun,hot,no\nsun,mild,no\nrain,hot,yes\nrain,mild,yes'],
  ['names and numbers', 'Ann,31,a\nBob,45,b\nCy,28,a'],
  ['dates and a gap', '2024-01-31,?,1.5\n2024-02-01,3,2.5\n2024-02-02,4,2.0'],
])('a file of %s with no header keeps its first row', async (_, text) => {
  const rows = text.split('\n');
  expect(tableCells(await readTable(text))).toEqual(rows.map((row) => row.split(/[,\t]/)));
  expect((await readTable(`# from a survey\n${text}`)).rowCount).toBe(rows.length);
  expect((await readTable(text, { header: true })).rowCount).toBe(rows.length - 1);
});

describe.each([0, 150])('after %i plain rows', (count) => {
  const read = async (mark, rows, options) =>
    tableCells(
      await readTable(`y,text\n${'ham,hi\nspam,buy\n'.repeat(count / 2 + 1)}${rows}`.replaceAll(',', mark), options),
      count + 2,
    );

  test.each([',', '\t'])('a stray quote swallows no row between %j', async (mark) => {
    const rows = 'ham,"Hello\nspam,win\nham,a 5"\n';
    expect(await read(mark, rows)).toEqual([
      ['ham', '"Hello'],
      ['spam', 'win'],
      ['ham', 'a 5"'],
    ]);
    expect((await read(mark, rows.replace('Hello', 'Hello, you')))[1]).toEqual(['spam', 'win']);
    expect(await read(mark, rows, { quotes: true })).toHaveLength(1);
  });

  test('a quote that encloses no cell is text between tabs', async () => {
    expect(await read('\t', 'ham,"Hi" he said\nspam,"open\n')).toEqual([
      ['ham', '"Hi" he said'],
      ['spam', '"open'],
    ]);
  });

  test('a cell of several lines stays one', async () => {
    expect(await read(',', 'ham,"Dear Ann\nyes, I will"\nham,"a\nb,c"\n')).toHaveLength(2);
    expect(await read(',', '"Hello,Ann\nbye",hi\n')).toEqual([['Hello,Ann\nbye', 'hi']]);
  });
});

test.each([
  [
    "R's row names",
    '"mpg","y"\n"Fiat 128",32.4,"a"\n"Volvo",21.4,"b"',
    'column_1/mpg/y',
    'Fiat 128/32.4/a',
    'Volvo/21.4/b',
  ],
  ['the bare rows of a tabular', 'sky & y \\\\\nsun & a \\\\\n', 'sky/y', 'sun/a'],
  ['counts under words', 'sky,wind,y\nsun,low,a\nrain,high,b\nTotal,2,2', 'sky/wind/y', 'sun/low/a', 'rain/high/b'],
  ['an address of two lines', 'n,at\n1,"Flat 2\n12, High St"\n2,x', 'n/at', '1/Flat 2\n12, High St', '2/x'],
  ['a table as pandas prints it', '     h  y\n0  1.5  a\n1  2.5  b\n2  3.5  b', 'h/y', '1.5/a', '2.5/b', '3.5/b'],
  ["pandas' split", '{"columns":["h","y"],"index":[0,1],"data":[[1,"a"],[2,"b"]]}', 'h/y', '1/a', '2/b'],
  ["pandas' index", '{"0":{"h":1,"y":"a"},"1":{"h":2,"y":"b"}}', 'h/y', '1/a', '2/b'],
  ["pandas' named rows", '{"h":{"p":1,"q":2},"y":{"p":"a","q":null}}', 'column_1/h/y', 'p/1/a', 'q/2/'],
  [
    'ARFF that is sparse, quoted and commented',
    `${'%a, b\n'.repeat(20)}@RELATION r\n@ATTRIBUTE 'a b' REAL\n@attribute y{no,'it, is'}\n@DATA\n{1 'it, is'}\n% c\n{0 2}\n3, 'it\\'s 5%' % d`,
    'a b/y',
    '0/it, is',
    '2/no',
    "3/it's 5%",
  ],
  [
    'LaTeX with rules, styles and spans',
    String.raw`\begin{table}\caption{A, B}
\begin{tabular}{@{}l|p{2cm}r@{}}\toprule
\multirow{2}{*}{\textbf{y}} & \multicolumn{2}{c}{Size} \\ \cmidrule(lr){2-3}
 & $h$ & w\_1 \\ \midrule % units & more
\multirow{2}{*}{R\&D} & $-1.5$ & 5\% \\[2pt]
 & 2 & 6\% \\
caf\'e & 3 & 7\%
\end{tabular}\end{table}`,
    'y/h/w_1',
    'R&D/-1.5/5%',
    'R&D/2/6%',
    'café/3/7%',
  ],
])('reads %s', async (_, text, ...lines) => expect(linesOf(await readTable(text))).toEqual(lines));

describe('xlsx', () => {
  function edited(sheets, path, from, to) {
    const parts = unzipSync(workbook(sheets));
    return zipSync({ ...parts, [path]: strToU8(strFromU8(parts[path]).replace(from, to)) });
  }
  const dates = (...serials) =>
    [
      '<c r="A1" t="inlineStr"><is><t>when</t></is></c>',
      ...serials.map((serial, i) => `<c r="A${i + 2}" s="1"><v>${serial}</v></c>`),
    ]
      .map((cell, i) => `<row r="${i + 1}">${cell}</row>`)
      .join('');

  test('keeps every second of a day, and gives a time no date', async () => {
    const seconds = Array.from({ length: 2000 }, (_, i) => 43 * i + 10);
    const times = seconds.map((second) => new Date(1000 * second).toJSON().slice(11, 19));
    const read = async (day) =>
      tableCells(
        await readTable(workbook({ S: dates(...seconds.map((second) => (day + second / 86_400).toPrecision(15))) })),
      ).flat();
    expect(await read(0)).toEqual(times);
    expect(await read(45_322)).toEqual(times.map((time) => `2024-01-31T${time}`));
  });

  test.each(['1', 'true'])('counts from 1904 under date1904="%s"', async (flag) => {
    const book = edited(
      { S: dates(43_860, 0.5) },
      'xl/workbook.xml',
      '<sheets>',
      `<workbookPr date1904="${flag}"/><sheets>`,
    );
    expect(linesOf(await readTable(book))).toEqual(['when', '2024-01-31', '12:00:00']);
  });

  test('prefers a visible sheet', async () => {
    const rows = [
      ['a', 'b'],
      [1, 2],
    ];
    const book = edited({ Old: rows, New: rows }, 'xl/workbook.xml', 'name="Old"', 'name="Old" state="hidden"');
    expect((await readTable(book)).detected.sheet).toBe('New');
    expect((await readTable(book, { sheet: 'Old' })).rowCount).toBe(1);
  });

  test('fills merged cells, but not a title, and joins two rows of headings', async () => {
    const rows = [
      ['A survey'],
      ['y', 'May', '', 'June'],
      ['', 'h', 'w', 'h', 'w'],
      ['a', 1, 2, 3, 4],
      ['', 5, '', 7, 8],
    ];
    const merges = ['A1:E1', 'A2:A3', 'B2:C2', 'D2:E2', 'A4:A5', 'B5:C5'].map((ref) => `<mergeCell ref="${ref}"/>`);
    const book = edited(
      { S: rows },
      'xl/worksheets/0.xml',
      '</sheetData>',
      `</sheetData><mergeCells>${merges.join('')}</mergeCells>`,
    );
    expect(linesOf(await readTable(book))).toEqual(['y/May h/May w/June h/June w', 'a/1/2/3/4', 'a/5/5/7/8']);
  });
});

describe('an older encoding', () => {
  const labelled = (labels, length) =>
    delimited([['x1', 'label'], ...Array.from({ length }, (_, row) => [row / 4, labels[row % labels.length]])]);

  test.each([
    '是 否',
    '男 女',
    '好瓜 坏瓜',
    '高 中 低',
    '正常 异常',
    '合格 不合格',
    '良性 恶性',
    '通过 未通过',
    '有 无',
    '晴 阴 雨',
    '正面 负面',
  ])('opens GBK whose only Chinese is %s', async (words) => {
    for (const length of [6, 3000]) {
      const table = await readTable(createMultibyteEncoder('gbk')(labelled(words.split(' '), length)));
      expect(table.notes).toMatchObject([{ code: 'guessed-encoding', encoding: 'gb18030', cell: words.split(' ')[0] }]);
    }
  });

  test.each([
    ['big5', '是 否', '男 女', '正常 異常', '高 中 低'],
    ['shift_jis', 'はい いいえ', '男性 女性', '晴れ 雨'],
    ['euc-kr', '예 아니오', '남자 여자', '맑음 흐림'],
    ['windows-1251', 'да нет', 'ясно дождь'],
    ['windows-1250', 'żółty płeć', 'žena muž'],
    ['windows-1252', 'sí no', 'élevé très', 'groß Größe', 'não São'],
  ])('reads %s rightly, or asks', async (encoding, ...sets) => {
    const encode = (encoding.startsWith('windows') ? createSinglebyteEncoder : createMultibyteEncoder)(encoding);
    for (const words of sets) {
      const text = labelled(words.split(' '), 12);
      const table = await readTable(encode(text)).catch((error) => {
        expect(error.details.option).toBe('encoding');
        return readTable(encode(text), { encoding });
      });
      expect(linesOf(table)).toEqual(linesOf(await readTable(text)));
    }
  });
});

test.each([
  ['HTML', '<table>\n<tr><td>a</td></tr>\n</table>'],
  ['HTML', Buffer.from('<!DOCTYPE html>\n<html><body>a, b</body></html>')],
  ['XML', '<?xml version="1.0"?>\n<rows/>'],
  ['SQL', "-- a dump\nINSERT INTO t VALUES (1, 'a');"],
  ['LIBSVM', '+1 1:0.7 2:1 3:1\n-1 1:0.5 3:1\n'],
  ['PDF', Buffer.from('%PDF-1.7\n')],
  ['gzip', gzipSync(strToU8(SIX))],
  ['zip', zipSync({ 'a.csv': strToU8(SIX) })],
  ['OpenDocument (.ods)', zipSync({ 'content.xml': strToU8('<a/>') })],
])('refuses %s by name', async (format, input) => {
  await expect(readTable(input)).rejects.toMatchObject({
    code: 'unknown-format',
    message: expect.stringContaining(format),
  });
});

test.each([
  ['a last row that is cut short', () => readTable(`${SIX}b,151`, { language: 'zh' }), 'ragged-row'],
  ['text between rows', () => readTable(`${SIX}Source: a survey\nb,1,2`, { language: 'zh' }), 'ragged-row'],
  [
    'a bad sparse row',
    () => readTable('@relation r\n@attribute a real\n@data\n{5 1}', { language: 'zh' }),
    'invalid-arff',
  ],
  ['a wrong option', () => readTable(SIX, { header: 1, language: 'zh' }), 'invalid-option'],
  ['an unknown option', () => readTable(SIX, { head: 1, language: 'zh' }), 'unknown-option'],
  ['a number', () => readTable(5, { language: 'zh' }), 'invalid-type'],
  ['a number for fitFile', () => fitFile(bayes, 5, { language: 'zh' }), 'invalid-type'],
  [
    'a stream that fails',
    () => readTable(new ReadableStream({ pull: (stream) => stream.error(new Error('gone')) }), { language: 'zh' }),
    'read-failed',
  ],
])('refuses %s in Chinese', async (_, call, code) => {
  await expect(call()).rejects.toMatchObject({
    name: 'BayesError',
    code,
    message: expect.stringMatching(/\p{sc=Han}/u),
  });
});

test.each([
  ['a row of dashes', 'y,x\n,-\n', 'skipped-units'],
  ['headings above the names', 'Details,Values\ny,x\n', 'skipped-title'],
])('%s is no class', async (_, opening, code) => {
  const table = await readTable(opening + 'a,1\nb,2\n'.repeat(6));
  expect([table.names, table.rowCount, codes(table)]).toEqual([['y', 'x'], 12, [code]]);
});

test("a terminal's colours do not make ASCII an older encoding", async () => {
  const table = await readTable(Buffer.from(`${SIX}${'a,1,2\n'.repeat(100)}\x1B[32ma\x1B[0m,1,2`));
  expect([table.detected.encoding, table.notes]).toEqual(['utf-8', []]);
});
