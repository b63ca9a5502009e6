import type { RefObject } from 'preact';

/** What a key shows, and what it types before and after the selection, where that is something else. */
type Key = readonly [face: string, before?: string, after?: string];

const BRACKETS: Key = ['( )', '(', ')'];
const ROOT: Key = ['√', '√(', ')'];
const LOG: Key = ['ln', 'ln(', ')'];

export const NUMBER_KEYS: readonly Key[] = [['a/b', '/'], ['×'], ['aⁿ', '^'], BRACKETS, ROOT, LOG];

/** With a key for each Greek letter in `notation`, or else for θ. */
export function formulaKeys(notation = ''): readonly Key[] {
  const letters = new Set(notation.match(/[α-ω]/g) ?? ['θ']);
  return [
    ...[...letters].map((letter): Key => [letter]),
    ['Σ'],
    ['x̄'],
    ['a²', '^2'],
    ['aⁿ', '^(', ')'],
    ['a/b', '/(', ')'],
    BRACKETS,
    ROOT,
    LOG,
  ];
}

interface MathKeysProps {
  label: string;
  box: RefObject<HTMLInputElement | null>;
  keys: readonly Key[];
}

/** Keys for what a phone's keyboard lacks or hides. They show only on a touch screen. */
export function MathKeys({ label, box, keys }: MathKeysProps) {
  function type([face, before = face, after = '']: Key) {
    const input = box.current!;
    const [start, end] = [input.selectionStart!, input.selectionEnd!];
    const inside = after ? input.value.slice(start, end) : '';
    input.setRangeText(before + inside + after, start, end);
    const caret = start + before.length + (inside ? inside.length + after.length : 0);
    input.focus();
    input.setSelectionRange(caret, caret);
    input.dispatchEvent(new Event('input', { bubbles: true }));
  }
  return (
    // A press must not take the focus, which would close the phone's keyboard.
    <div class="math-keys no-print" role="group" aria-label={label} onMouseDown={(event) => event.preventDefault()}>
      {keys.map((key) => (
        <button type="button" tabIndex={-1} onClick={() => type(key)}>
          {key[0]}
        </button>
      ))}
    </div>
  );
}
