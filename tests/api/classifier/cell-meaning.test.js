// What a cell means: money, measurements, missing words, decimal marks and case.
import { readFileSync } from 'node:fs';
import { readTable } from 'bayeskit/table';
import { describe, expect, test } from 'vitest';
import { bayes, codes, failure, parametersOf, reloaded } from './helpers.js';

const file = (name) => readTable(readFileSync(new URL(`../../fixtures/cells/${name}.csv`, import.meta.url), 'utf8'));
const fitFile = async (name, options) => bayes.fit(await file(name), { target: 'y', ...options });
const fitHalves = (x, options) =>
  bayes.fit({ x, y: x.map((_, i) => (2 * i < x.length ? 'A' : 'B')) }, { target: 'y', ...options });
const means = (model) => [0, 1].map((position) => parametersOf(model, position).mean.value);

describe('files', () => {
  test('1.200 beside 950 needs the option decimal', async () => {
    await expect(fitFile('thousands-point')).rejects.toMatchObject({
      code: 'ambiguous-number',
      details: { column: 'miete', value: '1.200' },
    });
    expect(parametersOf(await fitFile('thousands-point', { decimal: ',' }), 1).mean.exact).toBe('4750/3');
  });

  test('genotypes keep their case, as values and as classes', async () => {
    const model = reloaded(await fitFile('genotype'));
    expect(model.predictAll({ g: ['AA', 'Aa', 'aa'] }).labels).toEqual(['red', 'pink', 'white']);
    expect(reloaded(await fitFile('genotype', { target: 'g' })).classes).toEqual(['AA', 'Aa', 'aa']);
  });

  test('dollars are numbers', async () => {
    const model = reloaded(await fitFile('dollars'));
    expect(model.columns).toEqual([{ name: 'price', family: 'gaussian', unit: '$' }]);
    expect(parametersOf(model).mean.exact).toBe('45/4');
    expect(model.predictAll({ price: ['$13', 101, '97'] }).labels).toEqual(['a', 'b', 'b']);
    expect(failure(() => model.predict({ price: '€13' })).code).toBe('mixed-units');
  });

  test('so are amounts with a currency code', async () => {
    expect((await fitFile('currency-code')).predict({ price: 'USD 37.25' })).toBe('b');
  });

  test('125K is 125 in a column of K', async () => {
    const { classes } = (await fitFile('income-k')).explain({ Income: '120k' });
    expect(classes.map(({ factors: [{ level, parameters }] }) => [level, parameters.mean.exact])).toEqual([
      [120, '110'],
      [120, '90'],
    ]);
  });

  test('words for no number are missing, with a note', async () => {
    const model = await fitFile('missing-words');
    expect(model.columns[0].family).toBe('gaussian');
    expect(codes(model.notes)).toContain('missing-words');
    expect(model.explain({ h: 'TBD', c: 'x' }).classes[0].factors).toHaveLength(1);
  });

  test('a censored value is named', async () => {
    await expect(fitFile('censored')).rejects.toMatchObject({ code: 'not-a-number', details: { value: '<0.5' } });
  });
});

test.each([
  [['150 cm', '152cm', '180 CM', '190 cm'], 151, 185],
  [['3000元', '3200元', '8000元', '9000元'], 3100, 8500],
  [['-$5.50', '($6.50)', '$-1', '$.50'], -6, -0.25],
  [['$1,200', '$1,400', '$950', '$850'], 1300, 900],
  [['1.200,50 €', '1.400,50 €', '9,5 €', '8,5 €'], 1300.5, 9],
  [['$1.5M', '$2.5M', '$7M', '$9M'], 2, 8],
  [['1.5', 'NULL', '2.5', '7', '#DIV/0!', '9'], 2, 8],
  [['2 kg', '-', '4 kg', '7 kg', 'unknown', '9 kg'], 3, 8],
])('%j are read as numbers', (cells, ...expected) => expect(means(fitHalves(cells))).toEqual(expected));

test.each([
  [['150 cm', '152 cm', '1.8 m', '190 cm'], 2],
  [['$5', '€6', '$7', '€8', '$9'], 1],
  [['125K', '100K', '70K', '950'], 3],
  [['900K', '1.2M', '700K', '650K'], 1],
])('%j mixes its units', (cells, row) => {
  expect(failure(() => fitHalves(cells))).toMatchObject({ code: 'mixed-units', details: { row, column: 'x' } });
});

test.each([[['12A', '14C', '3F', '7B']], [['1st', '2nd', '3rd', '1st']], [['1', '-', '1', '-']]])(
  '%j are categories',
  (cells) => expect(fitHalves(cells).tables().columns[0].levels).toBe(new Set(cells).size),
);

describe('a query is read as its column was', () => {
  test('with a percent sign', () => {
    const model = reloaded(fitHalves(['85%', '87%', '60%', '63%']));
    expect([model.predict({ x: '62%' }), model.predict({ x: 0.62 })]).toEqual(['B', 'B']);
    for (const x of [62, '62']) expect(failure(() => model.predict({ x })).code).toBe('mixed-percentages');
  });

  test('without one', () => {
    const model = reloaded(fitHalves([85, 87, 60, 63]));
    expect(failure(() => model.predict({ x: '88%' })).code).toBe('mixed-percentages');
    expect(fitHalves([0.85, 0.87, 0.6, 0.63]).predict({ x: '88%' })).toBe('A');
  });

  test('with its decimal mark', () => {
    const model = reloaded(fitHalves(['1,5', '1,7', '9,5', '9,9']));
    expect(failure(() => model.predict({ x: '1.525' })).code).toBe('ambiguous-number');
    expect(model.predictAll({ x: ['1,525', '9,6'] }).labels).toEqual(['A', 'B']);
    expect(fitHalves(['1,5', '1,7', '1.500,5', '1.600']).predict({ x: '1.525' })).toBe('B');
  });
});
