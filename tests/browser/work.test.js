import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MUSHROOM_RESULTS, cell, openClassify, openExample, openPanel, results, type } from './classify-page.js';
import { eventually, press, shareLink, textsOf, useSite } from './harness.js';

const site = useSite();
const fixture = (name) => readFileSync(new URL(`../fixtures/site/${name}`, import.meta.url), 'utf8').trim();

const EDITED = ['4/45', '1/20', '16/25', '9/25'];
// Both frozen samples hold A: red, red and B: blue, with α = 1/2, and ask red. A: 2/3 · 5/6. B: 1/3 · 1/4.
const FROZEN = ['5/9', '1/12', '20/23', '3/23'];

async function savedTitles(page) {
  await press(page, 'Saved work');
  await page.locator('.saved-work li').first().waitFor();
  const titles = await textsOf(page.locator('.saved-work li > :first-child'));
  await page.keyboard.press('Escape');
  return titles;
}

async function editedMushrooms() {
  const page = await openClassify(site);
  await type(page, 0, 3, 'No');
  await eventually(() => results(page)).toEqual(EDITED);
  return page;
}

test('work survives a reload, an example and a link', async () => {
  const page = await editedMushrooms();
  await page.reload();
  await eventually(() => results(page)).toEqual(EDITED);

  await openExample(page, 'Play tennis');
  await openExample(page, 'Five mushrooms');
  await eventually(() => results(page)).toEqual(MUSHROOM_RESULTS);
  await page.goto(site.address + fixture('classify-link-v1.txt'));
  await eventually(() => results(page)).toEqual(FROZEN);
  expect(page.url()).toBe(`${site.address}#/classify`);

  expect(await savedTitles(page)).toEqual([
    expect.stringMatching(/^Colours/),
    expect.stringMatching(/^Five mushrooms/),
  ]);
  await press(page, 'Saved work');
  await page.getByRole('button', { name: 'Five mushrooms' }).click();
  await eventually(() => results(page)).toEqual(EDITED);
});

test('two tabs on one piece of work keep both versions', async () => {
  const first = await editedMushrooms();
  const second = await first.context().newPage();
  await second.goto(site.address);
  await eventually(() => results(second)).toEqual(EDITED);
  await type(second, 0, 3, 'Yes');
  expect(await savedTitles(second)).toHaveLength(1);
  await first.getByLabel('Color', { exact: true }).selectOption('White');
  expect(await savedTitles(first)).toHaveLength(2);
  await second.reload();
  await eventually(() => results(second)).toEqual(MUSHROOM_RESULTS);
});

test("a share link shows the same work in someone else's browser", async () => {
  const link = await shareLink(await editedMushrooms());
  expect(new URL(link).search).toBe('');
  const theirs = await site.visit(link);
  await eventually(() => results(theirs)).toEqual(EDITED);
});

test('a newer, damaged or oversized link is refused, and changes nothing', async () => {
  const page = await editedMushrooms();
  const frozen = fixture('classify-link-v1.txt');
  const linkTo = (contents) => `#/classify?v=1&s=${deflateSync(JSON.stringify(contents)).toString('base64url')}`;
  for (const [link, reason] of [
    [frozen.replace('v=1', 'v=3'), 'newer version'],
    [frozen.slice(0, -20), 'cut short'],
    [linkTo({ title: 'x', state: { sheet: [] } }), 'damaged'],
    [linkTo({ title: 'x'.repeat(50_000_000) }), 'at most 2 MB'],
  ]) {
    await page.goto(site.address + link);
    await page.getByText(reason).waitFor();
    await press(page, 'Dismiss');
    expect(await results(page)).toEqual(EDITED);
  }
});

test('saved work of version 1 opens, and of a newer version is refused and kept', async () => {
  const page = await openClassify(site);
  const store = (stores) =>
    page.evaluate(async (records) => {
      const database = await new Promise(
        (resolve) => (indexedDB.open('bayeskit').onsuccess = (event) => resolve(event.target.result)),
      );
      const transaction = database.transaction(Object.keys(records), 'readwrite');
      for (const [name, all] of Object.entries(records))
        all.forEach((record) => transaction.objectStore(name).put(record));
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    }, stores);
  const saved = JSON.parse(fixture('classify-saved-v1.json'));
  await store(saved);
  await page.reload();
  await eventually(() => results(page)).toEqual(FROZEN);

  await store({ entries: [{ ...saved.entries[0], version: 3 }] });
  await page.reload();
  await page.getByText('newer version').waitFor();
  expect(await savedTitles(page)).toEqual([expect.stringMatching(/^Colours/)]);
});

test('saved work is named after its columns, renamed, deleted and brought back', async () => {
  const page = await openClassify(site);
  await press(page, 'Empty table');
  await type(page, -1, 0, 'Sky');
  await openExample(page, 'Play tennis');
  expect(await savedTitles(page)).toEqual([expect.stringMatching(/^Sky · Feature 2 · Class/)]);

  await press(page, 'Saved work');
  await press(page, 'Rename');
  await page.keyboard.type('Week 3');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Delete', exact: true }).dblclick();
  await page.getByText('It can be brought back').waitFor();
  await press(page, 'Close');
  await press(page, 'Saved work');
  await press(page.getByRole('dialog'), 'Undo');
  await page.getByRole('button', { name: 'Week 3' }).click();
  await type(page, -1, 1, 'Wind');
  await page.reload();
  await page.getByRole('heading', { name: 'Week 3' }).waitFor();
  await eventually(() => cell(page, -1, 1).textContent()).toBe('Wind');
});

test('saving carries on after the browser closes the database', async () => {
  const page = await openClassify(site, {
    before: (opening) =>
      opening.addInitScript(() => {
        const { transaction } = IDBDatabase.prototype;
        IDBDatabase.prototype.transaction = function (...args) {
          window.connection = this;
          return transaction.apply(this, args);
        };
      }),
  });
  await page.evaluate(() => window.connection.close());
  await type(page, 0, 3, 'No');
  expect(await savedTitles(page)).toHaveLength(1);
  expect(await page.locator('.toast').count()).toBe(0);
});

test('an edit made in the instant before a reload is kept', async () => {
  const page = await editedMushrooms();
  const reloaded = page.waitForEvent('load');
  await page.getByRole('textbox', { name: 'α', exact: true }).evaluate((box) => {
    // A write that never ends stands for one that the reload cuts off.
    IDBObjectStore.prototype.get = () => ({});
    box.value = '7';
    box.dispatchEvent(new Event('input'));
    location.reload();
  });
  await reloaded;
  await eventually(() => page.getByRole('textbox', { name: 'α', exact: true }).inputValue()).toBe('7');
  expect(await savedTitles(page)).toHaveLength(1);
});

test('what is set inside the tabs is in the link', async () => {
  const page = await openClassify(site);
  await openPanel(page, 'Predict');
  await page.getByLabel('Rows to predict').fill('Height\nTall');
  await openPanel(page, 'Validation');
  await press(page, 'Leave one out');
  const theirs = await site.visit(await shareLink(page));
  await theirs.getByRole('button', { name: 'Leave one out', pressed: true }).waitFor();
  await openPanel(theirs, 'Predict');
  expect(await theirs.getByLabel('Rows to predict').inputValue()).toBe('Height\nTall');
});
