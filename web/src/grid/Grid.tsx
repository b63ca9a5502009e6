import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Callout } from '../shared/controls';
import { toastError } from '../shared/toast';
import './grid.css';
import { History } from './history';
import { destination } from './keys';
import { pasted } from './paste';
import {
  type Place,
  type Sheet,
  type SheetColumn,
  addColumn,
  badName,
  moveColumn,
  removeRow,
  rowCount,
  withinLimits,
  writeBlock,
} from './sheet';
import { t } from './strings';
import { columnWidth, useSteadyWhileFocused, useViewport } from './viewport';

export interface GridProps {
  label: string;
  sheet: Sheet;
  onChange: (sheet: Sheet) => void;
  /** Takes pasted text that is a table with its own header. Without it, all pasted text goes into cells. */
  onPasteTable?: (text: string) => void;
  /** The columns' names are placeholders, so a pasted table may replace them. */
  isBlank?: boolean;
  /** A control under a column's name. */
  columnControl?: (column: SheetColumn) => ComponentChildren;
  /** The id of the class column, which is set apart. */
  target?: number;
  /** Rows to light up: `rows` faintly, and `counted` fully in the column named. */
  lit?: { rows: ReadonlySet<number>; counted: ReadonlySet<number>; column: string } | null;
  /** Told the first row drawn. */
  onScroll?: (firstRow: number) => void;
  /** Shown at its cell, or at the column's name when it has no row. A bad column name is reported unasked. */
  error?: { message: string; column?: string; row?: number } | null;
}

/** Room for a column's control to show its longest choice. */
const CONTROL_REM = 5.6;

function errorPlace(sheet: Sheet, error: GridProps['error']): (Place & { message: string }) | undefined {
  const misnamed = badName(sheet);
  if (misnamed >= 0) return { row: -1, column: misnamed, message: t.badName };
  const column = sheet.findIndex(({ name }) => name === error?.column);
  return error && column >= 0 ? { row: error.row ?? -1, column, message: error.message } : undefined;
}

