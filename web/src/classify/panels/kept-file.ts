// A chosen file as part of the saved state.
import { decodeBytes, encodeBytes } from '../../shared/link';
import type { KeptFile } from '../state';

/** In base64 this leaves a third of a link for the rest of the work. */
const MOST_BYTES = 1_000_000;

const files = new WeakMap<KeptFile, File>();

export async function keep(file: File): Promise<KeptFile> {
  const kept = { name: file.name, base64: file.size <= MOST_BYTES ? encodeBytes(await file.arrayBuffer()) : null };
  files.set(kept, file);
  return kept;
}

/** A file that was too large to save is gone once its work has been closed. */
export function fileOf(kept: KeptFile): File | undefined {
  if (!files.has(kept) && kept.base64 !== null) files.set(kept, new File([decodeBytes(kept.base64)], kept.name));
  return files.get(kept);
}
