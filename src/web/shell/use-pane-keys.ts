import { useShortcut } from '../ui/use-shortcut';

/** What takes the focus in each pane. */
const STOPS = '.tree, .entries, [role=search] .field input, .cm-content, .document, .table, .command-box textarea';

function focusPane(step: 1 | -1): void {
  const stops = [...document.querySelectorAll<HTMLElement>(STOPS)].filter((stop) => stop.offsetParent !== null);
  const current = stops.findIndex((stop) => stop.closest('.pane')?.contains(document.activeElement));
  stops.at((current + step) % stops.length)?.focus();
}

/** F6 moves between the panes, as in VS Code. */
export function usePaneKeys(): void {
  useShortcut('F6', () => focusPane(1));
  useShortcut('Shift+F6', () => focusPane(-1));
}
