import { type Signal, signal } from '@preact/signals';

/** A choice that this browser remembers once the visitor has made it. */
export function preference<Choice extends string>(
  name: string,
  choices: readonly Choice[],
  initial: Choice,
): Signal<Choice> {
  const key = `bayeskit.${name}`;
  try {
    const stored = localStorage.getItem(key);
    const chosen = signal(choices.find((choice) => choice === stored) ?? initial);
    let last = chosen.peek();
    chosen.subscribe((choice) => {
      if (choice !== last) localStorage.setItem(key, (last = choice));
    });
    return chosen;
  } catch {
    // Storage is blocked, so the choice lasts as long as the page.
    return signal(initial);
  }
}
