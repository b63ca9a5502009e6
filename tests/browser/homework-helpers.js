import { eventually, press } from './harness.js';

/** The box of the step with this title. */
export const step = (scope, title) => scope.getByLabel(title, { exact: true });

export const rowOf = (scope, title) => step(scope, title).locator('..');

export async function answer(scope, answers) {
  for (const [title, typed] of Object.entries(answers)) await step(scope, title).fill(typed);
}

/** The names of the verdicts on show, in order. */
export const verdicts = (scope) =>
  eventually(() => scope.locator('.verdict-sign').evaluateAll((signs) => signs.map((sign) => sign.ariaLabel)));

/** Opens the chooser with `button`, and takes the first choice of this name. */
export async function chooseProblem(page, name, button = 'New problem') {
  await press(page, button);
  await page.getByRole('dialog').getByRole('button', { name }).first().click();
}

/** The cells of a problem's table, by row. */
export async function tableIn(scope) {
  await scope.locator('.problem-table').waitFor();
  return scope
    .locator('.problem-table tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll('td')].map((cell) => cell.textContent)));
}

/** Each class's share of the rows, counted from the table on screen. */
export async function priorsIn(scope) {
  const labels = (await tableIn(scope)).map((row) => row.at(-1));
  return Object.fromEntries(
    labels.map((label) => [`P(${label})`, `${labels.filter((each) => each === label).length}/${labels.length}`]),
  );
}
