import { useRef, type KeyboardEvent } from 'react';
import { hasMod } from './shortcut';

const PAUSE_MS = 800;

/** Gives a function that finds the name that is being typed, searching on from the current one. */
export function useTypeAhead(): (
  event: KeyboardEvent,
  names: readonly string[],
  current: number,
) => number | undefined {
  const typed = useRef({ text: '', at: 0 });
  return (event, names, current) => {
    if (event.key.length !== 1 || hasMod(event) || event.altKey) return undefined;
    const key = event.key.toLowerCase();
    const before = event.timeStamp - typed.current.at < PAUSE_MS ? typed.current.text : '';
    const text = before + key;
    typed.current = { text, at: event.timeStamp };
    const find = (start: string, from: number): number | undefined => {
      for (let step = 0; step < names.length; step++) {
        const index = (from + step) % names.length;
        if (names[index]?.toLowerCase().startsWith(start)) return index;
      }
      return undefined;
    };
    // One letter, pressed again and again, steps through the names that start with it.
    const stepping = text.replaceAll(key, '') === '';
    return (before ? find(text, Math.max(0, current)) : undefined) ?? (stepping ? find(key, current + 1) : undefined);
  };
}
