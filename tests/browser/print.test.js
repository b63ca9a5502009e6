import { load } from 'bayeskit';
import { expect, test } from 'vitest';
import { eventually, press, shareLink, textsOf, uploadTo, useSite } from './harness.js';
import { answer, marks, openAsTeacher, tableProblem } from './homework-helpers.js';

const bayes = await load();
const site = useSite();

const columns = Array.from({ length: 10 }, (_, at) => `Measurement_of_the_specimen_${at}`);
const assignment = bayes.createAssignment({
  title: 'Wide and long',
  questions: [
    { problem: tableProblem({ columns, rows: 42 }), ask: [{ step: 'prior' }] },
    ...[1, 2, 3, 4, 5, 6, 7].map((n) => ({ problem: { kind: 'estimate', data: [n], options: { family: 'poisson' } } })),
  ],
});

/** A4 less its margins, in CSS pixels. */
const PAGE = { width: 718, height: 1046 };

/** What would be cut off, drawn over its neighbour, or pushed off a page by being kept whole. */
async function faultsOnPaper(page) {
  await page.setViewportSize(PAGE);
  await page.emulateMedia({ media: 'print' });
  const faults = await page.locator('main :is(table, th, td, .card, .printed-question, .printed-kind)').evaluateAll(
    (elements, { width, height }) =>
      elements.flatMap((element) => {
        const box = element.getBoundingClientRect();
        const isKeptWhole = getComputedStyle(element).breakInside === 'avoid' && box.height > height / 2;
        const spills = box.right > width + 1 || element.scrollWidth > element.clientWidth + 1;
        return isKeptWhole || spills ? [element.outerHTML.slice(0, 80)] : [];
      }),
    PAGE,
  );
  await page.emulateMedia({ media: 'screen' });
  return faults;
}

test('wide and long tables, the marks and a student’s own answers print whole', async () => {
  const teacher = await openAsTeacher(site, assignment);
  const student = await site.visit(await shareLink(teacher));
  await answer(student, { 'P(No)': '14/42' });
  await press(student, 'Print…');
  await eventually(async () => (await textsOf(student.locator('.blank'))).filter(Boolean)).toEqual(['14/42']);
  expect(await faultsOnPaper(student)).toEqual([]);

  const files = Array.from({ length: 60 }, (_, at) => {
    const work = { student: `Student number ${at}`, answers: assignment.questions.map(() => []) };
    work.answers[0] = [{ step: 'prior', class: 'No', answer: '15/42' }];
    return { name: `${at}.json`, text: JSON.stringify(bayes.createSubmission(assignment, work)) };
  });
  await teacher.getByRole('tab', { name: 'Marks' }).click();
  await uploadTo(teacher, 'Add answer files', ...files);
  await marks(teacher).toHaveLength(600);
  expect(await faultsOnPaper(teacher)).toEqual([]);
}, 300_000);
