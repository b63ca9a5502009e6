import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { predictionsToCsv, readTable, tableCells, toCsv } from 'bayeskit/table';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { delimited, mapCells, melonCells, melons, quoted, workbook } from './table-files.js';

const cellsOf = (table) => [table.names, ...tableCells(table)];
const read = async (input, options) => cellsOf(await readTable(input, options));
const codes = (table) => table.notes.map(({ code }) => code);

const [header, ...body] = melonCells;
const csv = delimited(melonCells);
const markdown = [header, header.map(() => ':-:'), ...body].map((row) => `| ${row.join(' | ')} |\n`).join('');
const padded = (...cells) => header.map((_, position) => cells[position] ?? '');

describe('the watermelon table reads the same', () => {
  test.each(
    Object.entries({
      'with commas': csv,
      'with semicolons': delimited(melonCells, ';'),
      'with tabs': delimited(melonCells, '\t'),
      'with full-width commas': delimited(melonCells, '，'),
      'with both kinds of comma': melonCells.map((row, i) => row.join(i % 3 ? ',' : '，')).join('\n'),
      'with spaces': delimited(melonCells, ' '),
      'with spaces under a title': `表 4.3 西瓜数据集\n${delimited(melonCells, '   ')}`,
      'with CRLF': delimited(melonCells, ',', '\r\n'),
      'with CR': delimited(melonCells, ',', '\r'),
      'with mixed line endings': csv.replace('\n', '\r\n'),
      'without a last line break': csv.trim(),
      'with every cell quoted': delimited(mapCells(melonCells, quoted)),
      'with spaces around quotes': delimited(mapCells(melonCells, quoted), ' , '),
      'with stray spaces': delimited(mapCells(melonCells, (cell) => ` ${cell}\u00A0`)),
      'under a title': `Melons, 2016\n\n${delimited(melonCells, ';')}`,
      'under a padded title': delimited([padded('Melons'), padded('Source', 'Zhou'), ...melonCells]),
      "under Excel's sep line": `sep=;\n${delimited(melonCells, ';')}`,
      'with empty rows': `\n${delimited([header, padded(), ...body, padded()], ',', '\n\n')}`,
      'with empty columns': delimited(melonCells.map((row) => ['', ...row, '', ''])),
      'with a comma after each row of data': delimited([header]) + delimited(body, ',', ',\n'),
      'with its header repeated': delimited([header, ...body.slice(0, 5), header, ...body.slice(5)]),
      'in a code fence': `\`\`\`csv\n${csv}\`\`\`\n`,
      'as Markdown': `## Melons\n\n${markdown}`,
      'as JSON rows': JSON.stringify(melons.table, null, 2),
      'as JSON arrays': JSON.stringify(melonCells),
      'as JSON columns': JSON.stringify(Object.fromEntries(header.map((name, j) => [name, body.map((row) => row[j])]))),
      'as JSON Lines': melons.table.map((row) => JSON.stringify(row)).join('\r\n'),
      'as UTF-8': Buffer.from(csv),
      'as UTF-8 with a BOM': Buffer.from(`\uFEFF${csv}`),
      'as text with a BOM': `\uFEFF${delimited(mapCells(melonCells, quoted))}`,
      'as UTF-16LE': Buffer.from(`\uFEFF${csv}`, 'utf16le'),
      'as UTF-16BE': Buffer.from(`\uFEFF${csv}`, 'utf16le').swap16(),
      'as GBK': createMultibyteEncoder('gbk')(csv),
      'as an ArrayBuffer': new TextEncoder().encode(csv).buffer,
      'as a File': new File([csv], 'melons.csv'),
      'as a web stream': new Blob([csv]).stream(),
      'as a Node stream of single bytes': Readable.from([...Buffer.from(csv)].map((byte) => Buffer.of(byte))),
      'as xlsx': workbook({
        Notes: [['Read me']],
        Melons: [['Melons'], [], header, ...melons.table.map(Object.values)],
      }),
    }),
  )('%s', async (_, input) => expect(await read(input)).toEqual(melonCells));

  test('with one variable a row', async () => {
    const turned = header.map((_, j) => melonCells.map((row) => row[j]));
    expect(await read(delimited(turned), { transpose: true })).toEqual(melonCells);
  });

  test('without a header', async () => {
    expect(await read(delimited(body), { header: false })).toEqual([header.map((_, j) => `column_${j + 1}`), ...body]);
    expect(await readTable(delimited(body))).toMatchObject({ rowCount: body.length, notes: [{ code: 'no-header' }] });
    expect(codes(await readTable('Ann,a\nBob,b\nCy,a'))).toContain('header-looks-like-data');
  });
});

