import { useRef } from 'react';
import { runCommand, type CommandId, type Target } from './commands';

/** Runs a menu's command once the menu has given the focus back, which would otherwise end an inline rename. */
export function useMenuChoice(target: Target): { onChoose: (id: CommandId) => void; onClosed: () => void } {
  const chosen = useRef<() => unknown>(undefined);
  return {
    onChoose(id) {
      chosen.current = () => runCommand(id, target);
    },
    onClosed() {
      if (chosen.current) queueMicrotask(chosen.current);
      chosen.current = undefined;
    },
  };
}
