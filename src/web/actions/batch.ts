import { t } from 'i18next';
import { hasCode, messageOf } from '../gateway/client';
import { nameOf, type Place } from '../places/place';
import { track } from '../transfers/transfers';
import { toast } from '../ui/toasts';

export interface Failed {
  readonly name: string;
  readonly error: unknown;
}

const MOST_LISTED = 3;

type Subject = Readonly<{ count: number; name: string }>;

function named(name: string, count: number): Subject {
  // Chinese and Japanese have no singular, so only a context picks their `_one` message.
  return { name, count, ...(count === 1 && { context: 'one' }) };
}

export function reportFailures(failures: readonly Failed[]): void {
  const [first] = failures;
  if (!first) return;
  const lines = failures
    .slice(0, MOST_LISTED)
    .map(({ name, error }) => (failures.length > 1 ? `${name}: ${messageOf(error)}` : messageOf(error)));
  toast({ text: t('failed', named(first.name, failures.length)), detail: lines.join('\n'), isError: true });
}

/**
 * Does one thing to each entry in turn, with a progress dialog if that takes a while. A failure spoils no other
 * entry. Gives the results of those that were done; `work` skips one by giving nothing.
 */
export function forEachEntry<E extends Place, T>(
  title: string,
  entries: readonly E[],
  work: (entry: E, signal: AbortSignal) => Promise<T | undefined>,
): Promise<T[]> {
  return track(title, async (report, signal) => {
    const done: T[] = [];
    const failures: Failed[] = [];
    for (const [index, entry] of entries.entries()) {
      if (signal.aborted) break;
      report({ share: entries.length > 1 ? index / entries.length : undefined, current: nameOf(entry) });
      try {
        const result = await work(entry, signal);
        if (result !== undefined) done.push(result);
      } catch (error) {
        if (error !== signal.reason) failures.push({ name: nameOf(entry), error });
        if (hasCode(error, 'UNAVAILABLE')) break;
      }
    }
    reportFailures(failures);
    return done;
  });
}

/** The values for a message that names one entry, or counts several. */
export function subjectOf(entries: readonly Place[]): Subject {
  return named(entries[0] ? nameOf(entries[0]) : '', entries.length);
}
