// Finding things on the Classify page.
import { eventually, paste, press, textsOf } from './harness.js';

/** Rows and columns count from 0, and row −1 is the header. */
export function cell(page, row, column) {
  const line = page.locator(`[role=grid] [aria-rowindex="${row < 0 ? 1 : row + 3}"]`);
  return line.locator('> *').nth(column + 1);
}

export async function type(page, row, column, text) {
  await cell(page, row, column).click();
  await cell(page, row, column).getByRole('textbox').fill(text);
}

/** Each class's score, and then each class's posterior. */
export const results = (page) => textsOf(page.locator('.result'));

export const answer = (page) => page.locator('.answer').textContent();

export const MUSHROOM_RESULTS = ['1/20', '4/45', '9/25', '16/25'];

export async function openClassify(site, options) {
  const page = await site.visit('', options);
  await eventually(() => results(page)).toHaveLength(4);
  return page;
}

export async function openExample(page, title) {
  await press(page, 'Examples');
  await page.getByRole('dialog').getByText(title, { exact: true }).click();
  await page.getByRole('heading', { name: title, level: 1 }).waitFor();
}

export async function pasteTable(page, text) {
  await press(page, 'Paste a table');
  await paste(page, text);
  await press(page, 'Use this table');
}

export const openPanel = (page, name) => page.getByRole('tab', { name, exact: true }).click();

/** The large figure with this name. */
export const figure = (page, name) => page.locator('.figure-line > div', { hasText: name }).locator('dd').textContent();
