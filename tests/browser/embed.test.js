import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PHONE, eventually, expectAccessible, press, textsOf, useSite } from './harness.js';
import { answer, answered, giveName, priorsIn, step, tableProblem, verdicts } from './homework-helpers.js';

const manual = readFileSync(new URL('../../docs/embedding.md', import.meta.url), 'utf8');
const [generated, given] = [...manual.matchAll(/```html\n(.*?)```/gs)].map(([, html]) => html);

/** Under the least that the manual says a policy must allow. The icon is the test's own. */
const coursePage = (body, head = '') => `<!doctype html><html lang="en"><title>Week 3</title>
  <meta name="viewport" content="width=device-width"><link rel="icon" href="icon.svg">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self'">
  ${head}<main><h1>Week 3</h1>${body}</main>`;
// Read as it would be by a page in GBK.
const SCRIPT = '<script src="bayes-homework.js" charset="gbk"></script>';

const element = (contents) =>
  `<bayes-homework><script type="application/json">${JSON.stringify(contents)}</script></bayes-homework>`;
const fixture = (name) => JSON.parse(readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), 'utf8'));
const script = readFileSync(new URL('../../web/dist/bayes-homework.js', import.meta.url), 'utf8');
const plainPage = (body, source = 'bayes-homework.js') =>
  `<link rel="icon" href="icon.svg"><script src="${source}"></script>${body}`;

const site = useSite({
  'plain.html': plainPage(element(tableProblem({ query: 'rde' }))),
  'framed.html':
    '<!doctype html><link rel="icon" href="icon.svg"><iframe sandbox="allow-scripts" src="plain.html" width="900" height="800"></iframe>',
  // No browser knows a function of this name, as Safari 16 does not know the real one.
  'old.js': script.replaceAll('light-dark(', 'light-murk(').replaceAll('light-dark\\(', 'light-murk\\('),
  'old.html': plainPage(element(tableProblem()), 'old.js'),
  'class.html': coursePage(element({ questions: [{ problem: tableProblem(), ask: [{ step: 'prior' }] }] }), SCRIPT),
  'version-1.html': coursePage(fixture('site/embed-v1').elements.map(element).join(''), SCRIPT),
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

test('two tabs keep each other’s answers', async () => {
  const first = await site.visit('plain.html');
  const second = await first.context().newPage();
  // A tab that the browser has frozen hears of no change.
  await second.addInitScript(() => addEventListener('storage', (event) => event.stopImmediatePropagation()));
  await second.goto(first.url());
  await step(second, 'P(No)').waitFor();
  await answer(first, { 'P(Yes)': '2/3' });
  await second.waitForFunction(() => JSON.stringify({ ...localStorage }).includes('2/3'));
  await press(second, 'Hint: P(No)');
  await answer(second, { 'P(No)': '1/3' });
  await eventually(() => step(first, 'P(No)').inputValue()).toBe('1/3');
  await first.reload();
  await press(first, 'Check');
  await verdicts(first).toEqual(['Correct', 'Correct']);
});

test('without a doctype it has its labels and its notes, and typing fires none of the page’s shortcuts', async () => {
  const page = await site.visit('plain.html');
  await eventually(() => textsOf(page.locator('.step-title annotation'))).toContain('P(\\text{Yes}) =');
  expect(await textsOf(page.locator('.statement .callout'))).toEqual([expect.stringContaining('rde')]);
  await page.evaluate(() => {
    for (const type of ['keydown', 'keypress']) document.addEventListener(type, (event) => event.preventDefault());
  });
  await step(page, 'P(No)').pressSequentially('ln 1/3');
  expect(await step(page, 'P(No)').inputValue()).toBe('ln 1/3');
});

test('its boxes are visible in a browser without light-dark()', async () => {
  const page = await site.visit('old.html');
  const border = await step(page, 'P(No)').evaluate((box) => getComputedStyle(box).borderTop);
  expect(border).toBe('1px solid rgb(185, 178, 163)');
});

test('in a sandboxed frame it marks, and says that it cannot save', async () => {
  const frame = (await site.visit('framed.html')).frameLocator('iframe');
  await answer(frame, { 'P(No)': '1/3', 'P(Yes)': '1/3' });
  await step(frame, 'P(Yes)').press('Enter');
  await verdicts(frame).toEqual(['Correct', 'Not right']);
  await frame.getByText('not saving').waitFor();
});

test('on a shared computer each name has a paper of its own', async () => {
  const page = await site.visit('class.html');
  await answer(page, { 'P(No)': '1/3' });
  await giveName(page, 'Ada');
  await answered(page).toEqual(['1 of 2 steps answered']);
  await page.reload();
  await press(page, 'Change name');
  await giveName(page, 'Bem');
  await answered(page).toEqual(['0 of 2 steps answered']);
  await answer(page, { 'P(No)': '0.3', 'P(Yes)': '0.7' });
  await press(page, 'Change name');
  await page.getByLabel('It is still me').check();
  await giveName(page, 'Ben');
  await answered(page).toEqual(['2 of 2 steps answered']);
  await press(page, 'Change name');
  await giveName(page, 'ADA');
  await eventually(() => step(page, 'P(No)').inputValue()).toBe('1/3');
  await press(page, 'Erase my answers');
  await press(page, 'Erase them from this browser');
  await giveName(page, 'Ada');
  await answered(page).toEqual(['0 of 2 steps answered']);
});

test('answers that version 1 saved are still there, on the numbers that they were for', async () => {
  const page = await site.visit('version-1.html');
  await page.evaluate((stored) => Object.assign(localStorage, stored), fixture('site/embed-v1').storage);
  for (let visit = 0; visit < 2; ++visit) {
    await page.reload();
    await verdicts(page).toEqual(['Correct', 'Correct', 'Correct']);
  }
});

test('the script carries the licences of what is in it', () => {
  const notices = script.slice(0, script.indexOf('*/'));
  for (const name of ['Khan Academy', 'Jason Miller', 'Arjun Barrett', 'Boost', 'Emscripten'])
    expect(notices).toContain(name);
});
