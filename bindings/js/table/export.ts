// CSV that spreadsheets open as it was meant.
import Papa from 'papaparse';
import type { Predictions } from '../classifier/results.js';
import type { Label, LanguageOption } from '../common.js';
import { BayesError, wrongType } from '../error.js';
import { inLanguageOf } from '../language.js';
import { tableCells } from './cells.js';
import type { ParsedTable } from './types.js';

// What a spreadsheet would run. A plain signed number is harmless, and so are signs alone, such as a class called +.
const FORMULA = /^(?![+-]\d*[.,]?\d+(?:e[+-]?\d+)?%?$|[+-]+$)(?:\s*[=+\-@＝＋－＠]|[\t\r])/i;

function checkRows(rows: unknown): void {
  if (!Array.isArray(rows) || !rows.every(Array.isArray))
    throw wrongType('rows', ['an array of arrays', '由数组组成的数组'], rows);
}

function checkPredictions(predictions: Predictions, rows: number, classes: readonly Label[]): void {
  if (!Array.isArray(predictions?.labels) || !ArrayBuffer.isView(predictions.probabilities))
    throw wrongType('predictions', ['the result of predictAll', ' predictAll 的结果'], predictions);
  if (!Array.isArray(classes)) throw wrongType('classes', ["the model's classes", '模型的 classes'], classes);
  if (predictions.labels.length === rows && predictions.probabilities.length === rows * classes.length) return;
  throw new BayesError('length-mismatch', [
    `These are not predictions for ${rows} rows and ${classes.length} classes.`,
    `这不是对 ${rows} 行、${classes.length} 个类别的预测。`,
  ]);
}

/**
 * CSV for Excel: it starts with a byte order mark, so that Chinese shows correctly, and a cell that would run as a
 * formula gets an apostrophe before it. Save it as UTF-8.
 */
export function toCsv(rows: readonly (readonly (Label | null | undefined)[])[], options?: LanguageOption): string {
  inLanguageOf(options, () => checkRows(rows));
  return `\uFEFF${Papa.unparse(rows as unknown[][], { escapeFormulae: FORMULA })}\r\n`;
}

/**
 * The table as `toCsv` writes it, with each row's prediction and its probability of each class.
 *
 * @example
 * predictionsToCsv(table, model.predictAll(table), model.classes);
 */
export function predictionsToCsv(table: ParsedTable, predictions: Predictions, classes: readonly Label[]): string {
  const rows = tableCells(table);
  inLanguageOf(table, () => checkPredictions(predictions, rows.length, classes));
  const { labels, probabilities } = predictions;
  const { length } = classes;
  return toCsv([
    [...table.names, 'prediction', ...classes.map((label) => `P(${label})`)],
    ...rows.map((cells, row) => [...cells, labels[row], ...probabilities.subarray(row * length, (row + 1) * length)]),
  ]);
}
