// A file under the Predict tab.
import { expect, test } from 'vitest';
import { workbook } from '../api/table-files.js';
import { openClassify, openExample, openPanel } from './classify-page.js';
import { eventually, press, shareLink, textsOf, uploadTo, useSite } from './harness.js';

const site = useSite();

const NAMES = ['Height', 'Width', 'Color'];
const predictions = (page) => eventually(() => textsOf(page.locator('.predictions tbody td:nth-child(-n+2)')));

test('a workbook’s sheet is chosen, and file and sheet are saved, shared and left behind with their work', async () => {
  const page = await openClassify(site);
  await openPanel(page, 'Predict');
  await page.getByLabel('Rows to predict').fill('Height\nShort');
  const sheets = { 'Q1. Found': [NAMES, ['Tall', 'Slim', 'Black']], 'Q2. Found': [NAMES, ['Short', 'Wide', 'Black']] };
  await uploadTo(page, 'Choose a file', { name: 'found.xlsx', text: workbook(sheets) });
  await predictions(page).toEqual(['Yes', '64%']);
  expect(await textsOf(page.getByRole('tabpanel').locator('.notes li'))).toEqual([
    'Only the sheet "Q1. Found" was read.',
  ]);
  // No: 2/5 · (1/2)³ = 1/20. Yes: 3/5 · (1/3)³ = 1/45.
  const SECOND = ['No', '69.2%'];
  await page.getByLabel('Sheet').selectOption('Q2. Found');
  await predictions(page).toEqual(SECOND);
  await page.reload();
  await predictions(page).toEqual(SECOND);
  const theirs = await site.visit(await shareLink(page));
  await predictions(theirs).toEqual(SECOND);
  await press(theirs, 'Remove');
  expect(await theirs.getByLabel('Rows to predict').inputValue()).toBe('Height\nShort');

  await openExample(page, 'Play tennis');
  await openPanel(page, 'Predict');
  await page.getByLabel('Rows to predict').waitFor();
  expect(await page.getByText('found.xlsx').count()).toBe(0);
});

test('a file too large to save says so, and is asked for again', async () => {
  const page = await openClassify(site);
  await openPanel(page, 'Predict');
  await uploadTo(page, 'Choose a file', { name: 'all.csv', text: `${NAMES}\n${'Tall,Slim,Black\n'.repeat(70_000)}` });
  await page.getByText('The first 50 of 70,000 rows').waitFor();
  await page.getByText('is not saved with your work').waitFor();
  await page.reload();
  await page.getByText('Choose it again').waitFor();
  await page.getByText('all.csv').waitFor();
});
