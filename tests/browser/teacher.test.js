import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import {
  PHONE,
  clipboard,
  downloadFrom,
  eventually,
  expectAccessible,
  press,
  shareLink,
  textsOf,
  uploadTo,
  useSite,
} from './harness.js';
import { answer, chooseProblem, priorsIn, step, tableIn, verdicts } from './homework-helpers.js';

const pages = {};
const site = useSite(pages);
const frozen = JSON.parse(readFileSync(new URL('../fixtures/site/lesson-links-v1.json', import.meta.url), 'utf8'));

const question = (page, number) => page.getByRole('group', { name: `Question ${number}` });
const marks = (page) => eventually(() => textsOf(page.locator('.marks-table tbody tr > *')));

async function askOnly(card, ...kinds) {
  const ticks = card.getByRole('group', { name: 'Steps to answer' }).locator('label');
  await ticks.first().waitFor();
  for (const tick of await ticks.all()) {
    const [name] = (await tick.textContent()).split(' ×');
    if (!kinds.includes(name)) await tick.getByRole('checkbox').uncheck();
  }
}

/** Two priors of a table of the student's own, and two steps of the mushroom problem. */
async function setAssignment(help) {
  const teacher = await site.visit('#/homework');
  await press(teacher, 'Set and mark');
  await teacher.getByLabel('Assignment’s title').fill('Week 3 </script>');
  await teacher.getByLabel('While they work').selectOption({ label: help });
  await askOnly(question(teacher, 1), 'Prior');
  await chooseProblem(teacher, 'A table', 'Add a question');
  await askOnly(question(teacher, 2), 'Score');
  return teacher;
}

async function begin(address, name, options) {
  const page = await site.visit(address, options);
  await page.getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
  return page;
}

async function work(page, scores) {
  const [first, second] = [0, 1].map((at) => page.locator('.exercise').nth(at));
  await answer(first, await priorsIn(first));
  await answer(second, { 'P(No) P(x | No)': scores[0], 'P(Yes) P(x | Yes)': scores[1] });
  return { first, second };
}

test('a teacher sets an assignment, students hand it in, and the teacher gets the marks', async () => {
  const teacher = await setAssignment('Verdicts and hints');
  await expectAccessible(teacher);
  await press(teacher, 'Link for students');
  const link = await teacher.getByRole('dialog').getByRole('textbox').inputValue();
  await teacher.keyboard.press('Escape');

  const ada = await begin(link, 'Ada', PHONE);
  const own = await work(ada, ['1/20', '4/45']);
  await press(own.second, 'Check');
  await verdicts(ada).toEqual(['Correct', 'Correct']);
  expect(await ada.getByRole('button', { name: 'Show the solution' }).count()).toBe(0);
  await expectAccessible(ada);
  const table = await tableIn(own.first);
  // Following the link again starts a blank paper, and offers the earlier one.
  await ada.goto(link);
  await press(ada, 'Continue as Ada');
  expect(await step(ada, 'P(Yes) P(x | Yes)').inputValue()).toBe('4/45');
  const right = await downloadFrom(ada, 'Download my answers');

  // The second leaves out the priors, under a name that a spreadsheet would run.
  const other = await begin(link, '=1+1');
  expect(await tableIn((await work(other, ['1/8', '4/27'])).first)).not.toEqual(table);
  const slipped = await downloadFrom(other, 'Download my answers');

  await teacher.getByRole('tab', { name: 'Marks' }).click();
  const stray = { name: 'other.json', text: JSON.stringify({ ...JSON.parse(right.text), assignment: 'another' }) };
  await uploadTo(teacher, 'Add answer files', { name: 'notes.json', text: 'hello' }, stray, right, slipped, right);
  await marks(teacher).toEqual(['=1+1', '2/2', '0/2', '2/4', 'Ada', '2/2', '2/2', '4/4']);
  expect(await textsOf(teacher.locator('.callout > div'))).toEqual([
    expect.stringMatching(/^notes.json .* not a file of answers/),
    expect.stringMatching(/^other.json .* another assignment/),
  ]);
  expect(await textsOf(teacher.locator('.mistakes li'))).toEqual([expect.stringMatching(/^1 student.*prior.*=1\+1$/)]);
  await expectAccessible(teacher);
  await press(teacher, '=1+1');
  await verdicts(teacher).toEqual(['Correct', 'Correct', 'Not right', 'Not right']);
  await expectAccessible(teacher);
  await teacher.keyboard.press('Escape');
  expect((await downloadFrom(teacher, 'Download the marks')).text).toBe(
    '\uFEFFStudent,Question 1,Question 2,Total,Out of\r\n"\'=1+1",2,0,2,4\r\nAda,2,2,4,4\r\n',
  );

  await teacher.reload();
  await marks(teacher).toHaveLength(8);
  for (const page of [teacher, ada]) {
    const packed = new URLSearchParams((await shareLink(page)).split('?')[1]).get('s');
    expect(inflateSync(Buffer.from(packed, 'base64url')).toString()).not.toMatch(/Ada|4\/45/);
  }
}, 300_000);

test('without feedback nothing is given away, and answers from a course page are marked too', async () => {
  const teacher = await setAssignment('No feedback');
  await press(teacher, 'Copy code for a course page');
  await eventually(() => clipboard(teacher)).toContain('<bayes-homework');
  pages['course.html'] = `<!doctype html><link rel="icon" href="icon.svg">${await clipboard(teacher)}`;

  const student = await begin('course.html', '李雷');
  const { second } = await work(student, ['1/20', '1/2']);
  await press(second, 'Check that it can be read');
  await eventually(() => textsOf(second.locator('.score'))).toEqual(['Every answer can be read.']);
  expect(await student.locator('.verdict-sign, .step-row button').count()).toBe(0);

  await teacher.getByRole('tab', { name: 'Marks' }).click();
  await uploadTo(teacher, 'Add answer files', await downloadFrom(student, 'Download my answers'));
  await marks(teacher).toEqual(['李雷', '2/2', '1/2', '3/4']);
});

test('each student on a list gets a printed sheet with their own numbers', async () => {
  const teacher = await setAssignment('No feedback');
  await press(teacher, 'Print…');
  await teacher.getByLabel('Students, one a line').fill('Ada\nBen');
  await eventually(() => textsOf(teacher.locator('.printed-sheet > .row strong'))).toEqual(['Ada', 'Ben']);
  const printed = await tableIn(teacher.locator('.printed-sheet').last().locator('.printed-question').first());
  const ben = await begin(await shareLink(teacher), 'Ben');
  expect(await tableIn(ben.locator('.exercise').first())).toEqual(printed);
});

test('a link and an answer file of version 1 are still marked, on another computer', async () => {
  const teacher = await site.visit(frozen.assignment, PHONE);
  await press(teacher, 'I am the teacher: mark this assignment');
  const dataTransfer = await teacher.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'ada.json'));
    return transfer;
  }, JSON.stringify(frozen.answers));
  await question(teacher, 1).dispatchEvent('drop', { dataTransfer });
  await marks(teacher).toEqual(['Ada', '2/2', '2/2', '4/4']);
  await expectAccessible(teacher);
});
