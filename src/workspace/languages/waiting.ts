import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** Stops waiting for work, which goes on, when the signal aborts. */
export function unlessAborted<T>(work: PromiseLike<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    // Many requests can be in flight under one signal.
    setMaxListeners(1000, signal);
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort, { once: true });
    void Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Asks until the answer is yes. False if the time ran out first. */
export async function until(
  holds: () => boolean | Promise<boolean>,
  withinMs: number,
  signal: AbortSignal,
  everyMs = 10,
): Promise<boolean> {
  for (const end = performance.now() + withinMs; !(await holds()); await sleep(everyMs)) {
    signal.throwIfAborted();
    if (performance.now() > end) return false;
  }
  return true;
}

/** Runs pieces of work one after another. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve();

  take<T>(work: () => Promise<T>): Promise<T> {
    const result = this.last.then(work);
    this.last = result.catch(() => undefined);
    return result;
  }
}

/** Maps a few items at a time, so that neither file handles nor the event loop run short. */
export async function inBatches<T, R>(items: readonly T[], size: number, work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (let start = 0; start < items.length; start += size) {
    results.push(...(await Promise.all(items.slice(start, start + size).map(work))));
  }
  return results;
}
