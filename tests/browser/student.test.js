import { expect, test } from 'vitest';
import {
  PHONE,
  clipboard,
  eventually,
  expectAccessible,
  paste,
  press,
  shareLink,
  textsOf,
  useSite,
} from './harness.js';
import { answer, chooseProblem, priorsIn, rowOf, step, tableIn, verdicts } from './homework-helpers.js';

const site = useSite();
const box = (page, name) => page.getByRole('textbox', { name, exact: true });

test('a student works the mushroom problem, learns from a slip, and comes back to it', async () => {
  const page = await site.visit('#/homework');
  await chooseProblem(page, 'A table');
  await press(page, 'Done');
  await answer(page, {
    'P(No)': '40%',
    'P(Yes)': '3/5',
    'P(Height = Tall | Yes)': '2/5',
    'P(Width = Slim | Yes)': '2//3',
    'P(x | Yes)': '2/5 * 2/3 * 1/3',
  });
  await press(page, 'Check');
  await verdicts(page).toEqual(['Correct', 'Correct', 'Not right', 'Unreadable', 'Follows from an earlier slip']);
  expect(await rowOf(page, 'P(Height = Tall | Yes)').textContent()).toContain('divided by the total of all classes');
  expect(await textsOf(rowOf(page, 'P(Width = Slim | Yes)').locator('mark'))).toEqual(['/']);
  expect(await textsOf(page.locator('.score'))).toEqual(['3 of 5 right, 13 to go']);

  const hints = rowOf(page, 'P(Height = Tall | Yes)');
  await hints.getByRole('button', { name: 'Hint' }).click();
  await hints.getByRole('button', { name: 'More' }).click();
  await eventually(() => textsOf(page.locator('.problem-table mark'))).toEqual(['Tall', 'Tall']);
  expect(await page.locator('.problem-table .among').count()).toBe(3);
  await hints.getByRole('button', { name: 'Answer' }).click();
  await eventually(() => textsOf(hints.locator('li annotation'))).toEqual([expect.stringContaining('\\frac{2}{3}')]);
  await expectAccessible(page);

  // A changed answer loses its verdict until Enter checks it and moves on.
  await answer(page, {
    'P(x | Yes)': '4/27',
    'P(Yes | x)': '0.64',
    'P(Width = Slim | Yes)': '0.67',
    'P(Height = Tall | Yes)': '2/3',
  });
  await verdicts(page).toEqual(['Correct', 'Correct']);
  await page.keyboard.press('Enter');
  await verdicts(page).toEqual(Array(6).fill('Correct'));
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('P(Width = Slim | Yes)');

  const link = await shareLink(page);
  await page.reload();
  await verdicts(page).toEqual(Array(6).fill('Correct'));
  await chooseProblem(page, 'Laplace smoothing');
  await verdicts(page).toEqual([]);
  await press(page, 'Saved work');
  await page.getByRole('dialog').getByRole('button', { name: 'A table' }).click();
  await verdicts(page).toEqual(Array(6).fill('Correct'));
  expect(await step(await site.visit(link), 'P(Yes | x)').inputValue()).toBe('0.64');
});

test('a generated problem keeps its names, and the answers, when the language changes', async () => {
  const page = await site.visit('#/homework');
  const table = await tableIn(page);
  await answer(page, await priorsIn(page));
  await press(page, 'Check');
  await press(page, '中文');
  await verdicts(page).toEqual(['正确', '正确']);
  expect(await tableIn(page)).toEqual(table);
});

test.each([
  // Spam has 7 tokens, 3 of them "free", and there are 10 different words.
  ['Documents', { 'P(free | Spam)': '4/17' }],
  // 0.3 · 0.8 · 0.7 against 0.7 · 0.1 · 0.4.
  ['Given probabilities', { 'P(Spam | x)': '6/7' }],
  ['An estimate from data', { p_MLE: '0.7', p_MAP: '8/12' }],
  ['A derivation', { 'ℓ(λ)': '5 ln λ - 15λ' }],
  ['A typed density', { θ_MLE: '-5/ln(0.5*0.9*0.7*0.8*0.6)' }],
  ['Letters in place of data', { p_MAP: '(k+a-1)/(n+a+b-2)' }],
])('a problem of one’s own: %s', async (kind, answers) => {
  const page = await site.visit('#/homework');
  await chooseProblem(page, kind);
  await answer(page, answers);
  await press(page, 'Check');
  await verdicts(page).toEqual(Object.keys(answers).map(() => 'Correct'));
  await press(page, 'Show the solution');
  await page.locator('.step-solution .katex').first().waitFor();
  expect(await page.locator('.katex-error').count()).toBe(0);
  await expectAccessible(page);
});

