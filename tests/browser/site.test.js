// What holds throughout. Every test here also runs under a sub-path and the policy, and fails on an outside request.
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import {
  MUSHROOM_RESULTS,
  answer,
  cell,
  openClassify,
  openExample,
  openPanel,
  pasteTable,
  results,
  type,
} from './classify-page.js';
import { PHONE, eventually, expectAccessible, press, textsOf, uploadTo, useSite } from './harness.js';

const site = useSite();

async function forEachPanel(page, visit) {
  for (const tab of await page.getByRole('tab').all()) {
    await tab.click();
    await page.locator('[role=tabpanel] :is(table, li, svg, textarea, .callout, button)').first().waitFor();
    await visit();
  }
}

test('follows the browser into Chinese, and remembers a switch', async () => {
  const page = await openClassify(site, { locale: 'zh-CN' });
  expect(await answer(page)).toBe('有毒 = 是');
  expect(await page.locator('html').getAttribute('lang')).toBe('zh-Hans');
  await page.getByRole('textbox', { name: 'α', exact: true }).fill('-1');
  expect(await page.getByRole('alert').textContent()).toContain('非负数');
  await page.getByRole('textbox', { name: 'α', exact: true }).fill('1');
  for (const term of ['先验', '似然', '后验', '拉普拉斯平滑'])
    expect(await page.locator('main').innerText()).toContain(term);
  await press(page, 'English');
  await page.reload();
  await page.getByRole('heading', { name: 'The working' }).waitFor();
});

