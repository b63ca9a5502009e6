// Every kind of input as pieces of about a megabyte.
import { BayesError, typeName, wrongType } from '../error.js';
import type { TableInput } from './types.js';

export type Piece = string | Uint8Array;

const PIECE_SIZE = 1 << 20;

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
    if (piece === undefined) throw wrongType('stream', ['made of text or bytes', '文本或字节组成的流'], part);
    if (held.length > 0 && typeof piece !== typeof held[0])
      throw wrongType('stream', ['all text or all bytes', '纯文本或纯字节的流'], part);
    held.push(piece);
    size += piece.length;
    if (size < PIECE_SIZE) continue;
    yield* cut(join(held));
    held = [];
    size = 0;
  }
  if (size > 0) yield join(held);
}

async function* cut(input: TableInput): AsyncGenerator<Piece> {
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
    throw wrongType('input', ['text, bytes, a File, a Blob or a stream', '文本、字节、File、Blob 或流'], input);
  }
}

export async function* piecesOf(input: TableInput): AsyncGenerator<Piece> {
  try {
    yield* cut(input);
  } catch (cause) {
    if (cause instanceof BayesError) throw cause;
    const words = [`The input could not be read (${String(cause)}).`, `无法读取输入（${String(cause)}）。`] as const;
    throw Object.assign(new BayesError('read-failed', words), { cause });
  }
}
