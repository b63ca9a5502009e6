/**
 * A key handler for a group of fields, in which Enter does `action`. It stands in for a form's submit event, which a
 * sandboxed frame never fires.
 */
export const onEnter = (action: (group: Element) => void) => (event: KeyboardEvent) => {
  // In a Chinese input method, Enter only accepts the letters typed so far.
  if (event.key !== 'Enter' || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  action(event.currentTarget as Element);
};
