import { setImmediate } from 'node:timers/promises';

const SORTED_AT_ONCE = 8192;

interface Keyed<T> {
  readonly key: string;
  readonly entry: T;
}

/** Folders first, then by name whatever its case, with `9` before `10`. The same on every system and in every locale. */
export async function inListingOrder<T extends { readonly name: string }>(
  entries: readonly T[],
  isFolder: (entry: T) => boolean,
): Promise<T[]> {
  const sorted = async (part: readonly T[]): Promise<Keyed<T>[]> => {
    if (part.length <= SORTED_AT_ONCE) {
      return part.map((entry) => ({ key: keyOf(entry.name, isFolder(entry)), entry })).sort(byKey);
    }
    const halves: Keyed<T>[][] = [];
    for (const half of [part.slice(0, part.length >> 1), part.slice(part.length >> 1)]) {
      halves.push(await sorted(half));
      await setImmediate();
    }
    // The sort finds the two runs, and only merges them.
    return new Array<Keyed<T>>().concat(...halves).sort(byKey);
  };
  return (await sorted(entries)).map(({ entry }) => entry);
}

/** Comparing keys is many times quicker than `Intl.Collator`. A number sorts by its length, then by its digits. */
function keyOf(name: string, isFolder: boolean): string {
  const folded = name
    .toLowerCase()
    .replace(/0*(\d+)/g, (_, digits: string) => `0${String.fromCharCode(digits.length)}${digits}`);
  return [isFolder ? 'a' : 'b', folded, name].join('\0');
}

function byKey(a: Keyed<unknown>, b: Keyed<unknown>): number {
  return a.key < b.key ? -1 : 1;
}
