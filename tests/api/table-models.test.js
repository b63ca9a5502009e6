// However a table was saved or typed, it gives the model of the clean rows.
import { load } from 'bayeskit';
import { fitFile, readChunks, readTable } from 'bayeskit/table';
import { describe, expect, test } from 'vitest';
import { delimited, mapCells, melonCells, melons, quoted, workbook } from './table-files.js';

const bayes = await load();
const families = (model) => model.columns.map(({ family }) => family);
const fit = async (input, options, readOptions) =>
  bayes.fit(await readTable(input, readOptions), { target: 'y', ...options });
const means = (model) => model.tables().columns[0].classes.map(({ parameters }) => parameters.mean.value);

describe('the watermelon table gives the same exact working', () => {
  const target = { target: '好瓜' };
  const expected = bayes.fit(melons.table, target).explain(melons.query).classes;
  const respelt = (change) =>
    delimited(
      mapCells(melonCells, (cell, i, j) => (i > 0 && (j === 6 || j === 7) ? change(cell) : cell)),
      ';',
    );

  test.each(
    Object.entries({
      'as CSV': delimited(melonCells),
      'with decimal commas': respelt((cell) => cell.replace('.', ',')),
      'with percentages': respelt((cell) => `${(100 * cell).toFixed(1)} %`),
      'with exponents': respelt((cell) => Number(cell).toExponential().toUpperCase()),
      'with full-width digits': respelt((cell) =>
        cell.replace(/./g, (c) => String.fromCharCode(c.charCodeAt(0) + 0xfee0)),
      ),
      'with stray spaces': delimited(mapCells(melonCells, (cell, i) => (i % 2 ? ` ${cell}\u3000` : cell))),
      'as JSON': JSON.stringify(melons.table),
      'as xlsx': workbook({ Melons: [melonCells[0], ...melons.table.map(Object.values)] }),
    }),
  )('%s', async (_, input) => expect((await fit(input, target)).explain(melons.query).classes).toEqual(expected));
});

describe('numbers', () => {
  const column = (cells, other = ['p', 'p', 'q', 'q']) =>
    delimited([['x', 'z', 'y'], ...cells.map((cell, row) => [quoted(cell), quoted(other[row]), 'AABB'[row]])]);
  const grouped = (mark) => ['1,100', '1,300', '2,500', '2,700'].map((cell) => cell.replace(',', mark));

  test.each([
    ['a minus sign', column(['−1.5', '−2.5', '3.5', '4.5']), [-2, 4]],
    ['its own cells', column(['1,100', '1,300.0', '2,500', '2,700']), [1200, 2600]],
    ['decimal points in another column', column(grouped(','), ['0.5', '1.5', '2.5', '3.5']), [1200, 2600]],
    ['decimal commas in another column', column(grouped('.'), ['0,5', '1,5', '2,5', '3,5']), [1200, 2600]],
    ['nothing but points', column(grouped('.')), [1.2, 2.6]],
  ])('are read from %s', async (_, text, expected) => {
    expect(means(await fit(text))).toEqual(expected.map((mean) => expect.closeTo(mean, 12)));
  });

  test('like 1,234 need the option decimal', async () => {
    const text = column(grouped(','));
    const refusal = { code: 'ambiguous-number', message: expect.stringContaining('decimal'), details: { line: 2 } };
    await expect(fit(text)).rejects.toMatchObject(refusal);
    const model = await fit(text, {}, { decimal: '.' });
    expect(means(model)).toEqual([1200, 2600]);
    expect(bayes.restore(model.toJSON()).predict({ x: '2,400' })).toBe('B');
  });

  test('with a stray word are refused at its line in the file', async () => {
    const rows = Array.from({ length: 300 }, (_, row) => `${row === 250 ? 'tall' : row / 8},${'AB'[row % 2]}`);
    await expect(fit(`Heights\n\nx,y\n${rows.join('\n')}`)).rejects.toMatchObject({
      code: 'not-a-number',
      details: { line: 254, column: 'x', value: 'tall' },
    });
  });

  test.each([
    ['20240131', 'x'],
    ['31.01.2024', 'x'],
    ['2024-01-31', 'x'],
    ['0031', 'x'],
    ['45331', 'Order date'],
  ])('are not inferred from cells like %s', async (cell, name) => {
    const rows = Array.from({ length: 38 }, (_, row) => [
      cell.replace('31', 10 + (row % 19)),
      'pq'[row % 2],
      'AB'[row % 2],
    ]);
    expect(families(await fit(delimited([[name, 'z', 'y'], ...rows])))[0]).toMatch(/^(ignore|categorical)$/);
  });
});

describe('categories', () => {
  const text = 'x,y\nYes,A\nyes,A\nYES ,A\nNone,A\n?,A\nN/A,A\n007,B\n7,B\n7.0,B\n7,B';
  const levels = (model) => model.tables().columns[0].rows.map(({ level }) => level);

  test('merge their spellings, with a note, also in a query', async () => {
    const model = await fit(text, { alpha: 0 });
    expect(
      levels(model)
        .map((level) => level.toLowerCase())
        .sort(),
    ).toEqual(['007', '7', 'none', 'yes']);
    expect(model.notes.map(({ message }) => message).join()).toContain('YES');
    expect(model.explain({ x: ' yEs' }).classes[0].factors[0].exact).toBe('3/4');
  });

  test('stay apart by option', async () => {
    expect(levels(await fit(text, {}, { ignoreCase: false }))).toHaveLength(7);
  });
});

describe('a large file', () => {
  // Its first megabytes hold one class, and whole numbers that look like categories.
  const rows = Array.from({ length: 150_000 }, (_, row) =>
    row < 120_000 ? { x: row % 3, z: 'a longer value', y: 'A' } : { x: row / 64, z: 'pq'[row % 2], y: 'B' },
  );
  const file = new Blob([delimited([['x', 'z', 'y'], ...rows.map(Object.values)])]);
  const whole = bayes.fit(rows, { target: 'y', columns: { x: 'gaussian' } });

  function expectWhole(model) {
    expect(families(model)).toEqual(['gaussian', 'categorical']);
    expect(model.tables().priors.map(({ count }) => count)).toEqual([120_000, 30_000]);
    expect(model.tables().columns[1]).toEqual(whole.tables().columns[1]);
    expect(means(model)).toEqual(means(whole).map((mean) => expect.closeTo(mean, 9)));
  }

  test('trains in chunks to the same model, though it is sorted', async () => {
    const progress = [];
    expectWhole(await fitFile(bayes, file, { target: 'y', onProgress: (step) => progress.push(step) }));
    const fractions = progress.map(({ fraction }) => fraction);
    expect(fractions).toEqual(fractions.toSorted());
    expect(progress.at(-1)).toEqual({ rows: 150_000, fraction: 1 });
  });

  test('trains from a stream', async () => {
    let model;
    for await (const part of readChunks(file.stream())) {
      if (model) model.update(part);
      else model = bayes.fit(part, { target: 'y', columns: whole.columns });
    }
    expectWhole(model);
  });

  test('can be cancelled', async () => {
    const controller = new AbortController();
    const onProgress = ({ rows: trained }) => trained > 0 && controller.abort();
    const training = fitFile(bayes, file, { target: 'y', onProgress, signal: controller.signal });
    await expect(training).rejects.toMatchObject({ name: 'AbortError' });
  });
});
