// Long names and long numbers on a narrow screen.
import { expect, test } from 'vitest';
import { answer, openClassify, openPanel, pasteTable } from './classify-page.js';
import { PHONE, eventually, expectAccessible, press, shareLink, textsOf, useSite } from './harness.js';
import { openAsTeacher, tableProblem } from './homework-helpers.js';

const site = useSite();

const box = (page, name) => page.getByRole('textbox', { name, exact: true });
const choose = (page, name, label) => page.getByRole('combobox', { name, exact: true }).selectOption({ label });

/** The words in the matching elements that are cut off by their element, or split between two lines. */
const brokenWords = (locator) =>
  locator.evaluateAll((elements) =>
    elements.flatMap((element) => {
      const broken = [];
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (texts.nextNode()) {
        for (const { 0: word, index } of texts.currentNode.data.matchAll(/[a-z]+/gi)) {
          const range = new Range();
          range.setStart(texts.currentNode, index);
          range.setEnd(texts.currentNode, index + word.length);
          const overrun = range.getBoundingClientRect().right - element.getBoundingClientRect().right;
          if (range.getClientRects().length > 1 || overrun > 1) broken.push(word);
        }
      }
      return broken;
    }),
  );

async function expectWhole(locator) {
  await locator.first().waitFor();
  expect(await brokenWords(locator)).toEqual([]);
}

async function expectRoomFor(input, text) {
  await input.fill(text);
  expect(await input.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
}

test('Classify shows long names whole, and each family in full', async () => {
  const page = await openClassify(site, PHONE);
  const shortfalls = await page.locator('[role=grid] select').evaluateAll((lists) =>
    lists.map((list) => {
      const { width } = list.getBoundingClientRect();
      list.style.maxWidth = 'none';
      return list.getBoundingClientRect().width - width;
    }),
  );
  expect(shortfalls).toEqual([0, 0, 0]);

  const outcomes = ['Cancelled before the term ended', 'Renewed at the same tier', 'Upgraded to a larger plan'];
  const channels = ['Partner referral programme', 'Outbound sales development'];
  const rows = Array.from({ length: 30 }, (_, n) => [channels[n % 2], 900.5 + n * n, outcomes[n % 3]]);
  await pasteTable(page, ['Acquisition channel,Monthly recurring revenue,Outcome', ...rows].join('\n'));
  await eventually(() => answer(page)).toMatch(/^Outcome = /);
  await expectWhole(page.locator('.evidence li > :first-child'));
  await expectWhole(page.locator('.bars li > :first-child, .estimates th'));
  await openPanel(page, 'Model');
  await expectWhole(page.locator('.fitted-tables th'));
  await expectAccessible(page);
});

test('Estimate shows long names whole and apart, and has room for long numbers', async () => {
  const page = await site.visit('#/estimate', PHONE);
  await expectRoomFor(box(page, 'Successes'), '123456789012');
  await expectRoomFor(box(page, 'α'), '0.0000012345');

  await choose(page, 'Distribution', 'Categorical');
  await press(page, 'Counts');
  await box(page, 'Counts').fill('Neither agree nor disagree: 58\nStrongly disagree: 12');
  await page.getByRole('heading', { name: 'n = 70' }).waitFor();
  await expectWhole(page.locator('.point-estimates tbody th'));

  await box(page, 'Counts').fill([...'ABCDE'].map((group) => `Respondents in ${group}: 3`).join('\n'));
  await page.getByRole('tab', { name: 'Fit' }).click();
  const labels = page.getByRole('tabpanel').locator('[aria-label="x-axis tick label"] text');
  await eventually(() => labels.count()).toBe(5);
  expect(await labels.first().getAttribute('transform')).toContain('rotate');
  await expectAccessible(page);
});

test('an axis has room for its labels', async () => {
  const page = await site.visit('#/estimate', PHONE);
  await choose(page, 'Distribution', 'Exponential');
  await press(page, 'Values');
  await box(page, 'Values').fill('125000 84000 231000');
  await page.getByRole('tab', { name: 'Fit' }).click();
  const plot = page.getByRole('tabpanel').locator('.plot');
  const labels = plot.locator('[aria-label="y-axis tick label"]');
  await eventually(() => textsOf(labels.locator('text'))).toContain('0.000004');
  expect((await labels.boundingBox()).x).toBeGreaterThanOrEqual((await plot.boundingBox()).x - 1);
});

test('keys type a density, which is typeset and estimated', async () => {
  const page = await site.visit('#/estimate', { ...PHONE, isMobile: true });
  await choose(page, 'Distribution', 'Your own density');
  await press(page, 'Values');
  await box(page, 'Values').fill('1 3');
  await box(page, 'x to').fill('');
  await box(page, 'Formula').fill('');
  const key = (name) => page.getByRole('group', { name: 'Mathematical keys' }).getByRole('button', { name }).tap();
  await key('θ');
  await page.keyboard.type(' e');
  await key('aⁿ');
  await page.keyboard.type('-x');
  await key('θ');
  expect(await box(page, 'Formula').inputValue()).toBe('θ e^(-xθ)');
  await eventually(() => textsOf(page.locator('.point-estimates .fraction'))).toEqual(['1/2', '1/2']);
  expect(await page.locator('.read-formulas annotation').textContent()).toMatch(/\\theta +e\^/);
});

test('an answer under a long title has room, and the title is whole', async () => {
  const problem = tableProblem({ columns: ['Employment status at application'] });
  const teacher = await openAsTeacher(site, { title: 'Loans', questions: [{ problem }] });
  const student = await site.visit(await shareLink(teacher), PHONE);
  await expectRoomFor(student.getByLabel(/^P\(Employment.*Yes\)$/), '(12 + 1)/(240 + 3)');
  await expectRoomFor(student.getByLabel('P(Yes)', { exact: true }), '139/2400');
  await expectWhole(student.locator('.step-title .katex-html'));
});