test.each([
  ['Windows-1252', Buffer.from('name,price\ncaf\xe9,\x805\n', 'latin1'), 'name/price', 'café/€5'],
  ['one column of sentences', 'text\nsee you, then\nok\nwin a prize', 'text', 'see you, then', 'ok', 'win a prize'],
  ['one column with decimal commas', 'x\n1,5\n2\n3,5\n4,5', 'x', '1,5', '2', '3,5', '4,5'],
  ['one column of names', 'name\nAda King\nAlan Kay', 'name', 'Ada King', 'Alan Kay'],
  ['decimal commas among semicolons', 'a;b\n1,5;2,5\n3,5;4,5', 'a/b', '1,5/2,5', '3,5/4,5'],
  ['decimal commas among spaces', 'a b c\n1,5 2,5 x\n3,5 4,5 y', 'a/b/c', '1,5/2,5/x', '3,5/4,5/y'],
  ['lined-up columns', 'Car type  Stolen\nsports car   yes\nvan   no', 'Car type/Stolen', 'sports car/yes', 'van/no'],
  ['a header without its first name', ',b\n1,x\n2,x', 'column_1/b', '1/x', '2/x'],
  ['a header without its last name', 'a,\n1,x\n2,x', 'a/column_2', '1/x', '2/x'],
  ['repeated names', 'a,a,a_2\n1,2,3', 'a/a_3/a_2', '1/2/3'],
  ['dashes and bars in Markdown', 'a|b\n-|-\n-|-\nx\\|y|**z**', 'a/b', '-/-', 'x|y/z'],
  ['a name such as __proto__', '[{"__proto__":1},{"b":true}]', '__proto__/b', '1/', '/true'],
  ['accents in either form', 'a\ncafe\u0301\ncaf\u00E9', 'a', 'caf\u00E9', 'caf\u00E9'],
  ["Python's NaN in JSON", '[{"a":NaN,"b":"\\"NaN"}]', 'a/b', '/"NaN'],
  ['one column of short sentences', 'text\nwin a prize\nsee you soon', 'text', 'win a prize', 'see you soon'],
  ["a database client's box", '+---+---+\n| a | b |\n+---+---+\n| 1 | 2 |\n+---+---+', 'a/b', '1/2'],
  ['a rule inside a quoted cell', 'a,b\n"x\n-|-",1', 'a/b', 'x\n-|-/1'],
  ['years as names under a title', 'Sales\nshop,2019,2020\nA,1,2', 'shop/2019/2020', 'A/1/2'],
  ['deeply nested JSON', `[{"a":${'['.repeat(1e5)}${']'.repeat(1e5)}}]`, 'a', '[Array]'],
  ['a title as wide as the table', 'Sales, May\n\nshop,sum\nA,1', 'shop/sum', 'A/1'],
  ['a date in xlsx', workbook({ S: [['day'], [new Date('2024-01-31')]] }), 'day', '2024-01-31'],
])('reads %s', async (_, input, ...rows) => {
  expect((await read(input)).map((row) => row.join('/'))).toEqual(rows);
});

