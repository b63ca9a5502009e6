import { readFile } from 'node:fs/promises';
import { eventually, press, textsOf, uploadTo } from './harness.js';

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

export const question = (page, number) => page.getByRole('group', { name: `Question ${number}` });
export const marks = (page) => eventually(() => textsOf(page.locator('.marks-table tbody tr > *')));

export async function askOnly(card, ...kinds) {
  const ticks = card.getByRole('group', { name: 'Steps to answer' }).locator('label');
  await ticks.first().waitFor();
  for (const tick of await ticks.all()) {
    const [name] = (await tick.textContent()).split(' ×');
    if (!kinds.includes(name)) await tick.getByRole('checkbox').uncheck();
  }
}

/** Two priors of a table of the student's own, and two steps of the mushroom problem. */
export async function setAssignment(site, help) {
  const teacher = await site.visit('#/homework');
  await press(teacher, 'Set and mark');
  await teacher.getByLabel('Assignment’s title').fill('Week 3 </script>');
  await teacher.getByLabel('While they work').selectOption({ label: help });
  await askOnly(question(teacher, 1), 'Prior');
  await chooseProblem(teacher, 'A table', 'Add a question');
  await askOnly(question(teacher, 2), 'Score');
  return teacher;
}

export async function begin(site, address, name, options) {
  const page = await site.visit(address, options);
  await page.getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
  return page;
}

export async function work(page, scores) {
  const [first, second] = [0, 1].map((at) => page.locator('.exercise').nth(at));
  await answer(first, await priorsIn(first));
  await answer(second, { 'P(No) P(x | No)': scores[0], 'P(Yes) P(x | Yes)': scores[1] });
  return { first, second };
}

/** Gives a name in a paper's form. */
export async function giveName(scope, name) {
  await scope.getByLabel('Your name').fill(name);
  await scope.getByLabel('Your name').press('Enter');
  await scope.locator('.paper strong').getByText(name, { exact: true }).waitFor();
}

export const answered = (scope) => eventually(() => textsOf(scope.getByText(/ steps answered$/)));

/** P(Yes) = 2/3 and P(No) = 1/3, in a table of any size. */
export const tableProblem = ({ columns = ['Colour'], rows = 3, query = 'red' } = {}) => ({
  kind: 'classify',
  table: Array.from({ length: rows }, (_, row) => ({
    ...Object.fromEntries(columns.map((name) => [name, row % 2 ? 'blue' : 'red'])),
    Label: row % 3 ? 'Yes' : 'No',
  })),
  options: { target: 'Label' },
  query: Object.fromEntries(columns.map((name) => [name, query])),
});

/** A teacher's page, with an assignment opened from a file. */
export async function openAsTeacher(site, assignment, options) {
  const teacher = await site.visit('#/homework', options);
  await press(teacher, 'Set and mark');
  await press(teacher, 'Open…');
  await uploadTo(teacher, 'Choose the file', { name: 'week.json', text: JSON.stringify(assignment) });
  await teacher.getByRole('heading', { name: assignment.title }).waitFor();
  return teacher;
}

/** Presses a button and gives the bytes that it downloads. */
export async function bytesFrom(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return readFile(await download.path());
}
