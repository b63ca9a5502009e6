import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PHONE, eventually, expectAccessible, press, shareLink, textsOf, useSite } from './harness.js';

const site = useSite();
const frozen = JSON.parse(readFileSync(new URL('../fixtures/site/lesson-links-v1.json', import.meta.url), 'utf8'));

const box = (page, name) => page.getByRole('textbox', { name, exact: true });
const choose = (page, name, label) => page.getByRole('combobox', { name, exact: true }).selectOption({ label });
const tab = (page, name) => page.getByRole('tab', { name }).click();
/** The MLE, the MAP and the posterior mean of each parameter, without their decimals. */
const estimates = (page) =>
  eventually(async () => (await textsOf(page.locator('.point-estimates .figure'))).map((text) => text.split(' ')[0]));

async function openExample(page, name) {
  await press(page, 'Examples');
  await page.getByRole('dialog').getByRole('button', { name }).click();
}

test('the coin is solved on the first screen, and follows a slider moved by keyboard', async () => {
  const page = await site.visit('#/estimate');
  // 7 of 10 under Beta(5, 5): (7 + 4)/(10 + 8) and (7 + 5)/(10 + 10).
  await estimates(page).toEqual(['7/10', '11/18', '3/5']);
  const plot = page.getByRole('img', { name: 'Likelihood, prior and posterior of p' }).locator('svg');
  const { y, height } = await plot.boundingBox();
  expect(y + height).toBeLessThan(900);

  await page.getByRole('slider', { name: 'α' }).press('ArrowRight');
  await estimates(page).toEqual(['7/10', '12/19', '13/21']);
  await choose(page, 'Prior', 'Flat');
  await estimates(page).toEqual(['7/10', '7/10', '2/3']);
  await eventually(() => textsOf(page.locator('.derivation-steps annotation'))).toContainEqual(
    expect.stringMatching(/7 \\ln p \+ 3 \\ln/),
  );
});

test('data are taken as values, runs, counts and summaries', async () => {
  const page = await site.visit('#/estimate');
  await choose(page, 'Prior', 'None');
  await press(page, 'Values');
  await box(page, 'What counts as a success').fill('H');
  await box(page, 'Values').fill('HTHHT');
  await estimates(page).toEqual(['3/5', '3/5']);

  await choose(page, 'Distribution', 'Gaussian');
  await box(page, 'Values').fill('1/2\n3/2，4');
  // The mean is 2 and S is 13/2.
  await estimates(page).toEqual(['2', '2', '13/6', '13/6', '13/4']);
  await press(page, 'Counts');
  await box(page, 'Counts').fill('0\t3\n4\t1');
  await estimates(page).toEqual(['1', '1', '3', '3', '4']);
  await press(page, 'Summary');
  await box(page, 'Σx²').fill('65');
  await estimates(page).toEqual(['3', '3', '4', '4', '5']);

  await choose(page, 'Distribution', 'Your own table of probabilities');
  await press(page, 'Counts');
  await box(page, 'Counts').fill('a: 1, b: 2, c: 3');
  await estimates(page).toContain('1/6');
});