test('any cells survive CSV, however it is cut into pieces', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab,;"\n \x1E\x1F瓜😀') }).map((text) => `x${text}y`);
  const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1 });
  // Padding moves the first megabyte's end into the rows.
  const property = fc.asyncProperty(rows, fc.nat(60), fc.boolean(), async (cells, shift, asBytes) => {
    const table = [['a', 'b', 'c'], ['1', '2', '3'], ['4', '5', 'p'.repeat(2 ** 20 - 20 - shift)], ...cells];
    const text = toCsv(table);
    const found = await read(asBytes ? Buffer.from(text) : text, asBytes ? { encoding: 'utf-8' } : {});
    expect(found.slice(3)).toEqual(cells);
  });
  await fc.assert(property, { seed: 5, numRuns: 30 });
});

test('rows far below the header are read however they are quoted and spaced, and keep their lines', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab,"\n 瓜'), maxLength: 4 });
  const cell = fc.tuple(text, fc.constantFrom('as needed', 'as needed', 'always', 'always', 'after a space'));
  const filler = fc.constantFrom('', '', '', '', '\n', '\n\n', '"",\n', '\u3000, \n', '"a","b"\n');
  const write = ([words, quotes]) =>
    quotes === 'as needed' && !/^ *"|[,\n]/.test(words)
      ? words
      : `${quotes === 'after a space' ? ' ' : ''}"${words.replaceAll('"', '""')}"`;
  const property = fc.asyncProperty(fc.array(fc.tuple(cell, cell, filler), { maxLength: 4 }), async (rows) => {
    const lines = rows.map(([left, right, between]) => `${write(left)},${write(right)}\n${between}`);
    const file = `a,b\n${'1,2\n'.repeat(120)}${lines.join('')}`;
    const expected = rows.map(([left, right]) => [left[0].trim(), right[0].trim()]);
    const table = await readTable(file);
    expect(tableCells(table, 120)).toEqual(expected.filter((row) => row.join('') !== '' && row.join() !== 'a,b'));
    await expect(readTable(`${file}3,"4\n5,6`)).rejects.toMatchObject({ details: { line: file.split('\n').length } });
  });
  await fc.assert(property, { seed: 6, numRuns: 1000 });
});

describe('a long file', () => {
  const rows = Array.from({ length: 90_000 }, (_, row) => [String(row), row % 7 ? '瓜' : '', 'some text']);
  const text = delimited([['n', 'fruit', 'words'], ...rows], ',', '\r\n');

  test('keeps every row, also after a structured clone', async () => {
    const table = structuredClone(await readTable(text));
    expect(delimited(tableCells(table))).toBe(delimited(rows));
    expect(tableCells(table, 89_998, 95_000)).toEqual(rows.slice(-2));
  });

  test.each([
    ['1,2\n', 'ragged-row'],
    ['1,2,3,4\n', 'ragged-row'],
    ['1,"2,3\n', 'unclosed-quote'],
  ])('is refused at the line of a late %j', async (line, code) => {
    await expect(readTable(`${text}${line}4,5,6\n`)).rejects.toMatchObject({ code, details: { line: 90_002 } });
  });
});

test('says what it detected, and takes that back as options', async () => {
  const bytes = createMultibyteEncoder('gbk')(`西瓜\n\n${delimited(melonCells, ';')}`);
  const table = await readTable(bytes, { language: 'zh' });
  expect(table.detected).toEqual({ format: 'delimited', encoding: 'gb18030', delimiter: ';', skipLines: 2 });
  expect(table.notes).toMatchObject([
    { code: 'guessed-encoding', cell: '西瓜' },
    { code: 'skipped-title', line: 3, message: expect.stringContaining('标题') },
  ]);
  expect(await read(bytes, table.detected)).toEqual(melonCells);
  expect(await read('a;b,c\n"1;2,3', { delimiter: ',', quotes: false })).toEqual([
    ['a;b', 'c'],
    ['"1;2', '3'],
  ]);
});

