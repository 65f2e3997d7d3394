import { create } from 'zustand';

export interface Progress {
  /** From 0 to 1; missing while unknown. */
  readonly share?: number;
  readonly bytes?: { readonly done: number; readonly total: number };
  readonly current?: string;
  /** Whether the connection dropped and is being tried again. */
  readonly retrying?: boolean;
}

export interface Transfer extends Progress {
  readonly id: number;
  readonly title: string;
  readonly bytesPerSecond: number;
  readonly cancel: () => void;
}

export const useTransfers = create<readonly Transfer[]>(() => []);

const TICK_MS = 200;
const SPEED_WINDOW = 15;
let lastId = 0;

/** Runs work behind a progress dialog. That is drawn on a timer, so quick work shows none and busy work floods nothing. */
export async function track<T>(
  title: string,
  work: (report: (progress: Progress) => void, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const id = ++lastId;
  const controller = new AbortController();
  let progress: Progress = {};
  let samples = [{ time: performance.now(), done: 0 }];
  const show = (...shown: Transfer[]): void =>
    useTransfers.setState(
      (all) => [...all.filter((other) => other.id !== id), ...shown].sort((a, b) => a.id - b.id),
      true,
    );

  const timer = setInterval(() => {
    const now = { time: performance.now(), done: progress.bytes?.done ?? 0 };
    const [then = now] = samples;
    samples = [...samples, now].slice(-SPEED_WINDOW);
    const bytesPerSecond = Math.max(0, ((now.done - then.done) * 1000) / (now.time - then.time));
    show({ ...progress, id, title, bytesPerSecond, cancel: () => controller.abort() });
  }, TICK_MS);
  const warn = (event: Event): void => event.preventDefault();
  addEventListener('beforeunload', warn);
  try {
    return await work((latest) => (progress = latest), controller.signal);
  } finally {
    removeEventListener('beforeunload', warn);
    clearInterval(timer);
    show();
  }
}
