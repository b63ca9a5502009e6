import { strFromU8, unzipSync } from 'fflate';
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
import {
  answered,
  begin,
  bytesFrom,
  chooseProblem,
  giveName,
  marks,
  openAsTeacher,
  question,
  setAssignment,
  step,
  tableIn,
  verdicts,
  work,
} from './homework-helpers.js';

const pages = {};
const site = useSite(pages);
const frozen = JSON.parse(readFileSync(new URL('../fixtures/site/lesson-links-v1.json', import.meta.url), 'utf8'));

test('a teacher sets an assignment, students hand it in, and the teacher gets the marks', async () => {
  const teacher = await setAssignment(site, 'Verdicts and hints');
  await expectAccessible(teacher);
  await press(teacher, 'Link for students');
  const link = await teacher.getByRole('dialog').getByRole('textbox').inputValue();
  await teacher.keyboard.press('Escape');

  const ada = await begin(site, link, 'Ada', PHONE);
  const own = await work(ada, ['1/20', '4/45']);
  await press(own.second, 'Check');
  await verdicts(ada).toEqual(['Correct', 'Correct']);
  expect(await ada.getByRole('button', { name: 'Show the solution' }).count()).toBe(0);
  await expectAccessible(ada);
  const table = await tableIn(own.first);
  // Following the link again asks who is there, and offers the last one's paper.
  await ada.goto(link);
  await press(ada, 'Continue as Ada');
  expect(await step(ada, 'P(Yes) P(x | Yes)').inputValue()).toBe('4/45');
  const right = await downloadFrom(ada, 'Download my answers');

  // The second leaves out the priors, under a name that a spreadsheet would run.
  const other = await begin(site, link, '=1+1');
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
  const teacher = await setAssignment(site, 'No feedback');
  await press(teacher, 'Copy code for a course page');
  await eventually(() => clipboard(teacher)).toContain('<bayes-homework');
  pages['course.html'] = `<!doctype html><link rel="icon" href="icon.svg">${await clipboard(teacher)}`;

  const student = await begin(site, 'course.html', '李雷');
  const { second } = await work(student, ['1/20', '1/2']);
  await press(second, 'Check that it can be read');
  await eventually(() => textsOf(second.locator('.score'))).toEqual(['Every answer can be read.']);
  expect(await student.locator('.verdict-sign, .step-row button:not(.math-keys *)').count()).toBe(0);

  await teacher.getByRole('tab', { name: 'Marks' }).click();
  await uploadTo(teacher, 'Add answer files', await downloadFrom(student, 'Download my answers'));
  await marks(teacher).toEqual(['李雷', '2/2', '1/2', '3/4']);
});

test('each student on a list gets a printed sheet with their own numbers', async () => {
  const teacher = await setAssignment(site, 'No feedback');
  await press(teacher, 'Print…');
  await teacher.getByLabel('Students, one a line').fill('Ada\nBen');
  await eventually(() => textsOf(teacher.locator('.printed-sheet > .row strong'))).toEqual(['Ada', 'Ben']);
  const printed = await tableIn(teacher.locator('.printed-sheet').last().locator('.printed-question').first());
  const ben = await begin(site, await shareLink(teacher), 'Ben');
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
  await teacher.locator('.drop-place').dispatchEvent('drop', { dataTransfer });
  await marks(teacher).toEqual(['Ada', '2/2', '2/2', '4/4']);
  await expectAccessible(teacher);
});

test('a link of version 1 with every kind of problem is still marked, also after an edit', async () => {
  const { link, answers } = JSON.parse(readFileSync(new URL('../fixtures/site/every-kind-v1.json', import.meta.url)));
  const teacher = await site.visit('#/homework');
  await press(teacher, 'Set and mark');
  await press(teacher, 'Open…');
  await teacher.getByLabel('The students’ link').fill(site.address + link);
  await press(teacher, 'Open');
  await press(question(teacher, 8), 'Remove');
  // Its table is in the editor that it was typed in.
  await press(question(teacher, 2), 'Edit');
  await question(teacher, 2).getByRole('grid').waitFor();
  await teacher.getByRole('tab', { name: 'Marks' }).click();
  await uploadTo(teacher, 'Add answer files', { name: 'ada.json', text: JSON.stringify(answers) });
  await marks(teacher).toEqual(expect.arrayContaining(['Ada*', '1/18', expect.stringMatching(/^2\/\d+$/)]));
  expect(await textsOf(teacher.locator('.marks-table thead th'))).toContain('Withdrawn questions');
});

