import { expect, test } from 'vitest';
import { readTable, tableCells } from 'bayeskit/table';
import { execFileSync } from 'node:child_process';
import {
  MUSHROOM_RESULTS,
  answer,
  figure,
  openClassify,
  openExample,
  openPanel,
  pasteTable,
  results,
} from './classify-page.js';
import { clipboard, downloadFrom, eventually, press, textsOf, uploadTo, useSite } from './harness.js';

const site = useSite();

/** Forty parcels. Weight separates the classes, and `route` agrees with the class in four rows of five. */
function parcels() {
  const rows = Array.from({ length: 40 }, (_, n) => {
    const isLate = n % 2 === 1;
    const route = isLate === n % 10 >= 2 ? 'sea' : 'air';
    return [route, (isLate ? 20 : 5) + ((n * 7) % 11) / 4, 100.5 + ((n * n * 13) % 47), isLate ? 'late' : 'on time'];
  });
  return [['route', 'weight', 'distance', 'arrival'], ...rows].map((row) => row.join(',')).join('\n');
}

test('an analyst goes from a file to predictions and a saved model', async () => {
  const page = await openClassify(site);
  await uploadTo(page, 'Open a file', { name: 'parcels.csv', text: parcels() });
  await eventually(() => answer(page)).toBe('arrival = on time');
  expect(await textsOf(page.locator('[role=grid] option:checked'))).toEqual(['Categorical', 'Gaussian', 'Gaussian']);

  await page.getByLabel('weight', { exact: true }).fill('21');
  await eventually(() => answer(page)).toBe('arrival = late');
  await eventually(() => page.locator('.evidence li').first().textContent()).toContain('weight = 21');

  await openPanel(page, 'Distributions');
  await page.getByRole('img', { name: 'weight in each class' }).locator('svg').waitFor();
  await openPanel(page, 'Decision map');
  await eventually(() => page.locator('.plot circle').count()).toBeGreaterThanOrEqual(40);

  await openPanel(page, 'Validation');
  await eventually(() => figure(page, 'accuracy')).toBe('100%');
  expect(await textsOf(page.locator('.confusion tbody td'))).toEqual(['20', '0', '0', '20']);

  // A prior, a probability for route in each class, and two Gaussians in each: 1 + 2 + 8.
  await openPanel(page, 'Model');
  await eventually(() => figure(page, 'parameters in this model')).toBe('11');
  const model = await downloadFrom(page, 'Save the model');

  const elsewhere = await openClassify(site);
  await uploadTo(elsewhere, 'Open a file', model);
  await elsewhere.getByLabel('route', { exact: true }).selectOption('sea');
  // Equal priors, and (16 + 1)/22 against (4 + 1)/22.
  await eventually(() => results(elsewhere)).toEqual(['17/44', '5/44', '17/22', '5/22']);

  await openPanel(elsewhere, 'Predict');
  await uploadTo(elsewhere, 'Choose a file', { name: 'next.csv', text: 'ref,weight,route\n=1+1,21,air\nb,6,sea\n' });
  const predictions = await readTable((await downloadFrom(elsewhere, 'Download predictions')).text);
  expect(tableCells(predictions).map((row) => row.slice(0, 4))).toEqual([
    ["'=1+1", '21', 'air', 'late'],
    ['b', '6', 'sea', 'on time'],
  ]);
});

test('a copied column is counted twice, and warned of', async () => {
  const page = await openClassify(site);
  await pasteTable(page, parcels());
  await page.getByLabel('Family of weight').selectOption('ignore');
  await page.getByLabel('Family of distance').selectOption('ignore');
  await page.getByLabel('route', { exact: true }).selectOption('sea');
  await eventually(() => results(page)).toEqual(['17/44', '5/44', '17/22', '5/22']);

  await openPanel(page, 'Dependence');
  await press(page, 'Copy this column');
  // Once: 17/22. Twice: 17² against 5². Four parcels in five by sea are late, so an honest figure is near 80%.
  const late = () => textsOf(page.locator('.compared tbody tr').first().locator('td'));
  await eventually(late).toEqual(['77.3%', '92%', expect.anything()]);
  expect(parseFloat((await late())[2])).toBeGreaterThan(70);
  expect(parseFloat((await late())[2])).toBeLessThan(86);
  expect(await page.getByRole('columnheader').filter({ hasText: 'route' }).count()).toBe(1);

  await pasteTable(
    page,
    parcels().replace(/^([^,]+),[^,]+,[^,]+/gm, (_, route) => `${route},${route}s`),
  );
  await page.getByText('route and routes depend on each other').waitFor();
  await press(page, 'See why');
  await eventually(() => textsOf(page.locator('.pairs tbody td'))).toEqual(['1.00', '1.00']);
  await press(page, 'Calibrate');
  await eventually(late).toEqual(['92%', expect.stringMatching(/^(7\d|8[0-5])/)]);
});

