// A WebAssembly module as tools/package.mjs puts it in a bundle.

/** Its bytes in base64, and how many there are once inflated. Edge hosts may not compile bytes, and import it instead. */
export type Code = { deflated: string; size: number } | WebAssembly.Module;

async function inflate(deflated: string, size: number): Promise<Uint8Array<ArrayBuffer>> {
  const characters = atob(deflated);
  const packed = new Uint8Array(characters.length);
  for (let i = 0; i < packed.length; i++) packed[i] = characters.charCodeAt(i);
  // A Response would gather the stream in one call, but the first one costs Node more than all the rest of loading.
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const bytes = new Uint8Array(size);
  for (let at = 0, part; (part = (await reader.read()).value); at += part.length) bytes.set(part, at);
  return bytes;
}

export async function compile(code: Code): Promise<WebAssembly.Module> {
  return 'deflated' in code ? WebAssembly.compile(await inflate(code.deflated, code.size)) : code;
}
