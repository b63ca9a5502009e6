// CSV that spreadsheets open as it was meant.
import Papa from 'papaparse';
import type { Predictions } from '../classifier/results.js';
import type { Label } from '../common.js';
import { BayesError, wrongType } from '../error.js';
import { tableCells } from './cells.js';
import type { ParsedTable } from './types.js';

// What a spreadsheet would run. A plain signed number is harmless, and should stay a number.
const FORMULA = /^(?![+-]\d*[.,]?\d+(?:e[+-]?\d+)?%?$)(?:\s*[=+\-@＝＋－＠]|[\t\r])/i;

/**
 * CSV for Excel: it starts with a byte order mark, so that Chinese shows correctly, and a cell that would run as a
 * formula gets an apostrophe before it. Save it as UTF-8.
 */
export function toCsv(rows: readonly (readonly (Label | null | undefined)[])[]): string {
  if (!Array.isArray(rows) || !rows.every(Array.isArray)) throw wrongType('rows', 'an array of arrays', rows);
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
  if (!Array.isArray(predictions?.labels)) throw wrongType('predictions', 'the result of predictAll', predictions);
  if (!Array.isArray(classes)) throw wrongType('classes', "the model's classes", classes);
  const { labels, probabilities } = predictions;
  const { length } = classes;
  if (labels.length !== rows.length || probabilities.length !== rows.length * length) {
    throw new BayesError('length-mismatch', `These are not predictions for ${rows.length} rows and ${length} classes.`);
  }
  return toCsv([
    [...table.names, 'prediction', ...classes.map((label) => `P(${label})`)],
    ...rows.map((cells, row) => [...cells, labels[row], ...probabilities.subarray(row * length, (row + 1) * length)]),
  ]);
}
