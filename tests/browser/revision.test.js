// Nobody loses work when an assignment is edited, a link is opened again or a name is typed another way.
import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { downloadFrom, eventually, expectAccessible, press, shareLink, textsOf, uploadTo, useSite } from './harness.js';
import {
  answer,
  answered,
  askOnly,
  begin,
  giveName,
  marks,
  question,
  setAssignment,
  step,
  tableIn,
  verdicts,
  work,
} from './homework-helpers.js';

const site = useSite();
const exercise = (page, at) => page.locator('.exercise').nth(at);

async function savedCount(page) {
  await press(page, 'Saved work');
  await page.locator('.saved-work li').first().waitFor();
  const count = await page.locator('.saved-work li').count();
  await page.keyboard.press('Escape');
  return count;
}

test('marks and answers outlast a mended title, a mended column and “Another like this”', async () => {
  const teacher = await setAssignment(site, 'Verdicts and hints');
  await question(teacher, 2).getByRole('checkbox', { name: 'Likelihood' }).check();
  await askOnly(question(teacher, 2), 'Likelihood', 'Score');
  const firstLink = await shareLink(teacher);
  const ada = await begin(site, firstLink, 'Ada');
  await work(ada, ['1/20', '4/45']);
  await answer(ada, { 'P(Height = Tall | Yes)': '2/3' });
  const file = await downloadFrom(ada, 'Download my answers');
  const reopen = async (link) => {
    await ada.goto(link ?? (await shareLink(teacher)));
    await press(ada, 'Continue as Ada');
  };

  await teacher.getByLabel('Assignment’s title').fill('Week 4');
  await reopen();
  await answered(ada).toEqual(['5 of 10 steps answered']);
  expect(await ada.getByText('has changed this question').count()).toBe(0);

  await question(teacher, 2).getByRole('columnheader', { name: 'Height' }).click();
  await teacher.keyboard.type('Hight');
  await teacher.keyboard.press('Enter');
  await teacher.getByText('This differs from what you handed out').waitFor();
  await reopen();
  await eventually(() => step(ada, 'P(Hight = Tall | Yes)').inputValue()).toBe('2/3');
  await answered(ada).toEqual(['5 of 10 steps answered']);
  expect(await ada.getByText('has changed this question').count()).toBe(1);

  await press(question(teacher, 1), 'Another like this');
  await reopen();
  await answered(ada).toEqual(['3 of 10 steps answered']);
  await ada.getByText('2 earlier answers are no longer on this paper').waitFor();
  await expectAccessible(ada);
  // The oldest link leads to the latest paper, and all of them are one piece of saved work.
  await reopen(firstLink);
  await answered(ada).toEqual(['3 of 10 steps answered']);
  expect(await savedCount(ada)).toBe(1);

  await teacher.getByRole('tab', { name: 'Marks' }).click();
  await uploadTo(teacher, 'Add answer files', file);
  await marks(teacher).toEqual(['Ada*', '2/2', '3/8', '5/10']);
  await uploadTo(teacher, 'Add answer files', await downloadFrom(ada, 'Download my answers'));
  await marks(teacher).toEqual(['Ada', '0/2', '3/8', '3/10']);

  // In the browser that holds the marks, the students' link leads back to them.
  await teacher.goto(firstLink);
  await press(teacher, 'I am the teacher: mark this assignment');
  await marks(teacher).toEqual(['Ada', '0/2', '3/8', '3/10']);

  // On another computer, the JSON file brings the editors and every revision.
  await teacher.getByRole('tab', { name: 'Questions' }).click();
  const other = await site.visit('#/homework');
  await press(other, 'Set and mark');
  await other.getByRole('tab', { name: 'Marks' }).click();
  await uploadTo(other, 'Add answer files', await downloadFrom(teacher, 'Download as JSON'), file);
  await marks(other).toEqual(['Ada*', '2/2', '3/8', '5/10']);
  await other.getByRole('tab', { name: 'Questions' }).click();
  await press(question(other, 2), 'Edit');
  await other.getByRole('columnheader', { name: 'Hight' }).waitFor();
}, 400_000);

test('a student is one person, in any spelling, in two tabs and on another computer', async () => {
  const link = await shareLink(await setAssignment(site, 'Verdicts and hints'));
  const first = await begin(site, link, 'ada l');
  await work(first, ['1/20', '']);
  const table = await tableIn(exercise(first, 0));
  const second = await first.context().newPage();
  await second.goto(link);
  await giveName(second, 'ADA  L');
  expect(await tableIn(exercise(second, 0))).toEqual(table);
  await answer(second, { 'P(Yes) P(x | Yes)': '4/45' });
  await answered(first).toEqual(['4 of 4 steps answered']);
  await press(exercise(first, 0), 'Check');
  await second.reload();
  await verdicts(second).toEqual(['Correct', 'Correct']);

  const elsewhere = await site.visit(link);
  await elsewhere.getByText('A browser may erase').waitFor();
  await uploadTo(elsewhere, 'Open my file', await downloadFrom(second, 'Download my answers'));
  await answered(elsewhere).toEqual(['4 of 4 steps answered']);
  await uploadTo(elsewhere, 'Open my file', { name: 'notes.json', text: '{}' });
  await eventually(() => textsOf(elsewhere.getByRole('alert'))).toEqual([expect.stringContaining('not a file of')]);
  await answered(elsewhere).toEqual(['4 of 4 steps answered']);
}, 300_000);

test('what version 1 saved for a student and for a teacher opens whole', async () => {
  const frozen = JSON.parse(readFileSync(new URL('../fixtures/site/lesson-links-v1.json', import.meta.url), 'utf8'));
  const { state } = JSON.parse(inflateSync(Buffer.from(frozen.assignment.split('&s=')[1], 'base64url')));
  const attempt = (answers) => ({ answers, checked: answers, hints: {} });
  // Each visit used to add a copy, so one student's answers may be spread over several.
  const states = [
    { ...state, student: 'Ada', attempts: [attempt({ 'prior No': '6/10' })] },
    { ...state, student: 'Ada', attempts: [attempt({ 'prior Yes': '4/10' }), attempt({ 'score No': '1/20' })] },
    { ...state, role: 'teacher', files: [{ name: 'ada.json', text: JSON.stringify(frozen.answers) }] },
  ];
  const page = await site.visit('#/homework');
  await page.locator('.exercise').waitFor();
  await page.evaluate(async (states) => {
    const database = await new Promise(
      (resolve) => (indexedDB.open('bayeskit').onsuccess = (event) => resolve(event.target.result)),
    );
    const transaction = database.transaction(['entries', 'fields'], 'readwrite');
    for (const [at, state] of states.entries()) {
      const id = `old-${at}`;
      const entry = { id, view: 'homework', version: 1, title: 'Week', saved: at + 1, disposable: false };
      transaction.objectStore('entries').put(entry);
      for (const [name, value] of Object.entries(state)) transaction.objectStore('fields').put({ id, name, value });
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, states);

  await page.goto(site.address + frozen.assignment);
  await giveName(page, 'ADA');
  await answered(page).toEqual(['3 of 4 steps answered']);
  await press(exercise(page, 0), 'Check');
  await verdicts(exercise(page, 0)).toEqual(['Correct', 'Correct']);
  await press(page, 'Set and mark');
  await marks(page).toEqual(['Ada', '2/2', '2/2', '4/4']);
}, 300_000);
