import { signal } from '@preact/signals';

export const currentToast = signal<{ message: string; failed: boolean } | null>(null);

/** Says briefly that something happened. */
export function toast(message: string): void {
  const shown = (currentToast.value = { message, failed: false });
  setTimeout(() => {
    if (currentToast.peek() === shown) currentToast.value = null;
  }, 4000);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a failure that has no better place on the page, until it is dismissed. */
export function toastError(error: unknown): void {
  currentToast.value = { message: messageOf(error), failed: true };
}
