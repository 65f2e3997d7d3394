import { useRef } from 'react';
import type { TerminalTab } from './queries';

/** What was typed on this page. It is not stored, since commands can hold secrets. */
const typed: string[] = [];

interface CommandHistory {
  readonly add: (command: string) => void;
  /** The command before (-1) or after (1) the one shown. After the newest comes the text that was being typed. */
  readonly step: (direction: -1 | 1, shown: string) => string;
}

export function useCommandHistory(tab: TerminalTab | undefined): CommandHistory {
  const walk = useRef<{ entries: string[]; index: number }>(undefined);
  return {
    add(command) {
      typed.push(command);
      walk.current = undefined;
    },
    step(direction, shown) {
      if (walk.current?.entries[walk.current.index] !== shown) {
        // The gateway cuts a long command short, and half of one must not be offered to run.
        const ran = (tab?.recentCommands ?? [])
          .map(({ command }) => command)
          .filter((command) => !command.endsWith('…'));
        const newestFirst = new Set([...typed.toReversed(), ...ran.toReversed()]);
        walk.current = { entries: [...[...newestFirst].reverse(), shown], index: newestFirst.size };
      }
      const { entries, index } = walk.current;
      const next = Math.min(entries.length - 1, Math.max(0, index + direction));
      walk.current = next === entries.length - 1 ? undefined : { entries, index: next };
      return entries[next] ?? shown;
    },
  };
}
