// Problems and assignments are plain JSON, so a table from `readTable` inside one becomes rows of text.
import { isRow } from '../source.js';
import { tableCells } from '../table/cells.js';
import { isParsedTable } from '../table/parsed.js';

export function plainTable(table: unknown): unknown {
  if (!isParsedTable(table)) return table;
  return tableCells(table).map((cells) => Object.fromEntries(table.names.map((name, j) => [name, cells[j]])));
}

export function plainProblem(problem: unknown): unknown {
  if (!isRow(problem) || !isParsedTable(problem.table) || !isRow(problem.options)) return problem;
  return { ...problem, table: plainTable(problem.table), options: { ...problem.table.reading, ...problem.options } };
}

export function plainDraft(draft: unknown): unknown {
  if (!isRow(draft) || !Array.isArray(draft.questions)) return draft;
  const plainQuestion = (question: unknown) =>
    isRow(question) && question.problem ? { ...question, problem: plainProblem(question.problem) } : question;
  return { ...draft, questions: draft.questions.map(plainQuestion) };
}
