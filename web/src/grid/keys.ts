import type { Place } from './sheet';

interface Extent {
  /** The blank row at the end. */
  lastRow: number;
  lastColumn: number;
  /** Tab walks the cells once someone is entering data, and otherwise leaves the grid. */
  tabWalks: boolean;
  /** Where a run of Tabs began, to which Enter returns. */
  tabbedFrom?: number;
}

const PAGE_ROWS = 10;

/** Where a key takes the cursor, or nothing when the key belongs to the cell's text or to the page. */
export function destination(event: KeyboardEvent, { row, column }: Place, extent: Extent): Place | undefined {
  const { selectionStart, selectionEnd, value } = event.target as HTMLInputElement;
  const { lastRow, lastColumn } = extent;
  const wholeCell = selectionStart === 0 && selectionEnd === value.length;
  const far = event.ctrlKey || event.metaKey;
  const step = event.shiftKey ? -1 : 1;
  const to = (r: number, c: number) => ({
    row: Math.max(-1, Math.min(lastRow, r)),
    column: Math.max(0, Math.min(lastColumn, c)),
  });
  switch (event.key) {
    case 'ArrowUp':
      return to(far ? 0 : row - 1, column);
    case 'ArrowDown':
      return to(far ? lastRow - 1 : row + 1, column);
    case 'PageUp':
      return to(row - PAGE_ROWS, column);
    case 'PageDown':
      return to(row + PAGE_ROWS, column);
    case 'Enter':
      return to(row + step, extent.tabbedFrom ?? column);
    case 'ArrowLeft':
      return !event.shiftKey && (wholeCell || selectionEnd === 0) ? to(row, column - 1) : undefined;
    case 'ArrowRight':
      return !event.shiftKey && (wholeCell || selectionStart === value.length) ? to(row, column + 1) : undefined;
    case 'Home':
      return wholeCell ? to(far ? 0 : row, 0) : undefined;
    case 'End':
      return wholeCell ? to(far ? lastRow - 1 : row, lastColumn) : undefined;
    case 'Tab': {
      const width = lastColumn + 1;
      const next = (row + 1) * width + column + step;
      const inside = next >= 0 && next < (lastRow + 2) * width;
      return extent.tabWalks && inside ? to(Math.floor(next / width) - 1, next % width) : undefined;
    }
    default:
      return undefined;
  }
}
