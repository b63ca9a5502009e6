const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

// A call to TextEncoder or TextDecoder costs as much as copying this many characters by hand.
export const SHORT = 24;

/** Writes `text` where there is room for three bytes a character, and gives the position after it. */
export function writeUtf8(text: string, bytes: Uint8Array, start: number): number {
  const length = text.length;
  if (length <= SHORT) {
    let i = 0;
    let at = start;
    for (; i < length; i++) {
      const code = text.charCodeAt(i);
      if (code < 0x80) {
        bytes[at++] = code;
      } else if (code >= 0x800 && code < 0xd800) {
        // Chinese, among others.
        bytes[at++] = 0xe0 | (code >> 12);
        bytes[at++] = 0x80 | ((code >> 6) & 0x3f);
        bytes[at++] = 0x80 | (code & 0x3f);
      } else break;
    }
    if (i === length) return at;
  }
  return start + encoder.encodeInto(text, bytes.subarray(start, start + 3 * length)).written;
}

export function readUtf8(bytes: Uint8Array, start: number, end: number): string {
  if (end - start <= SHORT / 2) {
    let text = '';
    let at = start;
    while (at < end) {
      const lead = bytes[at];
      if (lead < 0x80) {
        text += String.fromCharCode(bytes[at++]);
      } else if (lead > 0xe0 && lead < 0xed && at + 2 < end) {
        text += String.fromCharCode(((lead & 0xf) << 12) | ((bytes[at + 1] & 0x3f) << 6) | (bytes[at + 2] & 0x3f));
        at += 3;
      } else break;
    }
    if (at === end) return text;
  }
  return decoder.decode(bytes.subarray(start, end));
}
