// Getting things out of the page and into it.
import { strings } from './language';
import { toast, toastError } from './toast';

const t = strings({
  copied: ['Copied', '已复制'],
  refused: [
    'The browser did not allow copying. Select the text and copy it yourself.',
    '浏览器不允许写入剪贴板，请手动选择并复制。',
  ],
});

export function download(name: string, contents: BlobPart, type = 'text/plain'): void {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Copies text and says so. */
export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(t.copied);
  } catch {
    toastError(t.refused);
  }
}

/** Props that make an element take dropped files. It has the attribute `data-dropping` while they hover over it. */
export function dropTarget(onFiles: (files: File[]) => void) {
  const hovering = (event: DragEvent, on: boolean) => {
    if (!event.dataTransfer?.types.includes('Files')) return false;
    event.preventDefault();
    event.stopPropagation();
    (event.currentTarget as Element).toggleAttribute('data-dropping', on);
    return true;
  };
  return {
    onDragOver: (event: DragEvent) => void hovering(event, true),
    onDragLeave: (event: DragEvent) => void hovering(event, false),
    onDrop(event: DragEvent) {
      if (hovering(event, false)) onFiles([...event.dataTransfer!.files]);
    },
  };
}