test('on the opening example, calibration undoes a copy', async () => {
  const page = await openClassify(site);
  await openPanel(page, 'Dependence');
  await press(page, 'Copy this column');
  // No: 1/20 · 1/2 against Yes: 4/45 · 2/3.
  const shares = () => textsOf(page.locator('.compared tbody tr').first().locator('td'));
  await eventually(shares).toEqual(['36%', '29.7%', '36%']);

  await openExample(page, 'Tax evasion');
  await openPanel(page, 'Dependence');
  await press(page, 'Copy this column');
  await page.getByLabel('MaritalStatus', { exact: true }).selectOption('Single');
  await page.getByLabel('Column to copy').selectOption('MaritalStatus');
  await page.getByLabel('Income', { exact: true }).fill('');
  await press(page, 'Calibrate');
  // With the copy, calibration gives what it gives without.
  const firstRows = () => textsOf(page.locator('.compared tbody tr:first-child td'));
  await eventually(firstRows).toSatisfy(([once, twice, mended, , without]) => once !== twice && mended === without);
});

test('hiding the classes from EM leaves the table as it is', async () => {
  const page = await openClassify(site);
  await pasteTable(page, parcels());
  await openPanel(page, 'Unlabelled rows');
  await press(page, 'Hide most of the classes');
  await page.getByText('Of the 36 hidden classes, EM found 36 again.').waitFor();
  await page.reload();
  await page.getByText('Of the 36 hidden classes').waitFor();
  await openPanel(page, 'Model');
  const kept = await readTable((await downloadFrom(page, 'Download the table')).text);
  expect(tableCells(kept)).toEqual(tableCells(await readTable(parcels())));
});

test('a table to predict may spell its headers in another case, and what is unused is said', async () => {
  const page = await openClassify(site);
  await openPanel(page, 'Predict');
  await page.getByLabel('Rows to predict').fill('HEIGHT,width,color\nTall,Slim,Black');
  await page.locator('.predictions td').first().waitFor();
  expect(await textsOf(page.getByRole('tabpanel').locator('.notes li'))).toEqual([]);
  await page.getByLabel('Rows to predict').fill('HEIGHT,width\nTall,Slim');
  await page
    .getByRole('tabpanel')
    .getByText(/lacks .*Color/)
    .waitFor();
});

test('a message is shaded, and its evidence is listed by word', async () => {
  const page = await openClassify(site);
  await pasteTable(
    page,
    'text,label\n点击链接领取 FREE 大奖,spam\n点击链接有 free 礼物,spam\n今天一起吃饭 at noon,ham\n明天吃饭 at one,ham',
  );
  await page.getByLabel('Family of text').selectOption('text');
  await page.getByRole('textbox', { name: 'text', exact: true }).fill('点击链接吃饭 Free cat');
  await eventually(() => textsOf(page.locator('.shaded mark:not(.against)'))).toSatisfy(
    (words) => words.join('') === '点击链接Free',
  );
  expect(await textsOf(page.locator('.shaded mark.against'))).toEqual(['吃饭']);
  const listed = await textsOf(page.locator('.evidence.two-sided li > :first-child'));
  expect(listed).toEqual(expect.arrayContaining([expect.stringContaining('链接'), '吃饭', 'free']));
  expect(listed).not.toContain('击链');
  const overall = page.locator('.evidence:not(.two-sided) li > :first-child');
  await eventually(() => textsOf(overall)).toContain('吃饭');
  expect((await textsOf(overall)).filter((word) => word === '击链' || word.length === 1)).toEqual([]);
});

