// A share link holds its state in the fragment, which browsers never send to a server. docs/site.md has the format.
import { strings } from './language';

const MAX_UNPACKED_BYTES = 2_000_000;

const t = strings({
  tooLarge: [
    'This is too large for a link, which holds at most 2 MB. Share it as a file.',
    '内容太大，链接最多容纳 2 MB。请改用文件分享。',
  ],
  damaged: ['This link is damaged or was cut short. Ask for it again.', '链接已损坏或不完整，请重新获取。'],
});

/** In URL-safe base64. */
export function encodeBytes(bytes: ArrayBuffer): string {
  const characters = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join('');
  return btoa(characters).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export const decodeBytes = (encoded: string) =>
  Uint8Array.from(atob(encoded.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));

/** JSON, deflated, in URL-safe base64. */
export async function pack(value: unknown): Promise<string> {
  const json = new Blob([JSON.stringify(value)]);
  if (json.size > MAX_UNPACKED_BYTES) throw new Error(t.tooLarge);
  return encodeBytes(await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer());
}

export async function unpack(packed: string): Promise<unknown> {
  let size = 0;
  // Stops as soon as the limit is passed, since a short link can inflate a thousandfold.
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_UNPACKED_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const inflated = new Blob([decodeBytes(packed)]).stream().pipeThrough(new DecompressionStream('deflate'));
    return await new Response(inflated.pipeThrough(limit)).json();
  } catch (cause) {
    throw new Error(size > MAX_UNPACKED_BYTES ? t.tooLarge : t.damaged, { cause });
  }
}
