// One sheet of an xlsx file.
import { BayesError } from '../error.js';
import { type Records, isFilled } from './chunk.js';
import { refuseArchive } from './foreign.js';
import { type Block, fillMerged } from './merged.js';
import type { Report } from './report.js';
import type { ReadOptions } from './types.js';

const MOST_BYTES = 200_000_000;
const MOST_CELLS = 20_000_000;

const WORKBOOK = 'xl/workbook.xml';
const HOUR_MS = 3_600_000;

interface Sheet {
  name: string;
  rows: unknown[][];
  isHidden: boolean;
  merged: Block[];
  /** Its day 0, from which a time without a date counts. */
  epoch: number;
}

const columnNumber = (letters: string) => [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
const tagsOf = (xml: string, name: string) =>
  xml.match(new RegExp(`<(?:\\w+:)?${name}\\s(?:[^<>"']|"[^"]*"|'[^']*')*>`, 'g')) ?? [];
const attribute = (tag: string, name: string) =>
  new RegExp(`[\\s:]${name}\\s*=\\s*(["'])(.*?)\\1`).exec(tag)?.[2] ?? '';

/** The size of the rectangle from A1 to the farthest cell that holds something, which the library fills in. */
function area(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters = '', digits] of xml.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)["'][^<>]*(?<!\/)>/g)) {
    rows = Math.max(rows, Number(digits));
    columns = Math.max(columns, columnNumber(letters));
  }
  return rows * columns;
}

function mergedBlocks(xml: string): Block[] {
  return tagsOf(xml, 'mergeCell').flatMap((tag) => {
    const corners = /^([A-Z]+)([1-9]\d*):([A-Z]+)(\d+)$/.exec(attribute(tag, 'ref'));
    if (!corners) return [];
    const [left, right] = [corners[1], corners[3]].map((letters) => columnNumber(letters) - 1);
    return [{ top: Number(corners[2]) - 1, left, bottom: Number(corners[4]) - 1, right }];
  });
}

/** The workbook's XML by path, once its size is known to be within the limits. No part unpacks to more than it declares. */
async function unpack(bytes: Uint8Array, report: Report): Promise<Map<string, string>> {
  const { strFromU8, unzipSync } = await import('fflate');
  const names: string[] = [];
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize, size: packedSize }) {
      names.push(name);
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += Math.max(originalSize, packedSize);
      report.checkLimit(size, MOST_BYTES, ['bytes in the unpacked xlsx file', 'xlsx 文件解压后的字节']);
      return true;
    },
  });
  refuseArchive(names, report);
  const texts = new Map(Object.entries(parts).map(([path, part]) => [path, strFromU8(part)]));
  const cells = [...texts.values()].reduce((sum, xml) => sum + area(xml), 0);
  report.checkLimit(cells, MOST_CELLS, ['cells in the xlsx file, counting empty ones', 'xlsx 文件的单元格（含空白）']);
  return texts;
}

