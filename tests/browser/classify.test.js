import { describe, expect, test } from 'vitest';
import textbook from '../fixtures/textbook.json';
import {
  MUSHROOM_RESULTS,
  answer,
  cell,
  openClassify,
  openExample,
  pasteTable,
  results,
  type,
} from './classify-page.js';
import { eventually, paste, press, textsOf, useSite } from './harness.js';

const site = useSite();

describe('the working', () => {
  test('opens solved, and follows an edit, undo and the query', async () => {
    const page = await openClassify(site);
    expect(await results(page)).toEqual(MUSHROOM_RESULTS);
    expect(await answer(page)).toBe('Poisonous = Yes');

    // The first mushroom becomes edible. No: 3/5 · 2/3 · 2/3 · 1/3. Yes: 2/5 · 1/2 · 1/2 · 1/2.
    await type(page, 0, 3, 'No');
    await eventually(() => results(page)).toEqual(['4/45', '1/20', '16/25', '9/25']);
    await page.keyboard.press('ControlOrMeta+Z');
    await eventually(() => results(page)).toEqual(MUSHROOM_RESULTS);

    // A sixth one. No: 2/6 · 1/2 · 1/2 · 1/2 = 1/24. Yes: 4/6 · 3/4 · 3/4 · 2/4 = 3/16.
    await cell(page, 5, 0).click();
    await page.keyboard.type('Tall');
    for (const text of ['Slim', 'black', 'Yes']) {
      await page.keyboard.press('Tab');
      await page.keyboard.type(text);
    }
    await eventually(() => results(page)).toEqual(['1/24', '3/16', '2/11', '9/11']);

    // Yes: 4/6 · 1/4 · 3/4 · 2/4 = 1/16.
    await page.getByLabel('Height', { exact: true }).selectOption('Short');
    await eventually(() => results(page)).toEqual(['1/24', '1/16', '2/5', '3/5']);
    await press(page, 'Decimals');
    await eventually(() => results(page)).toEqual(['0.04167', '0.0625', '0.4', '0.6']);
  });

  test('points out a zero factor, and smooths it in one click', async () => {
    const page = await openClassify(site);
    await type(page, 1, 2, 'White');
    await page.getByText('No row of class Yes has Color = Black').waitFor();
    expect(await results(page)).toEqual(['1/20', '0', '1', '0']);
    await press(page, 'Use Laplace smoothing');
    await eventually(() => results(page)).toEqual(['1/20', '27/625', '125/233', '108/233']);
    await page.getByLabel('α slider').press('Home');
    await eventually(() => results(page)).toEqual(['1/20', '0', '1', '0']);
  });

  test('lights up the rows that a factor counts, under the pointer or the focus', async () => {
    const page = await openClassify(site);
    const rowsOf = (selector) => textsOf(page.locator(`${selector} [role=rowheader]`));
    const factors = page.locator('.estimates button');
    await factors.nth(3).hover(); // P(Height = Tall | Yes)
    await eventually(() => rowsOf('[role=row]:has(.lit)')).toEqual(['1', '2']);
    expect(await rowsOf('.among')).toEqual(['1', '2', '3']);
    await factors.nth(0).focus(); // P(No)
    await eventually(() => rowsOf('[role=row]:has(.lit)')).toEqual(['4', '5']);

    await openExample(page, 'Text: about China?');
    await page.locator('.estimates tr', { hasText: 'tokyo' }).getByRole('button').nth(1).focus();
    await eventually(() => rowsOf('[role=row]:has(.lit)')).toEqual(['4']);
    await page.getByLabel('Model for').selectOption('bernoulli');
    await page.locator('.estimates tr', { hasText: 'no beijing' }).getByRole('button').first().focus();
    await eventually(() => rowsOf('[role=row]:has(.lit)')).toEqual(['2', '3']);
  });

  test("names the conventions behind a book's figure, and adopts them", async () => {
    const page = await openClassify(site);
    await page.getByText('Why does my book say something else?').click();
    // Add-one, in the prior too. No: 3/7 · (2/4)³. Yes: 4/7 · 3/5 · 3/5 · 2/5. P(No) = 125/317.
    await page.getByLabel('The book’s figure').fill('125/317');
    await press(page, 'Use these conventions');
    await eventually(() => results(page)).toEqual(['3/56', '72/875', '125/317', '192/317']);
    await press(page.locator('.toast'), 'Undo');
    await eventually(() => results(page)).toEqual(MUSHROOM_RESULTS);
    await page.getByLabel('The book’s figure').fill('0.9');
    await page.getByText('No known conventions').waitFor();
  });

  test("gives each book's answer under that book's convention", async () => {
    const page = await openClassify(site);
    const cases = {
      'Play tennis': 'mitchell-playtennis',
      'Buys a computer': 'han-buys-computer',
      'Two features': 'lihang-4-2',
      Watermelons: 'zhou-watermelon-3',
      'Weather, with numbers': 'witten-weather-numeric',
      'Tax evasion': 'tan-loan-married',
      'Stolen cars': 'stolen-car-m-estimate',
      'Height, weight and feet': 'wikipedia-person',
      'Six patients': 'patients',
      'Text: about China?': 'manning-13-1-multinomial',
      'Text: film reviews': 'jurafsky-predictable',
    };
    for (const [title, name] of Object.entries(cases)) {
      await openExample(page, title);
      const expected = Object.values(textbook.find((entry) => entry.name === name).expected.scores);
      await eventually(() => results(page)).toHaveLength(2 * expected.length);
      const shown = await results(page);
      for (const score of expected) {
        if (typeof score === 'string') expect(shown, title).toContain(score);
        else
          expect(
            shown.map((text) => Number(text.replace(' × 10^−', 'e-'))),
            title,
          ).toContain(Number(score.toPrecision(4)));
      }
    }
  });
});

