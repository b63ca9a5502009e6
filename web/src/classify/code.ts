// The JavaScript that gives the page's result.
import type { Column } from 'bayeskit';
import { rowCount } from '../grid/sheet';
import { type Query, type Setup, forTuning } from './engine/setup';

const MOST_ROWS_INLINE = 1000;

/** A `__proto__` key needs brackets in a literal, or it would set the prototype. */
const key = (name: string) => (name === '__proto__' ? '["__proto__"]' : JSON.stringify(name));

function literal(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).map(([name, field]) => `${key(name)}: ${literal(field)}`);
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

export function codeFor({ sheet, options, settings }: Setup, query: Query, by: string | null): string {
  const table =
    rowCount(sheet) <= MOST_ROWS_INLINE
      ? ['', 'const table = {', ...sheet.map(({ name, cells }) => `  ${key(name)}: ${JSON.stringify(cells)},`), '};']
      : [
          "import { readTable } from 'bayeskit/table';",
          "import { readFile } from 'node:fs/promises';",
          '',
          '// The file that "Download the table" gives.',
          "const table = await readTable(await readFile('table.csv'));",
        ];
  return [
    "import { load } from 'bayeskit';",
    ...table,
    '',
    'const bayes = await load();',
    by
      ? `const { model } = bayes.tune(table, ${literal({ ...options, ...forTuning(settings), by })});`
      : `const model = bayes.fit(table, ${literal({ ...options, ...settings })});`,
    `const query = ${literal(query)};`,
    'console.log(model.predictProba(query));',
    'console.dir(model.explain(query), { depth: null });',
    '',
  ].join('\n');
}

/** For the file that "Save the model" gives. */
export function codeForSaved(query: Query, columns: readonly Column[]): string {
  const ignored = new Set(columns.filter(({ family }) => family === 'ignore').map(({ name }) => name));
  const used = Object.entries(query).filter(([name]) => !ignored.has(name));
  const given = used.filter(([, cell]) => cell !== '');
  return [
    "import { load } from 'bayeskit/score';",
    "import saved from './model.json' with { type: 'json' };",
    '',
    'const model = (await load()).restore(saved);',
    'const query = {',
    ...(given.length > 0 ? given : used).map(([name, cell]) => `  ${key(name)}: ${literal(cell)},`),
    '};',
    'console.log(model.predict(query), model.predictProba(query));',
    '',
  ].join('\n');
}
