import { useEffect, useState } from 'preact/hooks';
import { strings } from '../shared/language';

const t = strings({
  ask: ['This file is not UTF-8. Choose the text that reads correctly.', '该文件不是 UTF-8。请选择显示正确的一项。'],
  gb18030: ['Simplified Chinese', '简体中文'],
  big5: ['Traditional Chinese', '繁体中文'],
  'windows-1252': ['Western European', '西欧'],
  'windows-1250': ['Central European', '中欧'],
  'windows-1251': ['Cyrillic', '西里尔文'],
  shift_jis: ['Japanese', '日文'],
  'euc-kr': ['Korean', '韩文'],
});

export const ENCODINGS = [
  'gb18030',
  'big5',
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'shift_jis',
  'euc-kr',
] as const;
const SEARCHED_BYTES = 8_000_000;

type Preview = [encoding: (typeof ENCODINGS)[number], text: string];

/** The first few cells that are not ASCII, in each encoding in which they are text. */
async function previewsOf(file: File): Promise<Preview[]> {
  const bytes = new Uint8Array(await file.slice(0, SEARCHED_BYTES).arrayBuffer());
  const first = bytes.findIndex((byte) => byte > 0x7f);
  if (first < 0) return [];
  const part = bytes.subarray(bytes.lastIndexOf(0x0a, first) + 1, first + 20_000);
  return ENCODINGS.flatMap((encoding): Preview[] => {
    const text = new TextDecoder(encoding).decode(part, { stream: true });
    const cells = new Set(text.split(/[,;\t\r\n]/).filter((cell) => /[^ -~]/.test(cell)));
    return text.includes('\uFFFD') ? [] : [[encoding, [...cells].slice(0, 6).join(', ').slice(0, 120)]];
  });
}

export function EncodingPicker({ file, onPick }: { file: File; onPick: (encoding: string) => void }) {
  const [previews, setPreviews] = useState<Preview[]>([]);
  useEffect(() => void previewsOf(file).then(setPreviews, () => setPreviews([])), [file]);
  if (previews.length === 0) return null;
  return (
    <div class="stack tight encodings" role="group" aria-label={t.ask}>
      <p>{t.ask}</p>
      {previews.map(([encoding, text]) => (
        <button type="button" onClick={() => onPick(encoding)}>
          <span class="preview">{text}</span>
          <span class="hint">{t[encoding]}</span>
        </button>
      ))}
    </div>
  );
}
