import { create } from 'zustand';
import { keyOf, type Place } from '../places/place';

export type Naming = { readonly kind: 'file' | 'folder' } | { readonly kind: 'rename'; readonly name: string };

/** Kept by name, so that it survives a refresh and a new sort order. */
export interface Selection {
  readonly folderKey: string;
  readonly names: ReadonlySet<string>;
  /** Where a Shift range starts. */
  readonly anchor?: string;
  readonly focus?: string;
  /** The name that is being typed, if any. */
  readonly naming?: Naming;
}

const NONE: Selection = { folderKey: '', names: new Set() };
const useStore = create<Selection>(() => NONE);

const within = (folder: Place, selection: Selection): Selection =>
  selection.folderKey === keyOf(folder) ? selection : NONE;

export function useSelection(folder: Place): Selection {
  return useStore((selection) => within(folder, selection));
}

export function updateSelection(folder: Place, change: Partial<Selection>): void {
  useStore.setState((before) => ({ ...within(folder, before), ...change, folderKey: keyOf(folder) }), true);
}

export function selectNames(folder: Place, names: readonly string[]): void {
  updateSelection(folder, { names: new Set(names), anchor: names[0], focus: names[0] });
}

export function startNaming(folder: Place, naming: Naming | undefined): void {
  updateSelection(folder, { naming });
}

/** The selection after a click on a name, or a move to it, with Ctrl (`toggle`) or Shift (`extend`). */
export function picked(
  { names, anchor }: Selection,
  order: readonly string[],
  name: string,
  { toggle, extend }: { toggle: boolean; extend: boolean },
): Partial<Selection> {
  const from = anchor === undefined ? -1 : order.indexOf(anchor);
  if (extend && from >= 0) {
    const to = order.indexOf(name);
    const range = order.slice(Math.min(from, to), Math.max(from, to) + 1);
    return { names: new Set(toggle ? [...names, ...range] : range), focus: name };
  }
  const next = new Set(toggle ? names : []);
  if (!next.delete(name)) next.add(name);
  return { names: next, anchor: name, focus: name };
}
