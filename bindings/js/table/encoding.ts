// Bytes as text: one call of a detector, and one decoder.
import { unknownFormat } from './foreign.js';
import type { Piece } from './input.js';
import { type Report, excerpt } from './report.js';

/** The older encodings by the detector's names: the web's name, and a weight for how often tables come in it. */
const OLDER: Record<string, [label: string, weight: number] | undefined> = {
  gb18030: ['gb18030', 2],
  cp1252: ['windows-1252', 2],
  big5hkscs: ['big5', 1],
  cp932: ['shift_jis', 1],
  cp949: ['euc-kr', 0.7],
  cp1250: ['windows-1250', 1],
  cp1251: ['windows-1251', 0.4],
};
const UNICODE = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be'];
/** By what factor the best guess must beat the next. One of the rarer encodings needs more, and a least score. */
const [LEAD, RARE_LEAD, RARE_SCORE] = [1.2, 2, 0.03];
/** The detector is slow, and so much of a file in ASCII tells text from a binary format. */
const TELLING_ASCII = 8192;
const NOT_ASCII = /[^\0-\x7F]/;
const CELL_END = /[,;\t\r\n]/;

/** Each cell that is not ASCII, once: digits, English names and repeats would drown what the detector judges by. */
function tellingCells(bytes: Uint8Array, text: string): Uint8Array {
  if (text.includes('\0')) return bytes;
  if (!NOT_ASCII.test(text)) return bytes.subarray(0, TELLING_ASCII);
  const cells = new Set(text.split(CELL_END).filter((cell) => NOT_ASCII.test(cell)));
  const joined = [...cells].join(' ') + (CELL_END.test(text.slice(-1)) ? ' ' : '');
  return new Uint8Array(joined.length).map((_, at) => joined.charCodeAt(at));
}

async function detectEncoding(bytes: Uint8Array, report: Report): Promise<string> {
  const [{ chardet }, { latin1toString }] = await Promise.all([
    import('jschardet'),
    import('@exodus/bytes/single-byte.js'),
  ]);
  const text = latin1toString(bytes);
  const guesses = chardet.detectAll(tellingCells(bytes, text), {
    includeEncodings: [...UNICODE, ...Object.keys(OLDER)],
    maxBytes: bytes.length,
    noMatchEncoding: 'utf-8',
    compatNames: false,
    ignoreThreshold: true,
  });
  const { encoding } = guesses[0];
  if (encoding === null) throw unknownFormat(undefined, report);
  if (encoding === 'utf-16') return bytes[0] === 0xfe ? 'utf-16be' : 'utf-16le';
  if (UNICODE.includes(encoding)) return encoding.startsWith('utf-16') ? encoding.replace(/-(?=[bl])/, '') : 'utf-8';
  // Control characters, such as a terminal's colours, make the detector doubt ASCII, which no older encoding explains.
  if (!NOT_ASCII.test(text)) return 'utf-8';
  const ranked = guesses
    .flatMap((guess) => {
      const older = OLDER[guess.encoding ?? ''];
      return older ? [{ label: older[0], weight: older[1], score: older[1] * guess.confidence }] : [];
    })
    .sort((a, b) => b.score - a.score);
  const [best] = ranked;
  // Central European shares most of its letters with Western, so a close second there raises no doubt.
  const isRival = ({ label }: typeof best) => best.label !== 'windows-1252' || label !== 'windows-1250';
  const rival = ranked.slice(1).find(isRival)?.score ?? 0;
  if (best.score > (best.weight > 1 ? LEAD * rival : Math.max(RARE_LEAD * rival, RARE_SCORE))) return best.label;
  const candidates = ranked.map(({ label }) => label);
  const list = candidates.map((label) => `"${label}"`).join(', ');
  throw report.error(
    'ambiguous-encoding',
    [
      `This file is not UTF-8, and has too little text to tell its encoding. Save it as UTF-8, or name it with the option encoding: ${list}.`,
      `该文件不是 UTF-8，且文字太少，无法判断编码。请另存为 UTF-8，或用 encoding 选项指明编码：${list}。`,
    ],
    { option: 'encoding', candidates },
  );
}

function noteEncoding(encoding: string, text: string, report: Report): void {
  const at = text.search(NOT_ASCII);
  const [before, after] = [text.slice(Math.max(at - 30, 0), at), text.slice(at, at + 100)];
  const cell = excerpt((before.split(CELL_END).at(-1) + after.split(CELL_END)[0]).trim());
  report.note(
    'guessed-encoding',
    [
      `This file is not UTF-8. It was read as ${encoding}, in which one cell is "${cell}". If that is garbled, name another with the option encoding.`,
      `该文件不是 UTF-8，已按 ${encoding} 读取，其中一个单元格为“${cell}”。若是乱码，请用 encoding 选项另行指明。`,
    ],
    { encoding, cell },
  );
}

/** A function that turns each piece into text, and ends the text when given none. */
export async function decoderFor(
  first: Piece,
  given: string | undefined,
  report: Report,
): Promise<(piece?: Piece) => string> {
  if (typeof first === 'string') return (piece = '') => piece as string;
  // Node 20's own decoder gets Windows-1252 wrong. In a browser this is the browser's. package.json picks, because
  // Turbopack loses the Chinese and Japanese encodings through the library's own switch.
  const { TextDecoder, normalizeEncoding } = await import('#decoder');
  const encoding = normalizeEncoding(given ?? (await detectEncoding(first, report)));
  if (encoding === null || encoding === 'replacement') {
    const words = [
      `encoding "${given}" is unknown. Try "utf-8" or "gbk".`,
      `未知的编码“${given}”。可试试 "utf-8" 或 "gbk"。`,
    ] as const;
    throw report.error('invalid-option', words, { option: 'encoding' });
  }
  report.detected.encoding = encoding;
  const decoder = new TextDecoder(encoding, { fatal: true });
  let owesNote = given === undefined && !encoding.startsWith('utf');
  return (piece) => {
    try {
      const text = decoder.decode(piece as Uint8Array | undefined, { stream: piece !== undefined });
      if (owesNote) noteEncoding(encoding, text, report);
      owesNote = false;
      return text;
    } catch {
      throw report.error(
        'wrong-encoding',
        [
          `Part of this file is not ${encoding} text. Name its encoding with the option encoding, such as "gbk" or "windows-1252".`,
          `文件中有一部分不是 ${encoding} 文本。请用 encoding 选项指明编码，如 "gbk" 或 "windows-1252"。`,
        ],
        { option: 'encoding', encoding },
      );
    }
  };
}
