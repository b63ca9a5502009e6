// Every kind of input as pieces of about a megabyte, and those as text.
import { typeName, wrongType } from '../error.js';
import type { Report } from './report.js';
import type { TableInput } from './types.js';

export type Piece = string | Uint8Array;

const PIECE_SIZE = 1 << 20;
const ENCODINGS = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'gb18030', 'windows-1252'];

const isBlob = (input: unknown): input is Blob => ['Blob', 'File'].includes(typeName(input));

function asPiece(input: unknown): Piece | undefined {
  if (typeof input === 'string') return input;
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  return typeName(input) === 'ArrayBuffer' ? new Uint8Array(input as ArrayBuffer) : undefined;
}

/** In bytes or characters. A stream has no size, and can be read only once. */
export function sizeOf(input: TableInput): number | undefined {
  return isBlob(input) ? input.size : asPiece(input)?.length;
}

export function join(pieces: Piece[]): Piece {
  if (pieces.length === 1) return pieces[0];
  if (typeof pieces[0] === 'string') return pieces.join('');
  const bytes = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece as Uint8Array, at);
    at += piece.length;
  }
  return bytes;
}

// Safari cannot iterate over a ReadableStream.
async function* drain(stream: ReadableStream<unknown>): AsyncGenerator<unknown> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}

async function* gather(stream: AsyncIterable<unknown>): AsyncGenerator<Piece> {
  let held: Piece[] = [];
  let size = 0;
  for await (const part of stream) {
    const piece = asPiece(part);
    if (piece === undefined) throw wrongType('Each part of the stream', 'text or bytes', part);
    held.push(piece);
    size += piece.length;
    if (size < PIECE_SIZE) continue;
    yield* piecesOf(join(held));
    held = [];
    size = 0;
  }
  if (size > 0) yield join(held);
}

export async function* piecesOf(input: TableInput): AsyncGenerator<Piece> {
  const whole = asPiece(input);
  if (whole !== undefined) {
    for (let at = 0; at < whole.length; at += PIECE_SIZE) {
      yield typeof whole === 'string' ? whole.slice(at, at + PIECE_SIZE) : whole.subarray(at, at + PIECE_SIZE);
    }
  } else if (isBlob(input)) {
    for (let at = 0; at < input.size; at += PIECE_SIZE) {
      yield new Uint8Array(await input.slice(at, at + PIECE_SIZE).arrayBuffer());
    }
  } else if (typeName(input) === 'ReadableStream') {
    yield* gather(drain(input as ReadableStream));
  } else if (Symbol.asyncIterator in Object(input)) {
    yield* gather(input as AsyncIterable<unknown>);
  } else {
    throw wrongType('The input', 'text, bytes, a File, a Blob or a stream', input);
  }
}

async function detectEncoding(bytes: Uint8Array, report: Report): Promise<string> {
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: ENCODINGS,
    maxBytes: bytes.length,
    noMatchEncoding: 'utf-8',
    compatNames: false,
  });
  if (encoding === null) {
    throw report.error('unknown-format', [
      'This file is neither text nor xlsx. Save it as CSV or xlsx, without a password.',
      '该文件既不是文本也不是 xlsx。请另存为不带密码的 CSV 或 xlsx。',
    ]);
  }
  // The detector's names are Python's, and the decoder's are the web's.
  if (encoding === 'ascii') return 'utf-8';
  if (encoding === 'utf-16') return bytes[0] === 0xfe ? 'utf-16be' : 'utf-16le';
  return encoding.replace(/-sig$/, '').replace(/-(?=[bl]e$)/, '');
}

/** A function that turns each piece into text, and ends the text when given none. */
export async function decoderFor(
  first: Piece,
  given: string | undefined,
  report: Report,
): Promise<(piece?: Piece) => string> {
  if (typeof first === 'string') return (piece = '') => piece as string;
  // Node 20's own decoder gets Windows-1252 wrong. In a browser this is the browser's.
  const { TextDecoder, normalizeEncoding } = await import('@exodus/bytes/encoding-browser.js');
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
  return (piece) => {
    try {
      return decoder.decode(piece as Uint8Array | undefined, { stream: piece !== undefined });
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
