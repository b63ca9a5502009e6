import { signal } from '@preact/signals';

interface Toast {
  message: string;
  failed: boolean;
  undo?: () => void;
}

export const currentToast = signal<Toast | null>(null);

/** Says briefly that something happened, and offers to take it back if there is a way to. */
export function toast(message: string, undo?: () => void): void {
  const shown = (currentToast.value = { message, failed: false, undo });
  setTimeout(
    () => {
      if (currentToast.peek() === shown) currentToast.value = null;
    },
    undo ? 15_000 : 4000,
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a failure that has no better place on the page, until it is dismissed. */
export function toastError(error: unknown): void {
  currentToast.value = { message: messageOf(error), failed: true };
}
