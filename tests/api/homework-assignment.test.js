import { readTable } from 'bayeskit/table';
import { expect, test } from 'vitest';
import { bayes, book, failure, fixture } from './homework-cases.js';

const draft = {
  title: 'Week 3',
  questions: [
    { title: 'Mushrooms', problem: book('mushroom'), ask: [{ step: 'score' }, { step: 'posterior', class: 'Yes' }] },
    { generate: { seed: 7, theme: 'smoothing' }, perStudent: true, ask: [{ step: 'score' }] },
  ],
};
const assignment = JSON.parse(JSON.stringify(bayes.createAssignment(draft)));

function rightAnswers(student) {
  return bayes.openAssignment(assignment, { student }).questions.map(({ problem, steps }) => {
    const solved = bayes.solve(problem).steps;
    return steps.map((step) => ({ ...step, answer: solved.find(({ key }) => key === step.key).answer }));
  });
}
const handIn = (student, answers) => bayes.createSubmission(assignment, { student, answers });
const scores = ({ students }) => students.map(({ student, score, outOf }) => `${student} ${score}/${outOf}`);

test('a paper has the steps asked for, a variant of its own, and no answers', () => {
  const [ann, bo] = ['Ann', 'Bo'].map((student) => bayes.openAssignment(assignment, { student }));
  expect(ann.questions[0].steps.map((step) => step.key)).toEqual(['score No', 'score Yes', 'posterior Yes']);
  expect(ann.outOf).toBe(5);
  expect(ann.questions[1].problem).not.toEqual(bo.questions[1].problem);
  expect(JSON.stringify(ann)).not.toContain('16/25');
  expect(failure(() => bayes.openAssignment(assignment)).message).toContain('student');
});

test('a class is marked in one call, with its most common mistakes', () => {
  const withoutPriors = [
    { step: 'score', class: 'Yes', answer: '4/27' },
    { step: 'score', class: 'No', answer: '1/8' },
    { step: 'posterior', class: 'Yes', answer: '32/59' },
  ];
  const marked = bayes.markClass(assignment, [
    handIn('Ann', rightAnswers('Ann')),
    handIn('Bo', [withoutPriors, rightAnswers('Ann')[1]]),
    handIn('Cy', [withoutPriors.slice(0, 1), []]),
  ]);
  expect(scores(marked)).toEqual(['Ann 5/5', 'Bo 1/5', 'Cy 0/5']);
  expect(marked.mistakes[0]).toMatchObject({ cause: 'prior-left-out', students: ['Bo', 'Cy'], count: 3 });
  expect(marked.students[2].questions[0].steps.map((step) => step.verdict)).toEqual([
    'unanswered',
    'wrong',
    'unanswered',
  ]);
  expect(marked.notes).toEqual([]);
});

test('repeating an answer, or answering what was not asked, earns nothing more', () => {
  const right = { step: 'posterior', class: 'Yes', answer: '16/25' };
  const padded = [right, right, { step: 'prior', class: 'Yes', answer: '3/5' }];
  expect(scores(bayes.markClass(assignment, [handIn('Di', [padded, []])]))).toEqual(['Di 1/5']);
});

test('a spreadsheet of answers is marked as typed', async () => {
  const sheet = await readTable('student,1 score Yes,1 posterior Yes,Timestamp\n007,4/45,64%,x\n008,0.0890,,y\n');
  const marked = bayes.markClass(assignment, sheet);
  expect(scores(marked)).toEqual(['007 2/5', '008 0/5']);
  expect(marked.notes).toMatchObject([{ code: 'unknown-heading', column: 'Timestamp' }]);
});

test('a stray file is left out with a note, and the rest are marked', () => {
  const good = handIn('Ann', rightAnswers('Ann'));
  const marked = bayes.markClass(assignment, [
    { ...good, assignment: 'other' },
    { ...good, version: 3 },
    'text',
    good,
    good,
  ]);
  expect(scores(marked)).toEqual(['Ann 5/5']);
  expect(marked.notes.map((note) => note.cause ?? note.code)).toEqual([
    'other-assignment',
    'newer-format',
    'invalid-format',
    'repeated-student',
  ]);
});

test('the id follows the questions and not their titles', () => {
  const [first, second] = draft.questions;
  expect(bayes.createAssignment({ questions: [{ ...first, title: 'Fungi' }, second] }).id).toBe(assignment.id);
  expect(bayes.createAssignment({ questions: [second, first] }).id).not.toBe(assignment.id);
});

test('a revision keeps the id, marks earlier files, and carries their answers', () => {
  const [first, second] = draft.questions;
  const weighted = { ...first, wording: 'Find $P(x)$.', ask: [{ step: 'score', marks: 2.5 }] };
  const revised = bayes.createAssignment({ questions: [second, weighted] }, { revises: assignment });
  expect(revised.id).toBe(assignment.id);
  const file = handIn('Ann', rightAnswers('Ann'));
  expect(Date.now() - file.time).toBeLessThan(600_000);
  const paper = bayes.openAssignment(JSON.parse(JSON.stringify(revised)), { resume: file });
  expect(paper).toMatchObject({ student: 'Ann', outOf: 7, dropped: [{ question: 1, answer: '16/25' }] });
  expect(paper.questions.map(({ change }) => change)).toEqual([undefined, 'changed']);

  const again = bayes.createSubmission(revised, { student: 'ANN', answers: paper.questions.map(({ steps }) => steps) });
  const options = { classList: ['Ann', 'Bo'], overrides: [{ student: 'ann', question: 2, key: 'score No', score: 1 }] };
  expect(scores(bayes.markClass(revised, [file]))).toEqual(['Ann 5/5']);
  const marked = bayes.markClass(revised, [file, again], options);
  expect(scores(marked)).toEqual(['ANN 5.5/7']);
  expect(marked.missing).toEqual(['Bo']);
  expect(marked.students[0].questions[1].steps[0]).toMatchObject({ verdict: 'correct', score: 1, checkerScore: 2.5 });
});

test('a faulty draft or a newer format is refused', () => {
  const asking = (ask) => failure(() => bayes.createAssignment({ questions: [{ problem: book('coin'), ask }] }));
  expect(asking([{ step: 'map' }]).message).toContain('questions[0].ask[0].step');
  expect(asking([]).code).toBe('invalid-option');
  expect(failure(() => bayes.createAssignment({ questions: [] })).code).toBe('invalid-option');
  expect(failure(() => bayes.openAssignment({ ...assignment, version: 3 })).code).toBe('newer-format');
  expect(failure(() => bayes.openAssignment(draft)).code).toBe('invalid-format');
});

test('files of version 1 are still read', () => {
  expect(scores(bayes.markClass(fixture('assignment-v1'), [fixture('answers-v1')]))).toEqual(['Ann 5/5']);
});
