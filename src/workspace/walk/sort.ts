import { setImmediate } from 'node:timers/promises';

const SLICE = 16_384;

/** Sorts by UTF-16 unit, as `sort()` does, but in slices, so that a million paths do not hold up the event loop. */
export async function sortInSlices(paths: readonly string[], slice = SLICE): Promise<string[]> {
  if (paths.length <= slice) return paths.toSorted();
  const middle = paths.length >> 1;
  const left = await sortInSlices(paths.slice(0, middle), slice);
  await setImmediate();
  const right = await sortInSlices(paths.slice(middle), slice);
  const merged: string[] = [];
  for (let [l, r] = [0, 0]; ;) {
    const a = left[l];
    const b = right[r];
    if (a === undefined || b === undefined) return merged.concat(left.slice(l), right.slice(r));
    if (a <= b) l++;
    else r++;
    if (merged.push(a <= b ? a : b) % (slice * 4) === 1) await setImmediate();
  }
}
