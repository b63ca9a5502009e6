// Each exam question on offer, answered as a student would. The answers were worked from the questions.
import { expect, test } from 'vitest';
import { PHONE, eventually, expectAccessible, paste, press, textsOf, useSite } from './harness.js';
import { answer, chooseProblem, verdicts } from './homework-helpers.js';

const site = useSite();

/** By the example's title: the name of a kind of step, a right answer, and which of that kind's boxes it is for. */
const EXAMS = {
  'A density in pieces': ['Maximum-likelihood', 'N/n'],
  'From a distribution function': ['Maximum-likelihood', 'n/Σ ln x'],
  'An unknown constant': ['constant', '√(2/π)'],
  'Two parameters': ['Maximum-likelihood', 'min x'],
  'A whole-number parameter': ['Maximum-likelihood', '60'],
  'A root to reject': ['Estimator', '(7 - √13)/12'],
  'Bias, variance and information': ['Fisher', 'n/λ'],
  // 4(Var x̄ + (θ/2)²), where Var x̄ = θ²/(12n).
  'Is it unbiased?': ['Mean of the estimator', 'θ^2 + θ^2/(3n)'],
  'The MLE of a probability': ['Maximum-likelihood', 'e^(-x̄)', 1],
  'Mean, variance and mode': ['Mode', 'c + 1/θ'],
  'A function of the parameter': ['Posterior mean', '88/3', 1],
  'The posterior': ['Posterior distribution', 'Gamma(y + 1, 1 + μ)'],
  'The next observation': ['Prediction', '(k+1)/(n+2)'],
  'Probabilities in letters': ['Posterior', 'k/(k + 2^n)'],
  'A threshold under a loss': ['Threshold', '10/11'],
  'Typed class densities': ['boundary', '(a+b)/2'],
  'A boundary over two features': ['boundary', 'x1 + x2 = 6'],
  'Naive Bayes in counts': ['Maximum-likelihood', 'N_c/N'],
};

test('every exam question is set, marked and solved, and opens in its editor', async () => {
  const page = await site.visit('#/homework');
  await press(page, 'New problem');
  const offered = page.getByRole('group', { name: 'an exam question' }).locator('strong');
  expect(await textsOf(offered)).toEqual(Object.keys(EXAMS));
  await page.keyboard.press('Escape');
  for (const [title, [kind, typed, box = 0]] of Object.entries(EXAMS)) {
    await chooseProblem(page, title);
    await page.locator('.wording.own').waitFor();
    await page.locator('.working-form').getByRole('group', { name: kind }).getByRole('textbox').nth(box).fill(typed);
    await press(page, 'Check');
    await verdicts(page).toEqual(['Correct']);
    await press(page, 'Show the solution');
    await press(page, 'Edit');
    await page.locator('.step-solution .katex').first().waitFor();
    expect(await textsOf(page.locator('.katex-error, [role=alert]')), title).toEqual([]);
  }
}, 400_000);

test('a question may be about any estimator, and a fault in it is told in the page’s words', async () => {
  const page = await site.visit('#/homework');
  const alerts = () => eventually(() => textsOf(page.getByRole('alert')));
  const mean = page.getByRole('group', { name: 'Mean of the estimator' }).getByRole('textbox');
  await chooseProblem(page, 'Is it unbiased?');
  await press(page, 'Edit');
  await page.getByLabel('The estimator', { exact: true }).fill('2q');
  await alerts().toEqual([expect.stringMatching(/^“Estimator’s mean” cannot be worked out for this formula/)]);
  for (const [label, right] of [
    ['Moment estimate', 'θ'],
    ['MLE', 'nθ/(n+1)'],
  ]) {
    await page.getByLabel('Of which estimator').selectOption({ label });
    await eventually(() => mean.inputValue()).toBe('');
    await mean.fill(right);
    await press(page, 'Check');
    await verdicts(page).toEqual(['Correct']);
  }
  await page.getByLabel('Fisher information').check();
  await alerts().toEqual(['“Fisher information” cannot be worked out for this question. Untick it.']);
});

test('Naive Bayes in counts takes the conjugate prior of its features', async () => {
  const page = await site.visit('#/homework');
  const field = (name) => page.getByRole('textbox', { name, exact: true });
  async function expectMap(right) {
    await page
      .locator('.working-form')
      .getByRole('group', { name: /MAP|posteriori/ })
      .getByRole('textbox')
      .last()
      .fill(right);
    await press(page, 'Check');
    await verdicts(page).toEqual(['Correct']);
  }
  await chooseProblem(page, 'Naive Bayes in counts');
  await press(page, 'Edit');
  await field('α').fill('2');
  await field('β').fill('3');
  await page.getByText('Beta(2, 3)').first().waitFor();
  await expectMap('(N_mc + 1)/(N_c + 3)');
  await page.getByRole('combobox', { name: 'Features' }).selectOption('categorical');
  await page.getByText('Dirichlet(2, …, 2)').first().waitFor();
  await expectMap('(N_mck + 1)/(N_c + K)');
  expect(await field('β').count()).toBe(0);
});

