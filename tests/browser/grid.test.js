// Typing and pasting a table of one's own.
import { expect, test } from 'vitest';
import { MUSHROOM_RESULTS, answer, cell, openClassify, openPanel, pasteTable, results } from './classify-page.js';
import { PHONE, downloadFrom, eventually, paste, press, textsOf, uploadTo, useSite } from './harness.js';

const site = useSite();

/** A row's cells, whether or not one is being typed in. */
const rowOf = (page, row) =>
  eventually(() =>
    page
      .locator(`[role=grid] [aria-rowindex="${row < 0 ? 1 : row + 3}"] > :not(.row-number)`)
      .evaluateAll((cells) => cells.map((each) => each.querySelector('input')?.value ?? each.textContent)),
  );

test('new features go before the class, columns move, and pasted rows go under the names', async () => {
  const page = await openClassify(site);
  await press(page, 'Empty table');
  await press(page, 'Add column');
  await page.keyboard.type('Sky');
  await rowOf(page, -1).toEqual(['Feature 1', 'Feature 2', 'Sky', 'Class']);
  await press(page, 'Move the column left');
  await rowOf(page, -1).toEqual(['Feature 1', 'Sky', 'Feature 2', 'Class']);

  await cell(page, 0, 0).click();
  await paste(page, 'hot,sun,calm,no\ncool,rain,windy,yes');
  await rowOf(page, 0).toEqual(['hot', 'sun', 'calm', 'no']);
  await cell(page, 2, 0).click();
  await paste(page, 'feature 1\tsky\tfeature 2\tclass\nmild\tsun\tcalm\tyes');
  await rowOf(page, 2).toEqual(['mild', 'sun', 'calm', 'yes']);

  await cell(page, 0, 0).click();
  await paste(page, 'Hello, how are you\nWin, now\n你好，在吗');
  await rowOf(page, 0).toEqual(['Hello, how are you', 'sun', 'calm', 'no']);
  await rowOf(page, 2).toEqual(['你好，在吗', 'sun', 'calm', 'yes']);
  await rowOf(page, -1).toEqual(['Feature 1', 'Sky', 'Feature 2', 'Class']);
});

test('Enter, Escape and Ctrl+Z work as in a spreadsheet', async () => {
  const page = await openClassify(site);
  await cell(page, 0, 1).click();
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe('Width, row 2');
  await page.keyboard.type('Oops');
  await page.keyboard.press('Escape');
  await rowOf(page, 1).toEqual(['Tall', 'Wide', 'Black', 'Yes']);
  await press(page, 'Delete column');
  await rowOf(page, -1).toHaveLength(3);
  await page.keyboard.press('ControlOrMeta+Z');
  await rowOf(page, -1).toHaveLength(4);
  await eventually(() => results(page)).toEqual(MUSHROOM_RESULTS);
});

test('on a phone the grid stays put while the result above it grows', async () => {
  const page = await openClassify(site, PHONE);
  await cell(page, 1, 2).click();
  const top = async () => Math.round((await page.getByRole('grid').boundingBox()).y);
  const before = await top();
  await page.keyboard.type('White');
  await page.getByText('No row of class Yes has Color = Black').waitFor();
  await eventually(top).toBeCloseTo(before, -0.5);
});

test('the class is the column that is named like one, even among few rows', async () => {
  const page = await openClassify(site);
  await pasteTable(
    page,
    'label,message\nwork,see the report\nspam,win a prize\nhome,buy some milk\nspam,win it now\nwork,send the report',
  );
  await eventually(() => answer(page)).toBe('label = work');
});

