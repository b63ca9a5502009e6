// An assignment in the forms that leave the site.
import type { Assignment } from 'bayeskit';
import { strings } from '../../shared/language';
import type { Help } from '../exercise/attempt';

const t = strings({
  offline: [
    'The checker could not be fetched to put in the file. Go online, and try again.',
    '未能获取需要写入文件的批改程序。请联网后重试。',
  ],
});

const SCRIPT = 'bayes-homework.js';

/** For HTML and XML alike, the second of which allows no control characters. */
export const escaped = (text: string) =>
  text.replace(/\p{Cc}/gu, ' ').replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** With `<` escaped, no text in a question can end the script element. */
function element(assignment: Assignment, help: Help, attributes = ''): string {
  return [
    `<bayes-homework lang="${escaped(assignment.language ?? 'en')}" help="${help}"${attributes}>`,
    `  <script type="application/json">${JSON.stringify(assignment).replaceAll('<', '\\u003c')}</script>`,
    '</bayes-homework>',
  ].join('\n');
}

export const embedCode = (assignment: Assignment, help: Help): string =>
  `<script src="${new URL(SCRIPT, location.href).href}" defer></script>\n${element(assignment, help)}`;

export const htmlPage = (title: string, language: string, style: string, body: string) => `<!doctype html>
<html lang="${escaped(language)}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escaped(title)}</title>
<style>${style}</style>
${body}
</html>
`;

function paperPage(assignment: Assignment, help: Help, script: string, attributes = ''): string {
  const body = `<main>${element(assignment, help, attributes)}</main>
<noscript>Open this file in a web browser, with JavaScript on. 请用浏览器打开此文件，并启用 JavaScript。</noscript>
<script src="${script}"></script>`;
  const style =
    'body { max-width: 80rem; margin: 0 auto; background: #faf8f4 } @media print { body { background: none } }';
  return htmlPage(assignment.title || 'bayeskit', assignment.language ?? 'en', style, body);
}

async function checker(): Promise<Blob> {
  const response = await fetch(SCRIPT).catch(() => null);
  if (!response?.ok) throw new Error(t.offline);
  return new Blob([await response.arrayBuffer()], { type: 'text/javascript' });
}

/** One page that works from disk. The checker is a data URL, since an HTML parser would alter its bytes. */
export async function singleFile(assignment: Assignment, help: Help): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(await checker());
  await new Promise((resolve) => (reader.onloadend = resolve));
  return paperPage(assignment, help, reader.result as string);
}

function manifest({ id, title }: Assignment): string {
  const name = escaped([...(title || 'bayeskit')].slice(0, 200).join(''));
  return `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="bayeskit-${escaped(id)}" version="1.0"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>${name}</title>
      <item identifier="assignment" identifierref="paper">
        <title>${name}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="paper" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
      <file href="${SCRIPT}"/>
    </resource>
  </resources>
</manifest>
`;
}

export async function zipped(files: Record<string, string | Blob>): Promise<Uint8Array<ArrayBuffer>> {
  const { zipSync } = await import('fflate');
  const entries = Object.entries(files).map(
    async ([name, contents]) => [name, new Uint8Array(await new Blob([contents]).arrayBuffer())] as const,
  );
  return zipSync(Object.fromEntries(await Promise.all(entries)));
}

/** A SCORM 1.2 package. Its item keeps one identifier, so a course system keeps students' work through a revision. */
export async function scormPackage(assignment: Assignment, help: Help) {
  return zipped({
    'imsmanifest.xml': manifest(assignment),
    'index.html': paperPage(assignment, help, SCRIPT, ' scorm'),
    [SCRIPT]: await checker(),
  });
}