test('an error appears at its field, and the input stays', async () => {
  const page = await site.visit('#/estimate');
  const errorAt = (name) =>
    eventually(() => textsOf(page.locator('.field', { has: box(page, name) }).getByRole('alert')));
  await box(page, 'α').fill('-1');
  await errorAt('α').toEqual([expect.stringMatching(/^α .*-1/)]);
  await choose(page, 'Distribution', 'Poisson');
  await press(page, 'Values');
  await box(page, 'Values').fill('2, 3, 1.5');
  await errorAt('Values').toEqual([expect.stringMatching(/^Values #3 is 1.5/)]);
  await expectAccessible(page);
  // Decimal commas must not pass for twice as many whole numbers.
  await box(page, 'Values').fill('1,5\n2,5');
  await errorAt('Values').toEqual([expect.stringContaining('one number or two')]);
  expect(await box(page, 'Values').inputValue()).toBe('1,5\n2,5');
});

test('values with no spread are explained, and not drawn from', async () => {
  const page = await site.visit('#/estimate');
  await openExample(page, 'Why divide by');
  await press(page, 'Values');
  await box(page, 'Values').fill('3, 3');
  await eventually(() => page.getByRole('tabpanel').textContent()).toContain('too few, or too alike');
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a label that holds HTML or TeX is shown as text', async () => {
  const page = await site.visit('#/estimate');
  await openExample(page, 'A face that never came up');
  await box(page, 'Counts').fill('<img src=x>: 2\n\\frac{a}{b}$: 1\n__proto__: 1');
  await eventually(async () => (await textsOf(page.locator('.point-estimates tbody th'))).sort()).toEqual([
    'p(<img src=x>)',
    'p(\\frac{a}{b}$)',
    'p(__proto__)',
  ]);
  await tab(page, 'Derivation');
  await page.locator('.derivation-steps .katex').first().waitFor();
  expect(await page.locator('main img, .katex-error').count()).toBe(0);
});

test('S/n comes out too small by (n − 1)/n, and S/(n − 1) does not', async () => {
  const page = await site.visit('#/estimate');
  await openExample(page, 'Why divide by');
  await box(page, 'Size of each sample').fill('2');
  const average = (row) => async () =>
    Number(await page.getByRole('tabpanel').locator('tbody tr').nth(row).locator('td').first().textContent());
  await eventually(average(0)).toSatisfy((value) => Math.abs(value - 2) < 0.1);
  await eventually(average(1)).toSatisfy((value) => Math.abs(value - 4) < 0.2);
});

test('every distribution draws a sample and fills every panel', async () => {
  const page = await site.visit('#/estimate');
  await press(page, 'Draw');
  const models = await page.getByRole('combobox', { name: 'Distribution' }).locator('option').allTextContents();
  for (const [at, model] of models.entries()) {
    await choose(page, 'Distribution', model);
    await page.getByRole('combobox', { name: 'Prior' }).selectOption({ index: 0 });
    // A size of its own tells when this distribution's results have arrived.
    await box(page, 'Sample size n').fill(String(10 + at));
    await page.getByRole('heading', { name: `n = ${10 + at}` }).waitFor();
    for (const name of ['Fit', 'As N grows', 'Bias']) {
      await tab(page, name);
      await page.locator('[role=tabpanel] .plot svg, [role=alert]').first().waitFor();
      expect([model, name, ...(await textsOf(page.getByRole('alert')))]).toEqual([model, name]);
    }
  }
}, 300_000);

test('the fit shows both sides of a coin that fell one way, and only the values that a family allows', async () => {
  const page = await site.visit('#/estimate');
  const ticks = () => eventually(() => textsOf(page.locator('[role=tabpanel] [aria-label="x-axis tick label"] text')));
  await choose(page, 'Prior', 'None');
  await press(page, 'Values');
  await tab(page, 'Fit');
  await box(page, 'Values').fill('1 1 1');
  await estimates(page).toEqual(['1', '1']);
  await ticks().toEqual(['0', '1']);
  await box(page, 'What counts as a success').fill('H');
  await box(page, 'Values').fill('HTH');
  await ticks().toEqual(['H', 'T']);

  await choose(page, 'Distribution', 'Uniform');
  await box(page, 'Values').fill('0, 80');
  await ticks().toSatisfy((shown) => shown[0].startsWith('−'));
  await choose(page, 'Distribution', 'Exponential');
  await box(page, 'Values').fill('0, 80');
  await ticks().toSatisfy((shown) => shown[0] === '0');
});

test('work survives a reload and an example, and a link carries only what is shown', async () => {
  const page = await site.visit('#/estimate');
  await press(page, 'Values');
  await box(page, 'Values').fill('1 1 1 0');
  await press(page, 'Summary');
  await box(page, 'Successes').fill('17');
  await estimates(page).toContain('17/20');
  const link = await shareLink(page);
  await page.reload();
  await estimates(page).toContain('17/20');
  await openExample(page, 'Two heads');
  await estimates(page).toEqual(['1', '3/4', '2/3']);
  await press(page, 'Saved work');
  await page.getByRole('dialog').getByRole('button', { name: 'Bernoulli' }).click();
  await estimates(page).toContain('17/20');

  const other = await site.visit(link);
  await estimates(other).toContain('17/20');
  await press(other, 'Values');
  expect(await box(other, 'Values').inputValue()).not.toBe('1 1 1 0');
});

test('lists are read as people write them, and the reading is shown', async () => {
  const page = await site.visit('#/estimate');
  const understood = () => eventually(() => textsOf(page.locator('.understood')));
  await choose(page, 'Distribution', 'Categorical');
  await box(page, 'Values').fill('1 3 6 2 6\n2 2 1 4 5');
  await understood().toEqual(['Read as 10 values: 1 · 3 · 6 · 2 · 6 · 2 · 2 · 1 · 4 · 5']);
  await box(page, 'Values').fill('New York\nHong Kong');
  await understood().toEqual(['Read as 2 values: New York · Hong Kong']);
  await press(page, 'Counts');
  for (const counts of ['红：3、蓝：1', '红:3 蓝:1', '红\t蓝\n3\t1', '颜色 红 蓝\n频数 3 1', '红 3\n蓝 1']) {
    await box(page, 'Counts').fill(counts);
    await understood().toEqual(['Read as: 红 × 3 · 蓝 × 1']);
  }

  await choose(page, 'Distribution', 'Gaussian');
  await press(page, 'Values');
  await box(page, 'Values').fill('−1.5 ７０');
  await estimates(page).toContain('137/4');
  await box(page, 'Values').fill('height\tweight\n170\t60\n180\t64');
  await page.getByText('One of the fields has a problem').waitFor();
  await page.getByRole('button', { name: 'weight: 60' }).click();
  // No prior was chosen, so S/(n − 1) is there.
  await estimates(page).toEqual(['62', '62', '4', '4', '8']);
  await press(page, 'Undo');
  expect(await box(page, 'Values').inputValue()).toContain('height');
});

test('a pasted table is read as a table, and what to take from it is asked', async () => {
  const page = await site.visit('#/estimate');
  const understood = () => eventually(() => textsOf(page.locator('.understood')));
  await choose(page, 'Distribution', 'Gaussian');
  await press(page, 'Values');
  await box(page, 'Values').fill('Height (cm)\n170\n180');
  await page.getByRole('button', { name: 'Height (cm): 170 · 180' }).click();
  await estimates(page).toEqual(['175', '175', '25', '25', '50']);

  await choose(page, 'Distribution', 'Categorical');
  await press(page, 'Counts');
  for (const table of [
    'red,3\nblue,1',
    'colour\tcount\nred\t3\nblue\t1',
    '| colour | count | share |\n|---|---|---|\n| red | 3 | 75% |\n| blue | 1 | 25% |',
  ]) {
    await box(page, 'Counts').fill(table);
    await page.getByRole('button', { name: 'red × 3 · blue × 1' }).click();
    await understood().toEqual(['Read as: red × 3 · blue × 1']);
  }
});

test.each([
  ['Poisson', 'Gamma, by rate', { Shape: '0.001', Rate: '0.001' }],
  ['Gaussian, σ² known', 'Normal, by variance', { Variance: '1000000' }],
])('under a vague prior, the axis of a %s keeps to the data', async (model, prior, fields) => {
  const page = await site.visit('#/estimate');
  await choose(page, 'Distribution', model);
  await choose(page, 'Prior', prior);
  for (const [name, text] of Object.entries(fields)) await box(page, name).fill(text);
  await press(page, 'Values');
  await box(page, 'Values').fill('21 18 24 19 22 16');
  // The mean is 20, with a standard error under 2.
  await eventually(async () =>
    (await textsOf(page.locator('.curves [aria-label="x-axis tick label"] text'))).map(Number),
  ).toSatisfy((ticks) => ticks[0] >= 0 && ticks[0] < 20 && ticks.at(-1) > 20 && ticks.at(-1) <= 30);
});

test('digits follow the uncertainty, and a known mean has no S/(n − 1)', async () => {
  const page = await site.visit('#/estimate');
  await choose(page, 'Distribution', 'Gaussian');
  await press(page, 'Values');
  await press(page, 'Decimals');
  await box(page, 'Values').fill('1013.2 1013.5 1013.4 1013.6 1013.3 1013.4 1013.5');
  await estimates(page).toContain('1013.41');
  await choose(page, 'Distribution', 'Gaussian, μ known');
  await estimates(page).toHaveLength(2);
  expect(await page.getByText('S/(n − 1)').count()).toBe(0);
});

test('the MLE is drawn inside its own rings, however far off the prior is', async () => {
  const page = await site.visit('#/estimate');
  await choose(page, 'Distribution', 'Gaussian');
  await choose(page, 'Prior', 'Normal-inverse-gamma');
  await press(page, 'Values');
  await box(page, 'Values').fill('168 171 175 180 166 173 177 169 174 172 181 170');
  await page.getByRole('heading', { name: 'n = 12' }).waitFor();
  await page.getByText('The prior still has its starting numbers').waitFor();
  await tab(page, 'Contours');
  await press(page.getByRole('tabpanel'), 'Likelihood');
  const svg = page.getByRole('tabpanel').locator('svg');
  await eventually(() =>
    svg.evaluate((figure) => {
      const [ring, dot] = ['path[fill], g[fill-opacity] path', 'circle'].map((mark) => figure.querySelector(mark));
      return ring.getBBox().width > 40 && ring.isPointInFill(new DOMPoint(dot.cx.baseVal.value, dot.cy.baseVal.value));
    }),
  ).toBe(true);
});

test('what is set inside a tab is shared, and a caption goes when it is no longer true', async () => {
  const page = await site.visit('#/estimate');
  await tab(page, 'Bias');
  await box(page, 'Size of each sample').fill('17');
  await page.getByText('prior belief that coins are about fair').waitFor();
  await choose(page, 'Prior', 'A list of hypotheses');
  await page.getByRole('heading', { name: 'Bernoulli' }).waitFor();
  const theirs = await site.visit(await shareLink(page));
  expect(await box(theirs, 'Size of each sample').inputValue()).toBe('17');
  await tab(theirs, 'As N grows');
  await theirs.getByText('The MAP can only be one of the candidates').waitFor();
});

test('a message in Chinese names no identifier', async () => {
  const page = await site.visit('#/estimate', { locale: 'zh-CN' });
  await press(page, '观测值');
  await box(page, '观测值').fill('1, 2');
  await eventually(() => textsOf(page.getByRole('alert'))).toEqual([
    expect.stringMatching(/^[^a-z]*伯努利分布[^a-z]*$/),
  ]);
  await choose(page, '总体分布', '对数正态分布');
  await eventually(() => textsOf(page.locator('.notes li'))).toContainEqual(expect.stringMatching(/^σ².*Wald/));
  const alerts = () => eventually(() => textsOf(page.getByRole('alert')));
  await choose(page, '总体分布', '几何分布（从 1 起）');
  await box(page, '观测值').fill('0, 2');
  await alerts().toEqual([expect.stringMatching(/^[^a-z]*请选择“几何分布（从 0 起）”[^a-z]*$/)]);
  await choose(page, '总体分布', '自定义分布函数');
  await alerts().toEqual([expect.stringMatching(/^[^a-z]*∞[^a-z]*$/)]);
});

test('a prior’s parameters go by their letters in Chinese', async () => {
  const page = await site.visit('#/estimate', { locale: 'zh-CN' });
  await choose(page, '总体分布', '高斯分布');
  await choose(page, '先验', '正态-逆伽马分布');
  await estimates(page).toContain('15/7');
  await tab(page, '损失');
  await eventually(() => textsOf(page.getByRole('tabpanel').getByText('κ ='))).toEqual([
    expect.stringMatching(/^[^a-z]*κ[^a-z]*$/),
  ]);
});

test.each([
  // Three of the five values are under 1.
  ['A density in pieces', ['3/5']],
  // 2/x̄, with x̄ = 3.
  ['A constant to find', ['2/3']],
  // The least value, and the mean excess over it.
  ['Two parameters at once', ['2', '8/5']],
  // n/Σ ln x = 5/ln 6.1776.
  ['From a distribution function', ['2.746']],
])('the exam question “%s” is solved', async (title, expected) => {
  const page = await site.visit('#/estimate');
  await openExample(page, title);
  await eventually(async () =>
    (await textsOf(page.locator('.point-estimates td:nth-child(2) .figure'))).map((text) => text.split(' ')[0]),
  ).toEqual(expected);
  await page.locator('.read-formulas .katex').first().waitFor();
});

test('a link of version 1 still opens', async () => {
  await estimates(await site.visit(frozen.estimate)).toEqual(['17/20', '3/4', '11/15']);
});

test.each([
  ['English, wide and light', {}, 'Examples', 'A Gaussian'],
  ['Chinese, on a phone and dark', { ...PHONE, locale: 'zh-CN', colorScheme: 'dark' }, '示例', '高斯分布的均值'],
])('every panel is accessible in %s', async (_, options, examples, gaussian) => {
  const page = await site.visit('#/estimate', options);
  await press(page, examples);
  await page.getByRole('dialog').getByRole('button', { name: gaussian }).click();
  await eventually(() => page.getByRole('tab').count()).toBe(7);
  for (const each of await page.getByRole('tab').all()) {
    await each.click();
    await page.getByRole('tabpanel').locator('.plot svg, .katex, dl').first().waitFor();
    await expectAccessible(page);
  }
});
