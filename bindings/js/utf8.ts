const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

// A call to TextEncoder or TextDecoder costs as much as copying this many ASCII characters by hand.
const SHORT = 24;

/** Writes `text` where there is room for three bytes a character, and gives the position after it. */
export function writeUtf8(text: string, bytes: Uint8Array, start: number): number {
  const length = text.length;
  if (length <= SHORT) {
    let i = 0;
    for (let code: number; i < length && (code = text.charCodeAt(i)) < 0x80; i++) bytes[start + i] = code;
    if (i === length) return start + length;
  }
  return start + encoder.encodeInto(text, bytes.subarray(start, start + 3 * length)).written;
}

export function readUtf8(bytes: Uint8Array, start: number, end: number): string {
  if (end - start <= SHORT / 2) {
    let text = '';
    for (let at = start; at < end && bytes[at] < 0x80; at++) text += String.fromCharCode(bytes[at]);
    if (text.length === end - start) return text;
  }
  return decoder.decode(bytes.subarray(start, end));
}
