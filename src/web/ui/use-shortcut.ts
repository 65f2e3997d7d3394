import { useEffect, useEffectEvent } from 'react';
import { isShortcut } from './shortcut';

/** A shortcut that works wherever the focus is, unless a dialog is open or what has the focus took the key. */
export function useShortcut(shortcut: string, run: () => void, enabled = true): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!enabled || event.defaultPrevented || !isShortcut(event, shortcut) || document.querySelector('.modal')) return;
    // In a text field, Option with a letter types a sign that some Mac keyboards have nowhere else, such as @.
    const inText = event.target instanceof Element && event.target.matches('input, textarea, [contenteditable]');
    if (inText && event.altKey && !/^[a-z]$/i.test(event.key)) return;
    event.preventDefault();
    run();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
