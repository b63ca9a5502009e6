// Tuning, pruning and taking a model away.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { answer, openClassify, openPanel, pasteTable } from './classify-page.js';
import {
  clipboard,
  downloadFrom,
  eventually,
  expectAccessible,
  press,
  shareLink,
  textsOf,
  useSite,
} from './harness.js';

const site = useSite();

/** The lamp is on when exactly one switch is up, which neither switch tells alone. */
const SWITCHES = [
  'first,second,lamp',
  ...Array.from({ length: 400 }, (_, n) => [
    n & 1 ? 'up' : 'down',
    n & 2 ? 'up' : 'down',
    (n ^ (n >> 1)) & 1 ? 'on' : 'off',
  ]),
].join('\n');

test('improving finds a pair, shows it in the working, is shared and is undone', async () => {
  const page = await openClassify(site);
  await pasteTable(page, SWITCHES);
  await page.getByLabel('first', { exact: true }).selectOption('up');
  await eventually(() => answer(page)).toMatch(/^A tie/);
  await press(page, 'Improve this model');
  await eventually(() => answer(page)).toBe('lamp = on');
  const [before, after] = (await textsOf(page.locator('.improvement tbody td'))).map(parseFloat);
  expect([before <= 55, after]).toEqual([true, 100]);
  expect(await textsOf(page.locator('.estimates tbody th'))).toContainEqual(
    expect.stringMatching(/first = up.*second = down/),
  );
  await expectAccessible(page);
  for (const tab of await page.getByRole('tab').all()) {
    await tab.click();
    await page.locator('[role=tabpanel] :is(table, li, svg, textarea, .callout, button)').first().waitFor();
    expect(await textsOf(page.getByRole('alert'))).toEqual([]);
  }

  const theirs = await site.visit(await shareLink(page));
  await eventually(() => answer(theirs)).toBe('lamp = on');
  await press(page, 'Back to the plain model');
  await eventually(() => answer(page)).toMatch(/^A tie/);
});

test('improving is cancelled', async () => {
  const page = await openClassify(site, {
    before: (opening) => opening.route('**/heavy.worker-*.js', () => undefined),
  });
  await press(page, 'Improve this model');
  await press(page.getByRole('region', { name: 'The improved model' }), 'Cancel');
  await page.getByRole('button', { name: 'Improve this model' }).waitFor();
});

test('a pruned model is saved, and the code beside it runs', async () => {
  const page = await openClassify(site);
  const lines = Array.from({ length: 60 }, (_, n) =>
    n % 2 ? `win a prize w${n} now,spam` : `lunch at noon w${n} then,ham`,
  );
  await pasteTable(page, ['text,label', ...lines].join('\n'));
  await page.getByRole('textbox', { name: 'text', exact: true }).fill('a prize to win now');
  await openPanel(page, 'Model');
  const whole = await downloadFrom(page, 'Save the model');
  await page.getByLabel('Words to keep').fill('8');
  await page.getByText('for 100% of the table’s rows').waitFor();
  const pruned = await downloadFrom(page, 'Save the model');
  expect([whole.text.includes('w17'), pruned.text.includes('w17')]).toEqual([true, false]);

  // Inside the project, where "bayeskit" names the package itself.
  const build = fileURLToPath(new URL('../../build', import.meta.url));
  mkdirSync(build, { recursive: true });
  const folder = mkdtempSync(join(build, 'saved-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await press(page, 'Copy the code');
  writeFileSync(join(folder, pruned.name), pruned.text);
  writeFileSync(join(folder, 'use.mjs'), await clipboard(page));
  expect(String(execFileSync(process.execPath, ['--no-warnings', join(folder, 'use.mjs')]))).toMatch(/^spam /);
});
