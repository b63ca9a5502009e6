// The number being pointed at in the working, and the rows of the table behind it.
import { signal } from '@preact/signals';
import type { GridProps } from '../grid/Grid';
import { language } from '../shared/language';
import { heavyEngine } from './engine/client';
import { queryOf, setupOf } from './engine/setup';
import type { Pointed } from './engine/solution';
import { work } from './work';

export const pointed = signal<Pointed | null>(null);
export const lit = signal<GridProps['lit']>(null);

/** Rows are looked for in the stretch that the grid is showing, and in the one after it. */
const STRETCH = 100;

let first = 0;
let asking = false;

export function showingRowsFrom(row: number): void {
  const start = row - (row % STRETCH);
  if (start === first) return;
  first = start;
  const number = pointed.peek();
  point(number && { ...number });
}

export function point(number: Pointed | null): void {
  pointed.value = number;
  lit.value = null;
  if (!asking) void findRows();
}

/** One question at a time, so that sweeping the pointer over a large table's factors queues nothing up. */
async function findRows(): Promise<void> {
  const number = pointed.peek();
  const state = work.state.peek();
  if (!number || state.model !== null || state.improvedBy) return;
  const setup = setupOf(state, language.peek());
  asking = true;
  // A table that cannot be fitted has its error on screen already.
  const found = await heavyEngine
    .askOf(setup, 'rowsBehind', queryOf(state), number, first, first + 2 * STRETCH)
    .catch(() => null);
  asking = false;
  if (pointed.peek() !== number) return findRows();
  const column = number.factor?.column ?? setup.options.target;
  lit.value = found && { column, rows: new Set(found.among), counted: new Set(found.counted) };
}

// What was pointed at belongs to the working as it was.
work.state.subscribe(() => point(null));