test('the teacher words a question, weighs its steps, overrides a mark and hands back feedback', async () => {
  const teacher = await setAssignment(site, 'Verdicts and hints');
  const card = question(teacher, 2);
  await card.getByLabel('Your own wording').fill('Is $x_1$ safe? It costs $5 or $6. <b>');
  await card.getByLabel('Leave out the standard text').check();
  await card.getByLabel('Marks for each: Score').fill('2.5');
  await card.getByLabel('Accept only rounding').check();
  const ada = await begin(site, await shareLink(teacher), 'Ada');
  const { second } = await work(ada, ['1/20', '4/27']);
  await eventually(() => textsOf(second.locator('.wording annotation'))).toEqual(['x_1']);
  expect(await textsOf(second.locator('.wording'))).toEqual([
    expect.stringMatching(/safe\? It costs \$5 or \$6. <b>$/),
  ]);
  expect(await textsOf(second.locator('legend'))).toEqual(['Score · 2.5 marks each']);
  const table = await tableIn(ada.locator('.exercise').first());

  await teacher.getByRole('tab', { name: 'Marks' }).click();
  await uploadTo(teacher, 'Add answer files', await downloadFrom(ada, 'Download my answers'));
  await teacher.getByText('Class list').click();
  await teacher.getByLabel('One name or number a line').fill('ADA\nBen');
  await marks(teacher).toEqual(['Ada', '2/2', '2.5/5', '4.5/7', 'Ben', 'Nothing handed in']);
  await press(teacher, 'Ada');
  const dialog = teacher.getByRole('dialog');
  expect(await tableIn(dialog.locator('.printed-question').first())).toEqual(table);
  await dialog.getByText('Right answer: 4/45').waitFor();
  await press(dialog, 'Change the mark or comment: P(Yes) P(x | Yes)');
  await dialog.getByLabel('Mark', { exact: true }).fill('3');
  await dialog.getByText('from 0 to 2.5').waitFor();
  await dialog.getByLabel('Mark', { exact: true }).fill('1');
  await dialog.getByLabel('Comment', { exact: true }).fill('The prior is missing <i>');
  await press(dialog, 'Save');
  await dialog.getByRole('heading', { name: 'Ada · 5.5/7' }).waitFor();
  await teacher.reload();
  await marks(teacher).toContain('5.5/7');
  expect((await downloadFrom(teacher, 'Download the marks')).text).toContain('Ada,2,3.5,5.5,7\r\nBen,,,,\r\n');

  await press(teacher, 'Feedback to hand back…');
  await teacher.locator('.printed-sheet').waitFor();
  await expectAccessible(teacher);
  const files = unzipSync(await bytesFrom(teacher, 'Download a file for each student'));
  expect(Object.keys(files)).toEqual(['1_Ada.html']);
  expect(strFromU8(files['1_Ada.html'])).toContain('The prior is missing &lt;i&gt;');
  expect(strFromU8(files['1_Ada.html'])).not.toContain('4/45');
}, 300_000);

test('a student’s view does not lead to the solution, and has a way back from practice', async () => {
  const teacher = await setAssignment(site, 'No feedback');
  const student = await site.visit(await shareLink(teacher));
  await student.getByLabel('Your name').waitFor();
  expect(await student.getByRole('button', { name: 'I am the teacher' }).count()).toBe(0);
  await giveName(student, 'Ada');
  await press(student, 'Print…');
  await student.locator('.printed-sheet').waitFor();
  expect(await student.getByRole('button', { name: 'Solution' }).count()).toBe(0);
  await press(student, 'Back');
  await work(student, ['1/20', '1/2']);
  await press(student, 'Practise');
  await press(student, 'My assignment');
  await answered(student).toEqual(['4 of 4 steps answered']);

  await teacher.getByLabel('While they work').selectOption({ label: 'Verdicts and hints' });
  const file = await downloadFrom(student, 'Download my answers');
  await student.goto(await shareLink(teacher));
  await press(student, 'I am the teacher: mark this assignment');
  await uploadTo(student, 'Add answer files', file);
  await press(student, 'Ada');
  await verdicts(student).toContain('Not right');
  expect(await student.locator('body').textContent()).not.toMatch(/4\/45|Print…/);
}, 300_000);

test('under “Verdicts and hints”, no hint of a derivation holds the answer to any step', async () => {
  const problem = { kind: 'derivation', data: [2, 3, 7], options: { family: 'exponential' } };
  const teacher = await openAsTeacher(site, { title: 'Derive', questions: [{ problem }] });
  const student = await site.visit(await shareLink(teacher));
  await student.locator('.step-row').first().waitFor();
  const rows = await student.locator('.step-row').all();
  for (const row of rows) for (const name of ['Hint', 'More']) await row.getByRole('button', { name }).click();
  await eventually(() => student.locator('.step-hints li').count()).toBe(2 * rows.length);
  expect(await student.getByRole('button', { name: 'Answer:' }).count()).toBe(0);
  const hints = (await textsOf(student.locator('.step-hints'))).join('').replaceAll(/[\s·]/g, '');
  expect(hints).not.toMatch(/[n3]lnλ|lnλ[n3]|[n3]\/λ|n\/Σx|1\/x̄|1\/4|3\/12/);
});

test('a faulty assignment is not shared from the header', async () => {
  const teacher = await site.visit('#/homework');
  await press(teacher, 'Set and mark');
  await chooseProblem(teacher, 'Given probabilities', 'Add a question');
  await question(teacher, 2).getByRole('textbox', { name: 'Spam', exact: true }).fill('7');
  await press(teacher, 'Share');
  await eventually(() => textsOf(teacher.getByRole('dialog').getByRole('alert'))).toEqual([
    'It can be handed out once every question is in order.',
  ]);
  expect(await teacher.getByRole('dialog').getByRole('textbox').count()).toBe(0);
});
