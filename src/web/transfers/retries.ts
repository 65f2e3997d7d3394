import { hasCode } from '../gateway/client';

/** About five minutes in all. tus starts the count again whenever bytes get through. */
export const RETRY_DELAYS_MS = [0, 500, 1000, 2000, ...Array<number>(60).fill(5000)];

/** Rides out a dropped connection as tus does, for a call that is safe to repeat. */
export async function withRetries<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await work();
    } catch (error) {
      if (!hasCode(error, 'UNAVAILABLE')) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, delay));
    signal.throwIfAborted();
  }
  return work();
}