/** An editable table that draws only the rows in view. Give it a new `key` to forget its undo history. */
export function Grid(props: GridProps) {
  const { label, sheet, onChange, onPasteTable, onScroll, columnControl, target, lit, error } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const mode = useRef<{ wantsFocus?: boolean; tabWalks: boolean; tabbedFrom?: number }>({ tabWalks: false }).current;
  const [history] = useState(() => new History(sheet));
  const [cursor, setCursor] = useState<Place>({ row: 0, column: 0 });
  const { first, end, rowHeight } = useViewport(scroller);
  useSteadyWhileFocused(scroller);
  history.record(sheet);
  useLayoutEffect(() => onScroll?.(first), [first]);

  const rows = rowCount(sheet);
  const active = { row: Math.min(cursor.row, rows), column: Math.min(cursor.column, sheet.length - 1) };
  const faulty = errorPlace(sheet, error);
  const headerRows = columnControl ? 2 : 1;

  useLayoutEffect(() => {
    if (!mode.wantsFocus) return;
    mode.wantsFocus = false;
    input.current!.focus({ preventScroll: true });
    input.current!.select();
    input.current!.parentElement!.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  });

  function moveTo({ row, column }: Place, tabbedFrom?: number) {
    Object.assign(mode, { wantsFocus: true, tabbedFrom });
    history.settle();
    setCursor({ row, column });
  }

  function write(block: string[][], typingAt?: string) {
    const width = block.reduce((widest, row) => Math.max(widest, active.column + row.length), sheet.length);
    if (!withinLimits(Math.max(rows, active.row + block.length), width)) return toastError(t.tooLarge);
    const next = writeBlock(sheet, active, block, t.column);
    history.record(next, typingAt);
    // Emptying the last row removes it, which may move the cursor to another element.
    if (active.row > rowCount(next)) mode.wantsFocus = true;
    onChange(next);
  }

  function travel(direction: 'undo' | 'redo') {
    const next = history.travel(direction);
    if (next) onChange(next);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing) return;
    const key = event.key.toLowerCase();
    const place = destination(event, active, { lastRow: rows, lastColumn: sheet.length - 1, ...mode });
    if (place) {
      // A Tab that wraps to the next row starts afresh.
      moveTo(place, key === 'tab' && place.row === active.row ? (mode.tabbedFrom ?? active.column) : undefined);
    } else if (key === 'f2') {
      input.current!.selectionStart = input.current!.value.length;
    } else if (key === 'escape') {
      const before = history.cancel();
      if (before) onChange(before);
      mode.tabWalks = false;
      moveTo(active);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** On the whole table, so that it works from its buttons too. */
  function onShortcut(event: KeyboardEvent) {
    const key = event.key.toLowerCase();
    if (event.isComposing || !(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    travel(key === 'y' || event.shiftKey ? 'redo' : 'undo');
    moveTo(active);
  }

  /** A new feature goes before a class that is last. */
  function insertColumn() {
    const at = sheet.at(-1)!.id === target ? sheet.length - 1 : sheet.length;
    onChange(moveColumn(addColumn(sheet, t.column), sheet.length, at));
    moveTo({ row: -1, column: at });
  }

  function shiftColumn(step: number) {
    onChange(moveColumn(sheet, active.column, active.column + step));
    setCursor({ ...active, column: active.column + step });
  }

  async function onPaste(event: ClipboardEvent) {
    const text = event.clipboardData!.getData('text/plain').replace(/\r?\n$/, '');
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    const { block, isTable } = await pasted(text, sheet, active, !!props.isBlank);
    if (isTable && onPasteTable) onPasteTable(text);
    else write(block);
  }

  function drawCell(row: number, column: SheetColumn, at: number) {
    const text = row < 0 ? column.name : (column.cells[row] ?? '');
    const isFaulty = faulty?.row === row && faulty.column === at;
    const isLit = lit?.column === column.name && lit.counted.has(row);
    const isActive = active.row === row && active.column === at;
    const placeholder = row === rows && at === 0 ? t.newRow : undefined;
    return (
      <div
        key={column.id}
        role={row < 0 ? 'columnheader' : 'gridcell'}
        class={[column.id === target && 'target', isLit && 'lit', isFaulty && 'faulty'].filter(Boolean).join(' ')}
        title={isFaulty ? faulty.message : text.length > 12 ? text.slice(0, 500) : undefined}
        onClick={() => {
          mode.tabWalks = true;
          if (!isActive) moveTo({ row, column: at });
        }}
      >
        {isActive ? (
          <input
            ref={(element) => void (input.current = element ?? input.current)}
            value={text}
            placeholder={placeholder}
            aria-label={row < 0 ? t.columnName(at + 1) : t.cell(column.name, row + 1)}
            aria-invalid={isFaulty}
            aria-describedby={isFaulty ? `${id}-error` : `${id}-keys`}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            onFocus={(event) => event.currentTarget.select()}
            onKeyDown={onKeyDown}
            onPaste={(event) => void onPaste(event)}
            onInput={(event) => {
              mode.tabWalks = true;
              write([[event.currentTarget.value]], `${row} ${at}`);
            }}
          />
        ) : (
          <span class={text ? undefined : 'muted'}>{text.slice(0, 200) || placeholder}</span>
        )}
      </div>
    );
  }

  // The row with the cursor is drawn wherever it is, or scrolling would take the focus away.
  const drawn = new Set(Array.from({ length: Math.min(end, rows + 1) - first }, (_, offset) => first + offset));
  if (active.row >= 0) drawn.add(active.row);
  const widths = sheet.map((column) => columnWidth(column, columnControl ? CONTROL_REM : 0));
  const numberWidth = 1 + 0.5 * Math.max(2, String(rows).length);
  const isPinned = widths[sheet.findIndex((column) => column.id === target)] <= 7;
  const layout = {
    '--row-height': `${rowHeight}px`,
    '--header-height': `${rowHeight * headerRows}px`,
    '--tracks': `${numberWidth}rem ${widths.map((width) => `minmax(${width}rem, ${width}fr)`).join(' ')}`,
    '--number-width': `${numberWidth}rem`,
    '--width': `${widths.reduce((sum, width) => sum + width, numberWidth)}rem`,
  };
  const tool = (name: string, enabled: boolean, action: () => void, sign?: string) => (
    // It keeps the focus when it has nothing more to do, so that Ctrl+Z still reaches the table.
    <button
      type="button"
      class="quiet"
      tabIndex={0}
      aria-disabled={!enabled}
      aria-label={sign && name}
      title={sign && name}
      onClick={enabled ? action : undefined}
    >
      {sign ?? name}
    </button>
  );

  return (
    <div class="stack tight" onKeyDown={onShortcut}>
      <div
        ref={scroller}
        class={isPinned ? 'grid pinned' : 'grid'}
        style={layout}
        role="grid"
        aria-label={label}
        aria-rowcount={rows + 1 + headerRows}
      >
        <div class="grid-header" role="rowgroup">
          <div role="row" aria-rowindex={1}>
            <div role="columnheader" class="row-number">
              <span class="visually-hidden">{t.row}</span>
            </div>
            {sheet.map((column, at) => drawCell(-1, column, at))}
          </div>
          {columnControl && (
            <div role="row" aria-rowindex={2}>
              <div role="gridcell" class="row-number" />
              {sheet.map((column) => (
                <div key={column.id} role="gridcell" class={column.id === target ? 'target' : undefined}>
                  {columnControl(column)}
                </div>
              ))}
            </div>
          )}
        </div>
        <div class="grid-body" role="rowgroup" style={{ height: `${(rows + 1) * rowHeight}px` }}>
          {[...drawn]
            .sort((a, b) => a - b)
            .map((row) => (
              <div
                key={row}
                role="row"
                aria-rowindex={row + 1 + headerRows}
                class={lit ? (lit.rows.has(row) ? 'among' : 'apart') : undefined}
                style={{ top: `${row * rowHeight}px` }}
              >
                <div role="rowheader" class="row-number">
                  {row < rows ? row + 1 : '+'}
                </div>
                {sheet.map((column, at) => drawCell(row, column, at))}
              </div>
            ))}
        </div>
      </div>
      {faulty && (
        <Callout tone="bad" action={<button onClick={() => moveTo(faulty)}>{t.showCell}</button>}>
          <span id={`${id}-error`}>{faulty.message}</span>
        </Callout>
      )}
      <p id={`${id}-keys`} hidden>
        {t.keys}
      </p>
      <div class="row grid-tools no-print">
        {tool(t.undo, history.past.length > 0, () => travel('undo'))}
        {tool(t.redo, history.future.length > 0, () => travel('redo'))}
        {tool(t.addColumn, withinLimits(rows, sheet.length + 1), insertColumn)}
        {tool(t.moveLeft, active.column > 0, () => shiftColumn(-1), '←')}
        {tool(t.moveRight, active.column < sheet.length - 1, () => shiftColumn(1), '→')}
        {tool(t.removeRow, active.row >= 0 && active.row < rows, () => onChange(removeRow(sheet, active.row)))}
        {tool(t.removeColumn, sheet.length > 1, () => onChange(sheet.toSpliced(active.column, 1)))}
      </div>
    </div>
  );
}