test('a derivation under a list of hypotheses names no path', async () => {
  const page = await site.visit('#/homework');
  await chooseProblem(page, 'A derivation');
  await page.getByRole('combobox', { name: 'Prior', exact: true }).selectOption('hypotheses');
  await page.locator('.wording', { hasText: '0.8' }).or(page.getByRole('alert')).first().waitFor();
  expect(await page.locator('main').innerText()).not.toMatch(/problem\.|options/);
});

test('on a phone, keys type a formula, which is typeset as it is read', async () => {
  const page = await site.visit('#/homework', { ...PHONE, isMobile: true });
  await chooseProblem(page, 'From a distribution function');
  const box = page.getByRole('group', { name: 'Moment' }).getByRole('textbox');
  await box.tap();
  for (const key of ['x̄', 'a/b', 'x̄']) await page.getByRole('button', { name: key, exact: true }).tap();
  await page.keyboard.type('-1');
  expect(await box.inputValue()).toBe('x̄/(x̄-1)');
  await eventually(() => textsOf(page.locator('.step-reading annotation'))).toEqual([
    expect.stringMatching(/\\frac\{\\bar\{x\}\}\{\\bar\{x\} ?- ?1\}/),
  ]);
  await verdicts(page).toEqual([]);
  await expectAccessible(page);
});

test('a book’s figure is explained, and its conventions adopted', async () => {
  const page = await site.visit('#/homework');
  await chooseProblem(page, 'A table');
  await press(page, 'Done');
  await page.getByText('Why does my book say something else?').click();
  await page.getByLabel('Which figure?').selectOption({ label: 'P(Yes) P(x | Yes)' });
  // With 1 added to each count: 3/5 · 3/5 · 3/5 · 2/5.
  await page.getByLabel('The book’s figure').fill('54/625');
  await page.locator('details .callout').first().waitFor();
  await page.reload();
  await page.locator('details .callout').first().getByText('Laplace').waitFor();
  await page.getByRole('button', { name: 'Use these conventions' }).first().click();
  await answer(page, { 'P(Yes) P(x | Yes)': '54/625' });
  await press(page, 'Check');
  await verdicts(page).toEqual(['Correct']);
  await press(page, 'Go back to the question’s own');
  await verdicts(page).toEqual(['Another convention']);
});

test('a loss may have a decision to reject, and a variance may be written as a square', async () => {
  const page = await site.visit('#/homework');
  await chooseProblem(page, 'Given probabilities');
  await page.getByLabel('Some errors cost more').check();
  await page.getByLabel('Decisions that are no class').fill('reject');
  for (const truth of ['Spam', 'Ham']) await page.getByLabel(`Say reject, truly ${truth}`).fill('0.1');
  // Saying Spam risks 1/7.
  await page.getByRole('group', { name: 'Decision' }).getByRole('combobox').selectOption('reject');
  await press(page, 'Check');
  await verdicts(page).toEqual(['Correct']);

  await chooseProblem(page, 'Given probabilities');
  await page.getByRole('gridcell', { name: 'Greeting' }).click();
  await press(page, 'Delete row');
  await page.getByRole('gridcell', { name: 'Link' }).click();
  await paste(page, 'x\t\tN(2, 2²)\tN(6, 4)');
  for (const name of ['Spam', 'Ham']) await page.getByRole('textbox', { name, exact: true }).fill('1/2');
  await answer(page, { 'x*': '4' });
  await press(page, 'Check');
  await verdicts(page).toEqual(['Correct']);
});

test('means are asked before the densities that need them', async () => {
  const page = await site.visit('#/homework');
  await chooseProblem(page, 'Mixed columns');
  await page.getByRole('heading', { name: 'Mixed columns' }).waitFor();
  await eventually(async () => (await textsOf(page.locator('.working-form legend'))).slice(0, 3)).toEqual([
    'Prior',
    expect.stringMatching(/^Param/),
    'Likelihood',
  ]);
});

test('a query value that matches nothing is pointed out with the question', async () => {
  const page = await site.visit('#/homework');
  await chooseProblem(page, 'A table');
  await page.getByRole('textbox', { name: 'Colour', exact: true }).fill('Blakc');
  const note = () => eventually(() => textsOf(page.locator('.exercise .callout.warn')));
  await note().toEqual([expect.stringContaining('Blakc')]);
  await press(page, 'Done');
  await note().toEqual([expect.stringContaining('Blakc')]);
});
