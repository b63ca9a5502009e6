import { expect, test } from 'vitest';
import { answer, openClassify } from './classify-page.js';
import { eventually, press, textsOf, useSite } from './harness.js';

const site = useSite();

async function openBytes(page, latin1) {
  const choosing = page.waitForEvent('filechooser');
  await page.getByText('Open a file', { exact: true }).click();
  await (await choosing).setFiles({ name: 'old.csv', mimeType: 'text/csv', buffer: Buffer.from(latin1, 'latin1') });
}

const labelled = (first, second) => `x,y\n1.5,${first}\n1.7,${first}\n9.5,${second}\n9.1,${second}\n`;

test('a visitor picks an encoding from previews when it cannot be told', async () => {
  const page = await openClassify(site);
  await openBytes(page, labelled('\xD3\xEA', 'no'));
  const previews = page.getByRole('group', { name: /not UTF-8/ });
  await previews.waitFor();
  await previews.getByRole('button', { name: /Simplified Chinese/ }).click();
  await eventually(() => answer(page)).toBe('y = 雨');
});

test('a guessed encoding is shown, and can be changed', async () => {
  const page = await openClassify(site);
  await openBytes(page, labelled('\xCA\xC7', '\xB7\xF1'));
  await eventually(() => answer(page)).toBe('y = 是');
  expect(await page.getByText('It was read as gb18030').isVisible()).toBe(true);
  await press(page, 'Read it another way');
  await eventually(() => textsOf(page.locator('.encodings .preview'))).toContain('ÊÇ, ·ñ');
  await page.getByRole('button', { name: /Western European/ }).click();
  await eventually(() => answer(page)).toBe('y = ÊÇ');
});