test('an xlsx file offers its sheets', async () => {
  const file = workbook({ First: melonCells, Second: [['a'], [1]] });
  expect(await readTable(file)).toMatchObject({ sheets: ['First', 'Second'], notes: [{ code: 'chose-sheet' }] });
  for (const sheet of ['Second', 2]) expect(await read(file, { sheet })).toEqual([['a'], ['1']]);
  await expect(readTable(file, { sheet: 3 })).rejects.toMatchObject({ code: 'unknown-sheet' });
});

function zipDeclaring(size) {
  const bytes = Buffer.from(zipSync({ 'sheet.xml': randomBytes(250_000) }));
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}

test.each([
  ['a short row', 'a,b\n1,2\n"x\ny",2\n3\n', {}, 'ragged-row', { line: 5 }],
  ['a header that is too short', 'a,b\n1,x,y\n2,x,y\n3,x,y', {}, 'ragged-row', { line: 2 }],
  ['an unclosed quote', 'a,b\n1,"x\n2,"y"\n', {}, 'unclosed-quote', { line: 2 }],
  ['a broken line of JSON', '{"a":1}\n\n{"a":}\n', {}, 'invalid-json', { line: 3 }],
  ['JSON with a comment', '// rows\n[\n{"a":1}\n]', {}, 'invalid-json', {}],
  [
    'a name with a space among spaces',
    'Sky Wind speed Play\nsun weak no\nrain strong yes\nfog calm yes',
    {},
    'ragged-row',
    { line: 2 },
  ],
  ['a short header that stands apart', 'a,b\n\nx,y,z\np,q,r', {}, 'ragged-row', { line: 3 }],
  ['a JSON array of numbers', '[1, 2, 3]', {}, 'invalid-json', { row: 0 }],
  ['nothing', ' \n', {}, 'empty-table', {}],
  ['a path', 'data/iris.csv', {}, 'not-a-table', {}],
  ['a number', 5, {}, 'invalid-type', {}],
  ['a picture', Buffer.from('89504e470d0a1a0a0000000d4948445200000001', 'hex'), {}, 'unknown-format', {}],
  ['the wrong encoding', Buffer.from('a\n\xe9\n', 'latin1'), { encoding: 'utf-8' }, 'wrong-encoding', {}],
  ['an unknown encoding', Buffer.from(csv), { encoding: 'utf-9' }, 'invalid-option', { option: 'encoding' }],
  ['a misspelt option', csv, { delimeter: ',' }, 'unknown-option', { option: 'delimeter' }],
  ['a wrong option', csv, { skipLines: -1 }, 'invalid-option', { option: 'skipLines' }],
  ['half an xlsx file', workbook({ S: melonCells }).slice(0, 500), {}, 'invalid-xlsx', {}],
  ['an xlsx file that unpacks to 201 MB', zipDeclaring(201e6), {}, 'limit-exceeded', {}],
  ['a far xlsx cell', workbook({ S: '<row r="999999"><c r="XFD999999"><v>1</v></c></row>' }), {}, 'limit-exceeded', {}],
  ['too many columns', `${'a,'.repeat(100_000)}b`, {}, 'limit-exceeded', { limit: 100_000 }],
])('refuses %s', async (_, input, options, code, details) => {
  await expect(readTable(input, options)).rejects.toMatchObject({ name: 'BayesError', code, details });
});

test('exported CSV has a BOM, and no cell that a spreadsheet would run', async () => {
  const table = await readTable('名称,x\n=1+1,-1.5\n"@a\nb",-1+2');
  const predictions = { labels: ['=是', null], probabilities: Float64Array.of(0.25, 0.75, 0, 0) };
  expect(predictionsToCsv(table, predictions, ['否', '=是'])).toBe(
    `\uFEFF名称,x,prediction,P(否),P(=是)\r\n"'=1+1",-1.5,"'=是",0.25,0.75\r\n"'@a\nb","'-1+2",,0,0\r\n`,
  );
});

test('a class called + or - is exported as it is', () => {
  expect(toCsv([['+', '-', '++', '+a', '-1']])).toBe(`\uFEFF+,-,++,"'+a",-1\r\n`);
});
