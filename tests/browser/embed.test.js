import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PHONE, eventually, expectAccessible, press, textsOf, useSite } from './harness.js';
import { answer, priorsIn, step, verdicts } from './homework-helpers.js';

const manual = readFileSync(new URL('../../docs/embedding.md', import.meta.url), 'utf8');
const [generated, given] = [...manual.matchAll(/```html\n(.*?)```/gs)].map(([, html]) => html);

/** Under the least that the manual says a policy must allow. The icon is the test's own. */
const coursePage = (body, head = '') => `<!doctype html><html lang="en"><title>Week 3</title>
  <meta name="viewport" content="width=device-width"><link rel="icon" href="icon.svg">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self'">
  ${head}<main><h1>Week 3</h1>${body}</main>`;
// Read as it would be by a page in GBK.
const SCRIPT = '<script src="bayes-homework.js" charset="gbk"></script>';

const site = useSite({
  'manual.html': coursePage(generated + given),
  'several.html': coursePage(
    `<bayes-homework theme="categorical" lang="zh" help="checks"></bayes-homework>${given}
     <bayes-homework theme="nonsense"></bayes-homework>
     <bayes-homework><script type="application/json">{ "kind": </script></bayes-homework>`,
    SCRIPT,
  ),
  'empty.html': coursePage('', SCRIPT),
});

test('the manual’s examples work from one script, mark answers and keep them', async () => {
  const scripts = [];
  const page = await site.visit('manual.html', {
    ...PHONE,
    before: (page) => page.on('request', (request) => request.url().endsWith('.svg') || scripts.push(request.url())),
  });
  const [first, second] = await page.locator('bayes-homework').all();
  await page.evaluate(() => addEventListener('bayes-check', ({ detail }) => (window.told = detail)));
  await answer(first, await priorsIn(first));
  await press(first, 'Check');
  await verdicts(first).toEqual(['Correct', 'Correct']);
  await answer(second, { 'P(ham | x)': '0.07', 'P(spam | x)': '24/31' });
  await press(second, 'Check');
  await verdicts(second).toEqual(['Not right', 'Correct']);
  await eventually(() => page.evaluate(() => window.told)).toMatchObject({
    score: 1,
    marks: [{ verdict: 'wrong' }, { key: 'posterior spam', answer: '24/31', verdict: 'correct' }],
  });
  await expectAccessible(page);
  expect(scripts).toEqual([`${site.address}manual.html`, `${site.address}bayes-homework.js`]);
  expect(await page.evaluate(() => [...document.fonts].map(({ status }) => status))).toEqual(Array(6).fill('loaded'));

  await page.reload();
  await verdicts(page).toEqual(['Correct', 'Correct', 'Not right', 'Correct']);
});

test('each element has its own language, help and faults', async () => {
  const page = await site.visit('several.html', { colorScheme: 'dark' });
  const [chinese, english] = await page.locator('bayes-homework').all();
  await eventually(() => textsOf(chinese.locator('.check-bar button'))).toEqual(['检查']);
  await eventually(() => textsOf(english.locator('.check-bar button'))).toEqual(['Check', 'Show the solution']);
  await eventually(() => textsOf(page.getByRole('alert'))).toEqual([
    expect.stringContaining('nonsense'),
    expect.stringContaining('JSON'),
  ]);
  await expectAccessible(page);

  // It is dark when the page is, and not when only the system is.
  const background = () =>
    english
      .locator('.card')
      .first()
      .evaluate((card) => getComputedStyle(card).backgroundColor);
  expect(await background()).toBe('rgb(255, 255, 255)');
  await page.evaluate(() => (document.documentElement.style.colorScheme = 'dark'));
  expect(await background()).not.toBe('rgb(255, 255, 255)');
});

test('a script can give it a problem, and then another', async () => {
  const page = await site.visit('empty.html');
  const show = (data) =>
    page.evaluate((data) => {
      const element = document.querySelector('bayes-homework') ?? document.createElement('bayes-homework');
      element.problem = { kind: 'estimate', data, options: { family: 'bernoulli' } };
      document.querySelector('main').append(element);
    }, data);
  await show([1, 1, 0]);
  await answer(page, { p_MLE: '2/3' });
  await press(page, 'Check');
  await verdicts(page).toEqual(['Correct']);
  await show([1, 0]);
  await eventually(() => step(page, 'p_MLE').inputValue()).toBe('');
});
