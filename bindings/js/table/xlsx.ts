// One sheet of an xlsx file.
import { BayesError } from '../error.js';
import { type Records, isFilled } from './chunk.js';
import type { Report } from './report.js';
import type { ReadOptions } from './types.js';

const MOST_BYTES = 200_000_000;
const MOST_CELLS = 20_000_000;

/** The size of the rectangle from A1 to the farthest cell that holds something, which the library fills in. */
function area(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters = '', digits] of xml.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)["'][^<>]*(?<!\/)>/g)) {
    rows = Math.max(rows, Number(digits));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * columns;
}

/**
 * The workbook without compression, once its size is known to be within the limits. No part unpacks to more than it
 * declares, and the library needs no worker of its own, which a content security policy would forbid.
 */
async function unpacked(bytes: Uint8Array, report: Report): Promise<Uint8Array> {
  const { strFromU8, unzipSync, zipSync } = await import('fflate');
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize, size: packedSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += Math.max(originalSize, packedSize);
      report.checkLimit(size, MOST_BYTES, ['bytes in the unpacked xlsx file', 'xlsx 文件解压后的字节']);
      return true;
    },
  });
  const cells = Object.values(parts).reduce((sum, part) => sum + area(strFromU8(part)), 0);
  report.checkLimit(cells, MOST_CELLS, ['cells in the xlsx file, counting empty ones', 'xlsx 文件的单元格（含空白）']);
  return zipSync(parts, { level: 0 });
}

async function readSheets(bytes: Uint8Array, report: Report): Promise<{ sheet: string; data: unknown[][] }[]> {
  const { default: readWorkbook } = await import('read-excel-file/universal');
  try {
    return await readWorkbook((await unpacked(bytes, report)).buffer as ArrayBuffer);
  } catch (error) {
    if (error instanceof BayesError) throw error;
    const { message } = error as Error;
    throw report.error('invalid-xlsx', [
      `This is not a readable xlsx file (${message}). Save it again as xlsx or CSV.`,
      `无法读取该 xlsx 文件（${message}）。请重新另存为 xlsx 或 CSV。`,
    ]);
  }
}

// A date becomes text, so that it is never taken for a number.
function asCell(cell: unknown): unknown {
  if (cell instanceof Date) return cell.toJSON()?.replace(/T00:00:00.000Z|.000Z/, '');
  return typeof cell === 'string' ? cell.normalize() : cell;
}

export async function readXlsx(
  bytes: Uint8Array,
  { sheet, skipLines = 0 }: ReadOptions,
  report: Report,
): Promise<Records> {
  const all = await readSheets(bytes, report);
  const sheets = all.map((each) => each.sheet);
  const holdsTable = ({ data }: (typeof all)[0]) => data.filter((row) => row.filter(isFilled).length > 1).length > 1;
  const chosen =
    sheet === undefined
      ? (all.find(holdsTable) ?? all.find(({ data }) => data.length > 0) ?? all.at(0))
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
  Object.assign(report.detected, { format: 'xlsx', sheet: chosen.sheet });
  if (sheet === undefined && all.filter(({ data }) => data.length > 0).length > 1) {
    report.note(
      'chose-sheet',
      [
        `Only the sheet "${chosen.sheet}" was read. The option sheet chooses among ${list}.`,
        `只读取了工作表“${chosen.sheet}”。可用 sheet 选项在 ${list} 中选择。`,
      ],
      { sheet: chosen.sheet },
    );
  }
  const rows = chosen.data.slice(skipLines).map((row) => row.map(asCell));
  return { rows, lines: rows.map((_, index) => skipLines + index + 1) };
}
