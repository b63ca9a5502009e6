import { readTable } from 'bayeskit/table';
import katex from 'katex';
import { expect, test } from 'vitest';
import { bayes, book, markOf, textbook } from './homework-cases.js';

const stepOf = (solution, key) => solution.steps.find((step) => step.key === key);
const typeset = (latex) => katex.renderToString(latex, { strict: 'ignore' });

test('a factor comes with its counts and the rows behind them', () => {
  expect(stepOf(bayes.solve(book('mitchell-playtennis')), 'likelihood No Outlook')).toMatchObject({
    title: 'P(Outlook = Sunny | No)',
    answer: '3/5',
    decimal: '0.6',
    count: 3,
    total: 5,
    rows: [0, 1, 7],
    totalRows: [0, 1, 5, 7, 13],
  });
  expect(stepOf(bayes.solve(book('manning-13-1-multinomial')), 'likelihood China text Chinese')).toMatchObject({
    working: { text: '(5 + 1)/(8 + 6) = 3/7 ≈ 0.4286' },
    rows: [0, 1, 2],
  });
});

test('a missing cell is in neither count', () => {
  const table = { x: ['red', 'red', null, 'blue', 'blue'], y: ['A', 'A', 'A', 'A', 'B'] };
  const solution = bayes.solve({ kind: 'classify', table, options: { target: 'y' }, query: { x: 'red' } });
  expect(stepOf(solution, 'likelihood A x')).toMatchObject({ answer: '3/5', rows: [0, 1], totalRows: [0, 1, 3] });
  expect(stepOf(solution, 'prior A')).toMatchObject({ answer: '4/5', rows: [0, 1, 2, 3] });
});

test('without a query the steps are the fitted tables, and with one any cell can still be answered', () => {
  const { query, ...tables } = book('mitchell-playtennis');
  const { steps } = bayes.solve(tables);
  expect(steps).toHaveLength(2 + 2 * (3 + 3 + 2 + 2));
  expect(stepOf({ steps }, 'likelihood Yes Outlook Overcast').answer).toBe('4/9');
  expect(bayes.check({ ...tables, query }, steps).score).toBe(steps.length);
  expect(
    bayes.solve({ ...tables, query }, { tables: true }).steps.filter((step) => step.step === 'likelihood'),
  ).toHaveLength(20);
});

test('a bare document is a query, and its words are found whatever their case', () => {
  const table = [
    { text: 'Cheap cheap pills', y: 'spam' },
    { text: 'Lunch today', y: 'ham' },
  ];
  const problem = {
    kind: 'classify',
    table,
    options: { target: 'y', columns: { text: 'text' } },
    query: 'cheap lunch',
  };
  expect(markOf(problem, { step: 'likelihood', class: 'spam', value: 'Cheap' }, '3/7').verdict).toBe('correct');
  expect(markOf(problem, { step: 'likelihood', class: 'spam', column: 'text' }, '3/49').verdict).toBe('correct');
});

test('hints give the idea, then the rows, then the answer', () => {
  const address = { step: 'likelihood', class: 'No', column: 'Outlook' };
  const [idea, rows, answer] = bayes.hints(book('mitchell-playtennis'), address);
  expect(idea).not.toMatch(/\d/);
  expect(rows).toContain('1, 2, 6, 8, 14');
  expect(rows).not.toContain('3/5');
  expect(answer).toBe('P(Outlook = Sunny | No) = 3/5 = 0.6');
  expect(bayes.hints(book('mitchell-playtennis'), address, { language: 'zh' })[0]).toMatch(/类别/);
});

test('the documents hold the question and the working, and the blank ones no answer', () => {
  const { markdown, latex, question } = bayes.solve(book('mushroom'));
  expect(markdown).toContain('| Height | Width | Color | Poisonous |');
  expect(latex).toContain(String.raw`\begin{tabular}`);
  for (const document of [markdown, latex]) expect(document).toContain(String.raw`\frac{16}{25}`);
  for (const document of [question.markdown, question.latex]) expect(document).not.toContain(String.raw`\frac`);
});

test("a density's parameters are shown before it", () => {
  const headings = bayes.solve(book('witten-weather-numeric')).markdown.match(/(?<=### ).*/g);
  expect(headings.slice(0, 3)).toEqual(['Prior', 'Parameters', 'Likelihood']);
});

test('a table from readTable is a table like any other', async () => {
  const table = await readTable('x,y\nRed,A\nred,A\nblue,A\nblue,B\n');
  const problem = { kind: 'classify', table, options: { target: 'y', alpha: 0 }, query: { x: 'red' } };
  expect(stepOf(bayes.solve(problem), 'likelihood A x')).toMatchObject({ answer: '2/3', rows: [0, 1] });
});

test('an exact value passes however long it is, and an undefined posterior is "none"', () => {
  const long = { ...book('manning-13-1-multinomial'), query: { text: Array(400).fill('Tokyo') } };
  const score = stepOf(bayes.solve(long), 'score China');
  expect(markOf(long, score, `3/${4n * 14n ** 400n}`).verdict).toBe('correct');
  expect(markOf(long, score, score.answer).verdict).toBe('correct');
  const posterior = (typed) => markOf(book('tan-loan-all-zero'), { step: 'posterior', class: 'No' }, typed).verdict;
  expect(['none', '0'].map(posterior)).toEqual(['correct', 'wrong']);
});

test('all the mathematics typesets', () => {
  for (const { problem } of textbook) {
    for (const step of bayes.solve(problem).steps)
      expect(typeset(`${step.latex} = ${step.working.latex}`)).toContain('katex');
  }
});

test("a table's own text stays text", () => {
  const odd = String.raw`<b>$\input{x}|a_b^c & #1% [x](y)`;
  const table = [
    { [odd]: odd, y: odd },
    { [odd]: 'plain', y: '__proto__' },
  ];
  const problem = {
    kind: 'classify',
    table,
    options: { target: 'y', columns: { [odd]: 'categorical' } },
    query: { [odd]: odd },
  };
  const { markdown, latex, steps } = bayes.solve(problem);
  expect(markdown).not.toMatch(/<b>|\[x\]\(y\)|(?<!\\)\\input/);
  expect(latex).not.toMatch(/\\input|(?<!\\)[%#]/);
  for (const step of steps) expect(typeset(step.latex + step.working.latex)).toContain('katex');
  expect(bayes.check(problem, steps).score).toBe(steps.length);
});
