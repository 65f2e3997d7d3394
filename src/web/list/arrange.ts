import { isFolder, type Item } from '../gateway/listing';
import { extensionOf } from '../places/file-kind';
import type { Preferences, SortKey } from '../settings/preferences';

const collator = new Intl.Collator(undefined, { numeric: true });

export function compareNames(a: string, b: string): number {
  return collator.compare(a, b);
}

export function isHidden(name: string): boolean {
  return name.startsWith('.');
}

const VALUES: Record<SortKey, (item: Item) => string | number> = {
  name: () => 0,
  type: (item) => (isFolder(item) ? '' : extensionOf(item.name)),
  size: ({ size }) => size,
  modified: ({ mtime }) => mtime ?? '',
};

/** Folders first, whichever way the rest is sorted. */
export function sortItems(items: readonly Item[], { key, descending }: Preferences['sort']): Item[] {
  const sign = descending ? -1 : 1;
  return items
    .map((item) => ({ item, group: isFolder(item) ? 0 : 1, value: VALUES[key](item) }))
    .sort(
      (a, b) =>
        a.group - b.group ||
        sign * (a.value < b.value ? -1 : a.value > b.value ? 1 : compareNames(a.item.name, b.item.name)),
    )
    .map(({ item }) => item);
}

export function filterItems(items: readonly Item[], filter: string, showHidden: boolean): readonly Item[] {
  if (showHidden && !filter) return items;
  // macOS stores accents decomposed, and keyboards type them composed.
  const fold = (text: string): string => text.normalize().toLowerCase();
  const wanted = fold(filter);
  return items.filter(({ name }) => (showHidden || !isHidden(name)) && fold(name).includes(wanted));
}
