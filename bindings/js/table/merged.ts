// Cells that span several rows or columns, as in xlsx and LaTeX.
import { isFilled, spell } from './chunk.js';
import { isAmount } from './columns.js';

/** Counted from 0, with the ends included. */
export interface Block {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** Under a heading that spans columns, the next row names them. The two rows become one, in the place of the lower. */
function joinHeadings(rows: unknown[][], top: number, blocks: Block[]): void {
  const [upper, lower] = [rows[top], rows.at(top + 1) ?? []];
  const groups = blocks.filter((block) => block.top === top && block.bottom === top && block.right > block.left);
  const isName = (cell: unknown) => isFilled(cell) && (!isAmount(spell(cell)) || /^(19|20)\d\d$/.test(spell(cell)));
  const isNamed = ({ left, right }: Block) => lower.slice(left, right + 1).every(isName);
  const isOwn = (cell: unknown, at: number) =>
    !isFilled(cell) ||
    !isFilled(upper[at]) ||
    cell === upper[at] ||
    groups.some(({ left, right }) => left <= at && at <= right);
  if (groups.length === 0 || lower.length === 0 || !groups.every(isNamed) || !lower.every(isOwn)) return;
  const repeats = (name: unknown) => lower.indexOf(name) !== lower.lastIndexOf(name);
  rows[top + 1] = lower.map((name, at) =>
    !isFilled(name) ? upper[at] : repeats(name) ? `${spell(upper[at])} ${spell(name)}` : name,
  );
  rows[top] = upper.map(() => null);
}

/** Gives every cell of a block the value of its first. A title or a footnote that spans the table stays one cell. */
export function fillMerged(rows: unknown[][], blocks: Block[]): void {
  if (blocks.length === 0) return;
  const filled = rows.map((row) => row.filter(isFilled).length);
  for (const { top, left, bottom, right } of blocks) {
    if (top >= rows.length || (right > left && filled[top] < 2)) continue;
    const value = rows[top][left];
    for (const row of rows.slice(top, bottom + 1)) row.fill(value, left, right + 1);
  }
  const header = filled.findIndex((count) => count > 1);
  if (header >= 0) joinHeadings(rows, header, blocks);
}
