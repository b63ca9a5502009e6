// The main journeys of Classify and Estimate, in Firefox.
import { expect, test } from 'vitest';
import { MUSHROOM_RESULTS } from './classify-page.js';
import { firefoxPage } from './firefox.js';
import { eventually, useSite } from './harness.js';

const site = useSite();

test('a visitor edits, pastes, improves, shares and estimates in Firefox', async () => {
  const page = await firefoxPage(site);
  await page.setViewport({ width: 1440, height: 900 });
  const texts = (selector) =>
    eventually(() => page.$$eval(selector, (all) => all.map(({ textContent }) => textContent.trim())));
  const press = (name) => page.locator(`button::-p-text(${name})`).click();

  await page.goto(site.address);
  await texts('.result').toEqual(MUSHROOM_RESULTS);
  await page.locator('[aria-rowindex="3"] > .target').click();
  await page.waitForSelector('.target input:focus');
  await page.keyboard.type('No');
  await texts('.answer').toEqual(['Poisonous = No']);
  await page.reload();
  await texts('.answer').toEqual(['Poisonous = No']);

  await press('Paste a table');
  await page.locator('dialog textarea').fill('text,label\nwin a big prize,spam\nsee you at lunch,ham');
  await press('Use this table');
  await texts('.shaded mark').toEqual(['win', 'a', 'big', 'prize']);
  await press('Share');
  const link = await (await page.waitForSelector('dialog input')).evaluate(({ value }) => value);
  await page.keyboard.press('Escape');

  await press('Examples');
  await press('Palmer penguins');
  await texts('.answer').toEqual([expect.stringMatching(/^Species = /)]);
  await press('Improve this model');
  await texts('.improvement tbody td').toHaveLength(4);
  await page.goto(link);
  await texts('.answer').toEqual(['label = spam']);

  await page.locator('a[href="#/estimate"]').click();
  await texts('.point-estimates .fraction').toEqual(['7/10', '11/18', '3/5']);
  await press('Examples');
  await press('mean and variance');
  await texts('[role=tabpanel] .plot text').toEqual(expect.arrayContaining(['MLE', 'MAP']));
}, 300_000);