/** The library gives the cells. Which sheets are hidden and which cells are merged is read here. */
async function parseSheets(parts: Map<string, string>): Promise<Sheet[]> {
  const [{ strToU8, zipSync }, { default: readWorkbook }] = await Promise.all([
    import('fflate'),
    import('read-excel-file/universal'),
  ]);
  // The library knows only one of XML's two ways to write true.
  const workbook = (parts.get(WORKBOOK) ?? '').replace(/date1904\s*=\s*["'](true|1)["']/, 'date1904="1"');
  const epoch = workbook.includes('date1904="1"') ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const files = [...parts.set(WORKBOOK, workbook)].map(([path, xml]) => [path, strToU8(xml)] as const);
  // Without compression the library needs no worker of its own, which a content security policy would forbid.
  const read = await readWorkbook(zipSync(Object.fromEntries(files), { level: 0 }).buffer);
  const links = tagsOf(parts.get('xl/_rels/workbook.xml.rels') ?? '', 'Relationship');
  const paths = new Map(
    links.map((link) => [
      attribute(link, 'Id'),
      attribute(link, 'Target').replace(/^\/|^/, (root) => (root ? '' : 'xl/')),
    ]),
  );
  const tags = tagsOf(workbook, 'sheet').filter((tag) => attribute(tag, 'name'));
  return read.map(({ sheet, data }, index) => ({
    name: sheet,
    // A sheet that is only a chart has none.
    rows: (data as unknown[][] | undefined) ?? [],
    isHidden: /hidden/i.test(attribute(tags[index], 'state')),
    merged: mergedBlocks(parts.get(paths.get(attribute(tags[index], 'id')) ?? '') ?? ''),
    epoch,
  }));
}

async function readSheets(bytes: Uint8Array, report: Report): Promise<Sheet[]> {
  try {
    return await parseSheets(await unpack(bytes, report));
  } catch (error) {
    if (error instanceof BayesError) throw error;
    const { message } = error as Error;
    throw report.error('invalid-xlsx', [
      `This is not a readable xlsx file (${message}). Save it again as xlsx or CSV.`,
      `无法读取该 xlsx 文件（${message}）。请重新另存为 xlsx 或 CSV。`,
    ]);
  }
}

/** A date as text, so that it is never taken for a number. */
function spellDate(date: Date, epoch: number): string | undefined {
  // The library rounds down, so a whole second may come a millisecond short.
  const time = date.getTime() + Number(date.getUTCMilliseconds() === 999);
  const text = new Date(time).toJSON()?.replace(/(\.000)?Z$/, '');
  const hours = Math.floor((time - epoch) / HOUR_MS);
  return hours >= 0 && hours < 24 ? text?.slice('1899-12-30T'.length) : text?.replace(/T00:00:00$/, '');
}

function cellsOf({ rows, merged, epoch }: Sheet, report: Report): unknown[][] {
  const cells = rows.map((row) =>
    row.map((cell) =>
      cell instanceof Date ? spellDate(cell, epoch) : typeof cell === 'string' ? cell.normalize() : cell,
    ),
  );
  const width = cells.at(0)?.length ?? 0;
  const size = merged.reduce(
    (sum, { top, left, bottom, right }) =>
      sum + Math.min(Math.abs(bottom - top) + 1, cells.length) * Math.min(Math.abs(right - left) + 1, width),
    0,
  );
  report.checkLimit(size, MOST_CELLS, ['merged cells', '合并的单元格']);
  fillMerged(cells, merged);
  return cells;
}

export async function readXlsx(
  bytes: Uint8Array,
  { sheet, skipLines = 0 }: ReadOptions,
  report: Report,
): Promise<Records> {
  const all = await readSheets(bytes, report);
  const sheets = all.map((each) => each.name);
  const holdsTable = ({ rows }: Sheet) => rows.filter((row) => row.filter(isFilled).length > 1).length > 1;
  const filled = all.filter(({ rows }) => rows.length > 0);
  const visible = filled.filter(({ isHidden }) => !isHidden);
  const chosen =
    sheet === undefined
      ? (visible.find(holdsTable) ?? visible.at(0) ?? filled.at(0) ?? all.at(0))
      : all.at(typeof sheet === 'number' ? sheet - 1 : sheets.includes(sheet) ? sheets.indexOf(sheet) : all.length);
  const list = sheets.map((name) => `"${name}"`).join(', ');
  if (!chosen) {
    const words = [
      `There is no sheet "${sheet}". The sheets are ${list}.`,
      `没有工作表“${sheet}”。现有工作表：${list}。`,
    ] as const;
    throw report.error('unknown-sheet', words, { option: 'sheet', sheets });
  }
  report.sheets = sheets;
  Object.assign(report.detected, { format: 'xlsx', sheet: chosen.name });
  if (sheet === undefined && filled.length > 1) {
    report.note(
      'chose-sheet',
      [
        `Only the sheet "${chosen.name}" was read. The option sheet chooses among ${list}.`,
        `只读取了工作表“${chosen.name}”。可用 sheet 选项在 ${list} 中选择。`,
      ],
      { sheet: chosen.name },
    );
  }
  const rows = cellsOf(chosen, report).slice(skipLines);
  return { rows, lines: rows.map((_, index) => skipLines + index + 1) };
}
