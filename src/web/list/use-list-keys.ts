import type { KeyboardEvent } from 'react';
import { runKey, type Target } from '../actions/commands';
import { reveal } from '../actions/open';
import { hasMod, isShortcut } from '../ui/shortcut';
import { useTypeAhead } from '../ui/use-type-ahead';
import type { Geometry } from './geometry';
import { picked, updateSelection, useSelection } from './selection';

export function useListKeys(
  target: Target,
  order: readonly string[],
  focused: number,
  { columns, rowHeight }: Geometry,
): (event: KeyboardEvent) => void {
  const { folder } = target;
  const selection = useSelection(folder);
  const typeAhead = useTypeAhead();

  function moveOf({ key, altKey, currentTarget }: KeyboardEvent): number | undefined {
    const page = Math.max(1, Math.floor(currentTarget.clientHeight / rowHeight) - 1) * columns;
    const sideways = columns > 1 ? { ArrowLeft: -1, ArrowRight: 1 } : {};
    const steps: Record<string, number | undefined> = {
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
      ...sideways,
    };
    const step = altKey ? undefined : steps[key];
    if (step === undefined) return undefined;
    return focused < 0 && key !== 'End' ? 0 : Math.min(order.length - 1, Math.max(0, focused + step));
  }

  function pick(index: number, toggle: boolean, extend: boolean): void {
    const name = order[index];
    if (name !== undefined) updateSelection(folder, picked(selection, order, name, { toggle, extend }));
  }

  return (event) => {
    if (event.target !== event.currentTarget || runKey(event.nativeEvent, target)) return;
    const to = moveOf(event);
    if (to !== undefined) {
      if (hasMod(event) && !event.shiftKey) updateSelection(folder, { focus: order[to] });
      else pick(to, false, event.shiftKey);
    } else if (event.key === ' ') pick(Math.max(0, focused), true, false);
    else if (event.key === 'Escape') updateSelection(folder, { names: new Set() });
    else if (isShortcut(event, 'Mod+A')) updateSelection(folder, { names: new Set(order) });
    else if (isShortcut(event, 'Mod+F')) document.querySelector<HTMLInputElement>('.filter input')?.select();
    else if (isShortcut(event, 'Backspace') || isShortcut(event, 'Alt+ArrowUp')) {
      if (folder.path) reveal(folder);
    } else {
      const typed = typeAhead(event, order, focused);
      if (typed === undefined) return;
      pick(typed, false, false);
    }
    event.preventDefault();
  };
}