test.each([
  ['commas', 'spam,Congratulations, you won\nham,See you at lunch\nham,Ok, fine, bye\nspam,Free prize now'],
  ['tabs', 'spam\tCongratulations, you won\nham\tSee you at lunch\nham\tOk, fine, bye\nspam\tFree prize now'],
])('labelled messages with %s and no header keep every row', async (_, text) => {
  const page = await openClassify(site);
  await pasteTable(page, text);
  await rowOf(page, 0).toEqual(['spam', 'Congratulations, you won']);
  await eventually(() => answer(page)).toBe('column_1 = spam');
  expect((await textsOf(page.locator('.notes li'))).join()).not.toMatch(/: (true|false)/);
});

test('classes called + and - are downloaded as they are', async () => {
  const page = await openClassify(site);
  await pasteTable(page, 'x,class\na,+\nb,-');
  await eventually(() => answer(page)).toBe('class = +');
  await openPanel(page, 'Model');
  const file = await downloadFrom(page, 'Download the table');
  expect(file.text).toContain('a,+\r\nb,-');
  await uploadTo(page, 'Open a file', file);
  await page.getByRole('heading', { name: file.name }).waitFor();
  await rowOf(page, 1).toEqual(['b', '-']);
});

test.each([
  ['en-GB', 'Paste a table', 'Use this table', 'Conventions'],
  ['zh-CN', '粘贴表格', '使用此表格', '其他约定'],
])('what was guessed is in sight, in terms of the page (%s)', async (locale, opener, use, conventions) => {
  const page = await openClassify(site, { locale });
  const PROGRAMMERS = /\b[a-z]+[A-Z]\w+|\boption\b|选项|[Pp]ass \w+|传入|\bgaussian\b|\bpoisson\b|JSON input/;
  const dialog = page.getByRole('dialog');
  await press(page, opener);
  for (const broken of ['{"a": [1,', 'a,b\n1,"2\n3,4', 'a,b\n1,2\n3,4,5\n6,7']) {
    await dialog.getByRole('textbox').fill(broken);
    const earlier = await textsOf(dialog.getByRole('alert'));
    await press(page, use);
    await eventually(() => textsOf(dialog.getByRole('alert'))).not.toEqual(earlier);
    expect(await dialog.getByRole('alert').textContent()).not.toMatch(PROGRAMMERS);
  }
  const rows = Array.from({ length: 24 }, (_, n) => [
    n + 1,
    ['Red', 'red', 'NA'][n % 3],
    (n % 4) - 1,
    n % 2 ? 'a' : 'b',
  ]);
  await dialog.getByRole('textbox').fill(['My survey', '', 'id,colour,size,class', ...rows].join('\n'));
  await press(page, use);
  const notes = page.locator('.table-card .notes li:visible');
  await eventually(() => notes.count()).toBe(5);
  expect((await textsOf(notes)).join()).not.toMatch(PROGRAMMERS);

  await page.getByText(conventions, { exact: true }).click();
  await page.locator('select:has([value=apart])').selectOption('apart');
  await page.locator('select:has([value=usual])').selectOption('own');
  await eventually(() => notes.count()).toBe(3);
  await page.locator('[role=grid] select').nth(2).selectOption('poisson');
  expect(await page.getByRole('alert').textContent()).not.toMatch(PROGRAMMERS);
});

test('a note loses its advice to programmers, and none of the visitor’s own text', async () => {
  const page = await openClassify(site);
  const title = 'Draft. See the option list; myNotes';
  await pasteTable(page, `${title}\n\ncolour,class\nRed,a\nred,a\nblue,b\nblue,b`);
  const notes = () => eventually(() => textsOf(page.locator('.table-card .notes li')));
  const SAID = [
    `The table starts at line 3. What is above it ("${title}") was taken for a title.`,
    expect.stringMatching(/count as one value\. To keep them apart, see “Upper and lower case”/),
  ];
  await notes().toEqual(SAID);
  // How the cells were read holds for the improved model too.
  await press(page, 'Improve this model');
  await page.locator('.improvement').waitFor();
  await page.getByRole('button', { name: 'LaTeX' }).waitFor({ state: 'hidden' });
  await notes().toEqual(SAID);
});
