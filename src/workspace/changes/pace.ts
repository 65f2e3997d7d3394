import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 10;
let since = 0;

/** Await this in a long loop: now and then it lets the editor's other work run. */
export function pace(): Promise<void> | undefined {
  if (performance.now() - since < SLICE_MS) return undefined;
  return setImmediate().then(() => void (since = performance.now()));
}
