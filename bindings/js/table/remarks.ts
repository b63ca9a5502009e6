// Rows that stand in a table without being data: units, comments, footnotes and totals.
import { isFilled, spell } from './chunk.js';
import { Column, type Row, amount, isAmount, isSentence } from './columns.js';

/** How a line of comment starts. `#ff0000`, `#N/A` and `#hashtag` do not. */
export const COMMENT = /^\s*(#+|\/\/+|%+)(\s|$)/;
const FOOTNOTE =
  /^((data )?sources?|(foot)?notes?|n\.?b\.?|legend|quellen?|anmerkung|fuente|(数据|资料)?来源|备?注释?|说明|单位|制表人?)\s*\d*\s*[:：]|^[*†‡※]+\s*\p{L}|^©|^copyright\s|^[([]?\d+ (rows?|records?)\b/iu;
const SUM =
  /^((grand |sub-?)?totals?|sum(me)?|overall|all|gesamt|insgesamt|totale|[合总總共小]\s*[计計]|总和|汇总)(\s*\(.*\))?\s*[:：]?$/i;
const SUM_OF = /^(total|sum of|all) \S|[合总]计$/i;
const SUBTOTAL = /^(sub-?)?total\b|\b(sub-?)?total:?$|[合总總小]\s*[计計]|汇总$/i;
const MEAN = /^(average|avg\.?|mean|平均[值数]?|均值)\s*[:：]?$/i;
const UNIT = /^(?!n\/?an?$|null$)[([（]?[\p{L}\p{Sc}%°℃][^,]{0,11}$/iu;

const isAlone = (row: Row) => !row.slice(1).some(isFilled);

/** `first` is the table's first column. Among free text or hashtags, a full row that starts with # is data. */
export function isComment(row: Row, width: number, first: Column): boolean {
  const cell = spell(row[0]);
  if (!/^(#|\/\/|%)/.test(cell) || first.mostly((other) => other.startsWith(cell[0]))) return false;
  if (row.length !== width) return COMMENT.test(cell) || row.length === 1;
  if (!COMMENT.test(cell) || !/\p{L}/u.test(cell)) return false;
  return first.isNumeric || (width > 1 && !first.isProse && (isAlone(row) || (first.repeats && cell[0] === '#')));
}

/** Whether the row under the header has only units: short words or dashes above numbers, and no word above other cells. */
export function isUnits(row: Row, below: readonly Row[]): boolean {
  const cells = row.map(spell);
  if (cells.some(isAmount)) return false;
  const isDashes = cells.every((cell) => /^-*$/.test(cell));
  const isUnit = (cell: string, at: number) => {
    const column = new Column(below, at);
    return column.isNumeric && !column.values.has(cell) && (UNIT.test(cell) || (cell !== '' && isDashes));
  };
  return (
    cells.some(isUnit) &&
    cells.every((cell, at) => /^-*$|^[([].*[)\]]$|^[ymd]{2,4}([-./][ymd]{2,4}){2}$/i.test(cell) || isUnit(cell, at))
  );
}

/** Whether a row at the end of a table starts the text under it, rather than being data that lacks cells. */
export function isFootnote(row: Row, width: number, first: Column, standsApart: boolean): boolean {
  const cell = spell(row.find(isFilled));
  if (!/\p{L}/u.test(cell) || first.values.has(cell)) return false;
  const isWords = isSentence(cell) || FOOTNOTE.test(cell);
  if (first.isProse || (width === 1 && !first.isNumeric)) {
    return standsApart && isAlone(row) && (row.length < width ? isWords : FOOTNOTE.test(cell));
  }
  if (FOOTNOTE.test(cell)) return row.length !== width || isAlone(row) || /[:：]/.test(cell);
  if (row.length > width) return standsApart && row.slice(1).every((other) => String(other).startsWith(' '));
  if (!isAlone(row)) return false;
  if (row.length < width) return standsApart || isSentence(cell);
  // A row may have nothing but its name, so a few words are a footnote only where no name could stand.
  if (standsApart) return /\p{L}{3}/u.test(cell) && (isSentence(cell) || /\s/.test(cell));
  return isSentence(cell) && (first.isNumeric || first.repeats || cell.length > 30);
}

/** Whether the cell is the column's sum or mean, as nearly as a rounded or stale figure would be. */
function sumsUp(cell: string, { cells }: Column, isMean: boolean, isWhole: boolean): boolean {
  return (['.', ','] as const).some((decimal) => {
    const numbers = cells.map((other) => amount(other, decimal)).filter(Number.isFinite);
    const sum = numbers.reduce((total, number) => total + number, 0);
    const [given, expected] = [amount(cell, decimal), isMean ? sum / numbers.length : sum];
    if (!isWhole && !isMean) return given / expected >= 0.99 && sum !== 0;
    return numbers.length > 0 && Math.abs(given - expected) <= (isWhole ? 0.01 : 0.2) * Math.abs(expected);
  });
}

export const namesSum = (cell: string): boolean => SUM.test(cell);

export const namesSubtotal = (cell: string): boolean => cell.length < 60 && (SUM.test(cell) || SUBTOTAL.test(cell));

/** Whether most of the row's figures are the group's sums or means, and at least one is a sum other than 0. */
export function sumsGroup(row: Row, group: readonly Row[]): boolean {
  const figures = row.flatMap((cell, at) =>
    isAmount(spell(cell)) ? [[spell(cell), new Column(group, at)] as const] : [],
  );
  const isSum = figures.map(([cell, column]) => /[1-9]/.test(cell) && sumsUp(cell, column, false, true));
  const matching = figures.filter(([cell, column], at) => isSum[at] || sumsUp(cell, column, true, true));
  return isSum.includes(true) && 2 * matching.length > figures.length;
}

/** Whether a row sums up the `others`, which are all of them if `isWhole`. A class may be called Total too. */
export function isTotal(row: Row, others: () => readonly Row[], isWhole: boolean): boolean {
  const cells = row.map(spell);
  const at = cells.findIndex((cell) => SUM.test(cell) || MEAN.test(cell) || SUM_OF.test(cell));
  const words = cells.filter((cell) => /\p{L}/u.test(cell) && !isAmount(cell));
  if (at < 0 ? !isWhole || words.length > 0 || !cells.includes('') : words.some((word) => word !== cells[at]))
    return false;
  const rows = others();
  const columns = cells.map((_, position) => new Column(rows, position));
  const figures = [...cells.keys()].filter((position) => isAmount(cells[position]) && columns[position].isNumeric);
  const count = (isMean: boolean) =>
    figures.filter(
      (position) => columns[position].cells.length > 1 && sumsUp(cells[position], columns[position], isMean, isWhole),
    ).length;
  const lacksText = columns.some(
    (column, position) => cells[position] === '' && column.cells.length === rows.length && !column.isNumeric,
  );
  if (at < 0) return rows.length > 3 && lacksText && figures.length > 1 && count(false) === figures.length;
  if (columns[at].values.has(cells[at])) return false;
  // Under columns of words there are counts, or nothing.
  const isUnlike = (cell: string, position: number) => position === at || !columns[position].admits(cell);
  if (figures.length === 0) return cells.length > 2 && SUM.test(cells[at]) && cells.every(isUnlike);
  if (columns[at].isNumeric || (lacksText && (SUM.test(cells[at]) || MEAN.test(cells[at])))) return true;
  // A totals row often has the mean of a column that it makes no sense to add.
  const sums = MEAN.test(cells[at]) ? 0 : count(false);
  return (sums > 0 || MEAN.test(cells[at])) && 2 * (sums + count(true)) >= figures.length;
}