test('Chinese documents are counted by the words that their spaces mark', async () => {
  const page = await site.visit('#/homework', { locale: 'zh-CN' });
  await chooseProblem(page, '若干短文本', '新题目');
  // 垃圾 has 6 words, 3 of them 免费, and there are 8 different words.
  await answer(page, { 'P(免费 | 垃圾)': '4/14' });
  await press(page, '检查');
  await verdicts(page).toEqual(['正确']);
});

test('a pasted table stays text, and a fault is shown at its cell', async () => {
  const page = await site.visit('#/homework');
  await chooseProblem(page, 'A table');
  await page.getByRole('columnheader', { name: 'Height' }).click();
  await paste(
    page,
    'Tag\tSize\tKind\n<img src=x>\t1.5\t$a_1\n\\frac{1}{2}\t2.5\t$a_1\n<img src=x>\t4.5\tb\n<img src=x>\tbig\tb',
  );
  await page.getByRole('combobox', { name: 'Kind of column Size' }).selectOption('gaussian');
  await eventually(() => textsOf(page.locator('.grid .faulty'))).toEqual(['big']);
  await page.locator('.grid .faulty').click();
  await page.keyboard.type('6');
  await box(page, 'Tag').fill('<img src=x>');
  await box(page, 'Size').fill('huge');
  await eventually(() => box(page, 'Size').getAttribute('aria-invalid')).toBe('true');
  await box(page, 'Size').fill('3');
  await answer(page, { 'P(Tag = <img src=x> | $a_1)': '1/2' });
  await press(page, 'Check');
  await verdicts(page).toEqual(['Correct']);
  await press(page, 'Done');
  expect((await tableIn(page))[1]).toEqual(['\\frac{1}{2}', '2.5', '$a_1']);
  expect(await page.locator('main img, .katex-error').count()).toBe(0);
});

test('given densities ask for the boundary, and an impossible probability is shown at its cell', async () => {
  const page = await site.visit('#/homework');
  await chooseProblem(page, 'Given probabilities');
  await page.getByRole('gridcell', { name: '0.6' }).click();
  await page.keyboard.type('1.6');
  await eventually(() => page.locator('.grid .faulty input').inputValue()).toBe('1.6');
  await press(page, 'Delete row');
  await page.getByRole('gridcell', { name: 'Link' }).click();
  await paste(page, 'x\t\tN(0, 1)\tN(4, 1)');
  await box(page, 'Spam').fill('1/2');
  await box(page, 'Ham').fill('');
  await answer(page, { 'x*': '2' });
  await press(page, 'Check');
  await verdicts(page).toEqual(['Correct']);
});

test('a worksheet prints with blanks and no controls, and a solution with its working', async () => {
  const page = await site.visit('#/homework');
  await chooseProblem(page, 'A table');
  await press(page, 'Print…');
  const formulas = () => textsOf(page.locator('.printed-sheet annotation'));
  await eventually(formulas).toHaveLength(18);
  expect((await formulas()).filter((latex) => !latex.endsWith('='))).toEqual([]);
  await press(page, 'Solution');
  await eventually(formulas).toContainEqual(expect.stringContaining('\\frac{16}{25}'));
  await press(page, 'Copy as Markdown');
  await eventually(() => clipboard(page)).toContain('\\frac{16}{25}');
  await expectAccessible(page);
  await page.emulateMedia({ media: 'print' });
  expect(await page.locator('button:visible, nav:visible, input:visible').count()).toBe(0);
});

test('homework is checked offline, after a visit to another view', async () => {
  const page = await site.visit('#/estimate', { serviceWorkers: 'allow' });
  await eventually(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
  await page.context().setOffline(true);
  await page.reload();
  await page.locator('.point-estimates').waitFor();
  await page.getByRole('link', { name: 'Homework' }).click();
  await answer(page, await priorsIn(page));
  await press(page, 'Check');
  await verdicts(page).toEqual(['Correct', 'Correct']);
});

test('it is accessible in Chinese, on a phone and dark', async () => {
  const page = await site.visit('#/homework', { ...PHONE, locale: 'zh-CN', colorScheme: 'dark' });
  const [[title, share], [other]] = Object.entries(await priorsIn(page));
  await answer(page, { [title]: share, [other]: '2' });
  await press(page, '检查');
  await eventually(() => page.locator('.verdict-sign').count()).toBe(2);
  await expectAccessible(page);
  await chooseProblem(page, '输入或粘贴', '新题目');
  await page.getByRole('grid').waitFor();
  await expectAccessible(page);
});