describe('the grid', () => {
  test('is worked by keyboard alone, and lets the focus out again', async () => {
    const page = await openClassify(site);
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    for (let presses = 0; presses < 40 && (await focused()) !== 'Height, row 1'; presses++)
      await page.keyboard.press('Tab');
    for (const key of ['ArrowDown', 'End', 'ArrowLeft']) await page.keyboard.press(key);
    expect(await focused()).toBe('Color, row 2');
    await page.keyboard.type('White');
    await eventually(() => answer(page)).toBe('Poisonous = No');

    for (const key of ['PageUp', 'F2']) await page.keyboard.press(key);
    await page.keyboard.type('ing');
    await page.getByLabel('Coloring', { exact: true }).waitFor();
    for (const key of ['ArrowDown', 'Escape', 'Tab']) await page.keyboard.press(key);
    expect(await focused()).toBe('Undo');
    for (const key of ['Enter', 'Enter']) await page.keyboard.press(key);
    await eventually(() => results(page)).toEqual(MUSHROOM_RESULTS);
  });

  test("takes a spreadsheet's cells, whole tables and dropped files", async () => {
    const page = await openClassify(site);
    await cell(page, 5, 0).click();
    await paste(page, 'Tall\tSlim\tBlack\tYes\r\n');
    await eventually(() => results(page)).toEqual(['1/24', '3/16', '2/11', '9/11']);
    await press(page, 'Delete row');
    await eventually(() => results(page)).toEqual(MUSHROOM_RESULTS);

    // α = 1. A: 2/3 · 3/4. B: 1/3 · 1/3.
    await cell(page, -1, 0).click();
    await paste(page, 'colour\tclass\nred\tA\nred\tA\nblue\tB\n');
    await eventually(() => results(page)).toEqual(['1/2', '1/9', '9/11', '2/11']);

    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['类别;颜色\n甲;红\n乙;蓝\n'], 'dropped.csv'));
      return transfer;
    });
    await page.getByRole('grid').dispatchEvent('drop', { dataTransfer });
    await eventually(() => answer(page)).toBe('类别 = 甲');
  });

  test('asks for trials where the family needs them', async () => {
    const page = await openClassify(site);
    await pasteTable(page, 'hits,class\n3,A\n3,A\n1,B\n1,B\n');
    await page.getByLabel('Family of hits').selectOption('binomial');
    await page.getByLabel('Trials of hits').fill('4');
    // 3 of 4, at p = 3/4 and at p = 1/4: 27/64 against 3/64.
    await eventually(async () => (await results(page)).slice(2)).toEqual(['9/10', '1/10']);
    await page.getByLabel('Family of hits').selectOption('poisson');
    await page.getByLabel('Trials of hits').waitFor({ state: 'detached' });
  });

  test('shows an error at its cell, and keeps what was typed', async () => {
    const page = await openClassify(site);
    await openExample(page, 'Tax evasion');
    await type(page, 2, 2, 'seventy');
    const faulty = page.locator('[role=grid] [aria-invalid=true]');
    expect(await faulty.getAttribute('aria-label')).toBe('Income, row 3');
    expect(await faulty.inputValue()).toBe('seventy');
    expect(await page.getByRole('alert').textContent()).toContain('seventy');
    await page.getByLabel('Family of Income').selectOption('ignore');
    await faulty.waitFor({ state: 'detached' });

    await type(page, -1, 0, 'Evade');
    await page.getByText('Give each column a name of its own.').waitFor();

    await pasteTable(page, 'a,b\n1,"2\n3,4');
    await page.getByRole('dialog').getByRole('alert').waitFor();
    expect(await page.getByRole('dialog').getByRole('textbox').inputValue()).toBe('a,b\n1,"2\n3,4');
  });
});