test('of many classes the best comes first, and every picture has it', async () => {
  const page = await openClassify(site);
  // Twenty classes in a row, a unit apart. The query is the first row, which is of the last class.
  const rows = Array.from({ length: 60 }, (_, n) => [
    29 - (n % 20) + Math.floor(n / 20) / 10 + 0.05,
    0.5 + Math.floor(n / 20),
    `kind ${29 - (n % 20)}`,
  ]);
  await pasteTable(page, ['size,shade,class', ...rows].join('\n'));
  await eventually(() => textsOf(page.locator('.bars li > :first-child'))).toEqual(
    [29, 28, 27, 26, 25, 24, 23, 22].map((kind) => `kind ${kind}`),
  );
  const legend = page.getByRole('tabpanel').locator('.legend > span');
  await openPanel(page, 'Distributions');
  await page.getByText('Of 20 classes, these 8').waitFor();
  expect(await legend.first().textContent()).toBe('kind 29');
  await openPanel(page, 'Decision map');
  await eventually(() => legend.count()).toBe(20);
  const colours = await legend
    .locator('.swatch')
    .evaluateAll((all) => all.map((each) => getComputedStyle(each).backgroundColor));
  expect(new Set(colours).size).toBe(20);
  await openPanel(page, 'Validation');
  await page.locator('.confusion').waitFor();
  const matrix = page.getByRole('group', { name: 'Confusion matrix' });
  expect(await matrix.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
});

test('EM labels the rows that have no class', async () => {
  const page = await openClassify(site);
  const lines = parcels().split('\n');
  await pasteTable(page, lines.map((line, at) => (at > 6 ? line.replace(/[^,]+$/, '') : line)).join('\n'));
  await page.getByLabel('Class column').selectOption('arrival');
  await openPanel(page, 'Unlabelled rows');
  await press(page, 'Run EM');
  await press(page, 'Fill in these classes');
  await openPanel(page, 'Model');
  const filled = await readTable((await downloadFrom(page, 'Download the table')).text);
  expect(tableCells(filled).map((row) => row[3])).toEqual(lines.slice(1).map((line) => line.split(',')[3]));
});

test('EM finds groups in a table with no class at all', async () => {
  const page = await openClassify(site);
  await pasteTable(page, 'size,class\n1.1,\n1.3,\n0.9,\n1.2,\n8.5,\n8.9,\n9.2,');
  await press(page, 'Run EM');
  await eventually(async () => (await textsOf(page.locator('.figures td'))).sort()).toEqual(['3', '4']);
  await press(page, 'Fill in these classes');
  await eventually(() => answer(page)).toMatch(/^class = cluster/);
});

test('a class called Na or Nan is a class, so EM has only the other rows to fill in', async () => {
  const page = await openClassify(site);
  await pasteTable(page, 'mass,class\n22.9,Na\n23.1,Na\n39.2,Nan\n39.0,Nan\n23.0,na\n39.1,NaN\n23.2,？');
  await openPanel(page, 'Unlabelled rows');
  await eventually(() => page.getByText('Rows without a class:').textContent()).toBe('Rows without a class: 3 of 7.');
  await press(page, 'Run EM');
  await eventually(async () => (await textsOf(page.locator('.figures td'))).sort()).toEqual(['1', '2']);
});

test('the working is copied as LaTeX, as Markdown, and as code that gives the same answer', async () => {
  const page = await openClassify(site);
  expect(await results(page)).toEqual(MUSHROOM_RESULTS);
  await press(page, 'LaTeX');
  await eventually(() => clipboard(page)).toMatch(/\\begin[^]*frac\{16\}\{25\}/);
  await press(page, 'Markdown');
  await eventually(() => clipboard(page)).toMatch(/\| Tall \|[^]*frac\{4\}\{45\}/);
  await press(page, 'Code');
  await eventually(() => clipboard(page)).toContain('bayes.fit');
  const printed = execFileSync(process.execPath, ['--input-type=module'], { input: await clipboard(page) });
  expect(String(printed)).toContain("exact: '16/25'");
});
