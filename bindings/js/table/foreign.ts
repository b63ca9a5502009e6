// Formats that are not read, known by how they start so that the refusal can name them.
import type { Piece } from './input.js';
import type { Report } from './report.js';

const SIGNATURES: Record<string, string[]> = {
  'Excel 97-2003 (.xls) or password-protected Office': ['\xD0\xCF\x11\xE0'],
  PDF: ['%PDF-'],
  RTF: ['{\\rtf'],
  gzip: ['\x1F\x8B'],
  bzip2: ['BZh91AY'],
  xz: ['\xFD7zXZ'],
  '7z': ['7z\xBC\xAF'],
  RAR: ['Rar!\x1A'],
  Parquet: ['PAR1\x15'],
  'Arrow (Feather)': ['ARROW1\0'],
  SQLite: ['SQLite format 3\0'],
  HDF5: ['\x89HDF'],
  NumPy: ['\x93NUMPY'],
  'Python pickle': ['\x80\x04\x95', '\x80\x05\x95'],
  MATLAB: ['MATLAB 5.0 MAT', 'MATLAB 7.3 MAT'],
  SPSS: ['$FL2@', '$FL3@'],
  Stata: ['<stata_dta>'],
  PNG: ['\x89PNG'],
  JPEG: ['\xFF\xD8\xFF'],
};

const TEXTS: Record<string, RegExp> = {
  HTML: /^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|meta|style|table|div)(\s[^>]*|>\s*(<|$))/i,
  XML: /^\s*<\?xml\s/,
  SQL: /^(\s*--.*\n)*\s*(create table|drop table|insert into) [^\n,]*(\(|;|values)/i,
  LIBSVM: /^[-+]?[\d.]+( \d+:[-+.\de]+)*( \d+:-?\d*\.[-.\de]+)( \d+:[-+.\de]+)+ *\n/,
};

/** The part that marks each kind of zip archive. */
const ARCHIVES: Record<string, string> = {
  'content.xml': 'OpenDocument (.ods)',
  'word/document.xml': 'Word (.docx)',
  'xl/workbook.bin': 'Excel binary (.xlsb)',
  'Index/Document.iwa': 'Numbers',
};

export function unknownFormat(format: string | undefined, report: Report): Error {
  const [english, chinese] = format
    ? [`This is ${format} data, which is not read.`, `这是 ${format} 格式，无法读取。`]
    : ['This file is neither text nor xlsx.', '该文件既不是文本也不是 xlsx。'];
  return report.error(
    'unknown-format',
    [
      `${english} Save the table as CSV or xlsx, without a password, or copy its cells and paste them.`,
      `${chinese}请把表格另存为不带密码的 CSV 或 xlsx，或复制其单元格后粘贴。`,
    ],
    format ? { format } : {},
  );
}

export function refuseBySignature(first: Piece, report: Report): void {
  const start = typeof first === 'string' ? first : String.fromCharCode(...first.subarray(0, 20));
  const format = Object.keys(SIGNATURES).find((name) => SIGNATURES[name].some((mark) => start.startsWith(mark)));
  if (format) throw unknownFormat(format, report);
}

export function refuseByText(head: string, report: Report): void {
  const start = head.slice(0, 2000);
  const format = Object.keys(TEXTS).find((name) => TEXTS[name].test(start));
  if (format) throw unknownFormat(format, report);
}

export function refuseArchive(parts: string[], report: Report): void {
  if (parts.includes('xl/workbook.xml')) return;
  const mark = Object.keys(ARCHIVES).find((part) => parts.includes(part));
  throw unknownFormat(mark ? ARCHIVES[mark] : 'zip', report);
}
