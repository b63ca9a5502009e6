// Tables in the forms that people save them in.
import { strToU8, zipSync } from 'fflate';
import { readFileSync } from 'node:fs';

const cases = JSON.parse(readFileSync(new URL('../fixtures/textbook.json', import.meta.url), 'utf8'));
export const melons = cases.find(({ name }) => name === 'zhou-watermelon-3-laplace').problem;
/** The watermelon table as rows of strings, header first. */
export const melonCells = [Object.keys(melons.table[0]), ...melons.table.map((row) => Object.values(row).map(String))];

export const delimited = (rows, delimiter = ',', end = '\n') => rows.map((row) => row.join(delimiter) + end).join('');
export const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
export const mapCells = (rows, change) => rows.map((row, i) => row.map((cell, j) => change(cell, i, j)));

function sheetXml(rows) {
  const cellXml = (cell, place) => {
    if (cell instanceof Date) return `<c r="${place}" s="1"><v>${cell / 86_400_000 + 25_569}</v></c>`;
    if (typeof cell === 'number') return `<c r="${place}"><v>${cell}</v></c>`;
    return cell ? `<c r="${place}" t="inlineStr"><is><t>${cell}</t></is></c>` : '';
  };
  return rows
    .map((row, i) => {
      const cells = row.map((cell, j) => cellXml(cell, `${String.fromCharCode(65 + j)}${i + 1}`));
      return `<row r="${i + 1}">${cells.join('')}</row>`;
    })
    .join('');
}

/** An xlsx file. Each sheet is an array of rows, or the XML of its rows. */
export function workbook(sheets) {
  const names = Object.keys(sheets);
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const list = (item) => names.map(item).join('');
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${type}"><sheets>${list((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="s${i}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="styles" Type="${type}/styles" Target="styles.xml"/>${list((_, i) => `<Relationship Id="s${i}" Type="${type}/worksheet" Target="worksheets/${i}.xml"/>`)}</Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
  };
  Object.values(sheets).forEach((rows, i) => {
    const xml = typeof rows === 'string' ? rows : sheetXml(rows);
    parts[`xl/worksheets/${i}.xml`] = `<worksheet><sheetData>${xml}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
