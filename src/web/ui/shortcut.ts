type Keystroke = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);
const MAC_SIGNS: Record<string, string> = { Mod: '⌘', Ctrl: '⌃', Alt: '⌥', Shift: '⇧', Delete: '⌦', Backspace: '⌫' };

/** Whether Ctrl, or Command on a Mac, is down. */
export function hasMod(event: Pick<Keystroke, 'ctrlKey' | 'metaKey'>): boolean {
  return event.ctrlKey || event.metaKey;
}

/** Whether a key press is a shortcut such as `Mod+Shift+F`. */
export function isShortcut(event: Keystroke, shortcut: string): boolean {
  const parts = shortcut.split('+');
  const key = parts.at(-1) ?? '';
  // With Option on a Mac, or on a Cyrillic layout, the key gives another character: go by its position then.
  const byPosition = !/^[a-z]$/i.test(event.key) && event.code === `Key${key}`;
  return (
    (event.key.toLowerCase() === key.toLowerCase() || byPosition) &&
    hasMod(event) === (parts.includes('Mod') || parts.includes('Ctrl')) &&
    event.altKey === parts.includes('Alt') &&
    event.shiftKey === parts.includes('Shift')
  );
}

export function shortcutLabel(shortcut: string): string {
  const parts = shortcut.replace('ArrowUp', '↑').split('+');
  return IS_MAC ? parts.map((part) => MAC_SIGNS[part] ?? part).join('') : parts.join('+').replace('Mod', 'Ctrl');
}
