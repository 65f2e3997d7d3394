export const LIST_ID = 'entries';

export function focusList(): void {
  document.getElementById(LIST_ID)?.focus({ preventScroll: true });
}