test('works offline after one visit, in parts not yet opened too', async () => {
  const page = await openClassify(site, { serviceWorkers: 'allow' });
  await eventually(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
  await page.context().setOffline(true);
  await page.goto(`${site.address}?from=groupmessage`);
  await eventually(() => results(page)).toEqual(MUSHROOM_RESULTS);
  await openExample(page, 'Palmer penguins');
  await openPanel(page, 'Distributions');
  await page.locator('.plot svg').first().waitFor();
  await uploadTo(page, 'Open a file', { name: 'offline.csv', text: 'x,y\na,b\nc,d\n' });
  await eventually(() => answer(page)).toBe('y = b');
});

test('carries a strict content security policy', async () => {
  const page = await openClassify(site);
  const policy = await page.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content');
  expect(policy).toContain("default-src 'none'");
  expect(new Set(policy.match(/ [^ ;]+(?<!-src|-uri|-action)(?=[ ;]|$)/g))).toEqual(
    new Set([" 'none'", " 'self'", " 'wasm-unsafe-eval'"]),
  );
});

test('lists the licences of what only workers load, of the core and of the fonts', async () => {
  const text = await (await fetch(`${site.address}licenses.md`)).text();
  for (const part of [
    '## preact',
    '## jschardet',
    '## saxen',
    '## read-excel-file',
    '## workbox-core',
    'fast_float',
    'OPEN FONT',
  ])
    expect(text).toContain(part);
});

// The first result may take 350 kB in Classify and 600 kB elsewhere. The benchmark holds the core to its part of that.
test.each([
  ['classify', '.answer', /live\.worker/, /heavy\.worker/],
  ['estimate', '.point-estimates .figure', /heavy\.worker/, /live\.worker/],
  ['homework', '.step-row input', /heavy\.worker/, /live\.worker/],
])('adds at most 100 kB gzipped to one core for the first result of %s', async (view, result, core, otherCore) => {
  const sizes = { core: 0, own: 0 };
  const counted = [];
  const page = await site.visit(`#/${view}`, {
    waitUntil: 'commit',
    async before(opening) {
      // What follows the first result is held back, to show that the result does not need it.
      for (const later of [/\/(katex|marks|all)-[^/]+\.js$/, /\.woff2$/, otherCore])
        await opening.route(later, () => undefined);
      opening.context().on('response', (response) => {
        const part = core.test(response.url()) ? 'core' : 'own';
        counted.push(response.body().then((body) => (sizes[part] += gzipSync(body).length)));
      });
    },
  });
  await page.locator(result).first().waitFor();
  await Promise.all(counted);
  expect(sizes.core).toBeGreaterThan(100_000);
  expect(sizes.own).toBeLessThanOrEqual(100_000);
  if (view === 'classify') expect(sizes.core + sizes.own).toBeLessThanOrEqual(350_000);
  const displays = await page.evaluate(() => [...document.fonts].map(({ display }) => display));
  expect(new Set(displays), 'text shows before its font arrives').toEqual(new Set(['swap']));
});

test.each([
  ['wide, light, in English', {}],
  ['on a phone, dark, in Chinese', { ...PHONE, colorScheme: 'dark', locale: 'zh-CN' }],
])('is accessible %s', async (_, options) => {
  const page = await openClassify(site, options);
  expect((await page.locator('.answer').boundingBox()).y).toBeLessThan(page.viewportSize().height - 100);
  await type(page, 1, 2, await cell(page, 0, 2).textContent());
  await page.locator('.factor.zero').first().waitFor();
  await page.locator('.estimates button').nth(3).focus();
  await expectAccessible(page);

  await page.locator('button.primary').click();
  await expectAccessible(page);
  await page
    .locator('.gallery button', { hasText: '3.0' })
    .or(page.locator('.gallery button', { hasText: 'Watermelons' }))
    .click();
  await page.getByLabel('密度', { exact: true }).waitFor();
  await forEachPanel(page, () => expectAccessible(page));
});

test('shows HTML and TeX in cells as text', async () => {
  const page = await openClassify(site);
  const [html, tex] = ['<img src=x onerror=alert(1)>', String.raw`\href{x}{\frac{1}{0}$`];
  const rows = [`${html},__proto__,size,weight,${tex}`];
  for (let row = 0; row < 12; row++)
    rows.push(
      `${row % 2 ? html : tex},${row % 3 ? 'constructor' : tex},${(row * row) / 8},${row % 5}.5,${row % 2 ? tex : html}`,
    );
  await pasteTable(page, rows.join('\n'));
  await eventually(() => answer(page)).toBe(`${tex} = ${html}`);
  expect(await textsOf(page.locator('.estimates tbody th'))).toEqual(
    expect.arrayContaining([`P(${html} = ${tex} | c)`, `P(__proto__ = ${tex} | c)`]),
  );
  await forEachPanel(page, async () =>
    expect(await page.locator('main :is(img, a, .katex-error, .callout.bad)').count()).toBe(0),
  );
});

test('opens, scrolls, edits and keeps 100,000 rows, drawing only those in view', async () => {
  const page = await openClassify(site);
  const lines = Array.from(
    { length: 100_000 },
    (_, row) => `${row % 4 ? 'moderate' : 'extreme'},${(row % 977) / 8},${row % 4 ? 'B' : 'A'}`,
  );
  await uploadTo(page, 'Open a file', { name: 'large.csv', text: `level,size,class\n${lines.join('\n')}` });
  await eventually(() => answer(page)).toBe('class = A');
  await page.getByText('100,000 rows').waitFor();

  await page.getByRole('grid').evaluate((grid) => (grid.scrollTop = grid.scrollHeight));
  expect(await cell(page, 99_999, 1).textContent()).toBe(String((99_999 % 977) / 8));
  expect(await page.getByRole('grid').getByRole('row').count()).toBeLessThan(60);
  await page.locator('.estimates button').first().focus(); // P(A)
  await eventually(() => cell(page, 99_996, 2).getAttribute('class')).toContain('lit');
  await type(page, 99_999, 2, 'C');
  await eventually(() => textsOf(page.locator('.bars li > :first-child'))).toEqual(['A', 'B', 'C']);

  await press(page, 'Share');
  await page.getByText('at most 2 MB').waitFor();
  await press(page, 'Close');
  await press(page, 'Saved work');
  await page.getByText('Open now').waitFor();
  await page.reload();
  await eventually(() => textsOf(page.locator('.bars li > :first-child'))).toEqual(['A', 'B', 'C']);
});

test('cancels the reading of a file, and refuses one past the limit', async () => {
  const page = await openClassify(site);
  // The worker is held back, so that the reading is still under way whenever Cancel is pressed.
  await page.route('**/reader.worker-*.js', () => undefined, { times: 1 });
  await uploadTo(page, 'Open a file', { name: 'small.csv', text: 'x,y\na,b\n' });
  await press(page, 'Cancel');
  await page.getByRole('progressbar').waitFor({ state: 'detached' });
  await uploadTo(page, 'Open a file', { name: 'huge.csv', text: `x,y\n${'a,b\n'.repeat(300_001)}` });
  await page.getByText('at most 300,000 rows').waitFor();
  expect(await results(page)).toEqual(MUSHROOM_RESULTS);
});

test('keeps the working live during a slow calculation, which can be cancelled and run again', async () => {
  const page = await openClassify(site, {
    before: (opening) => opening.route('**/heavy.worker-*.js', () => undefined, { times: 1 }),
  });
  await openPanel(page, 'Validation');
  await page.getByRole('tabpanel').getByRole('progressbar').waitFor();
  await type(page, 0, 3, 'No');
  await eventually(() => answer(page)).toBe('Poisonous = No');
  await press(page.getByRole('tabpanel'), 'Cancel');
  await press(page, 'Run it again');
  await page.getByText('Confusion matrix').waitFor();
});
