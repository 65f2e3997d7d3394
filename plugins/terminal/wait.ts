import type { Call } from '../../src/sdk';
import type { Execution } from './execution';
import { looksLikePrompt } from './output/prompt';

/** How long a command must be silent before it counts as waiting: after a prompt, and with none to be seen. */
const PROMPT_QUIET_MS = 200;
const BLIND_QUIET_MS = 1500;
const MAX_CHECK_INTERVAL_MS = 2000;
const PROGRESS_MS = 1000;
const SEARCH_BYTES = 256 * 1024;

export interface Wait {
  readonly waitMs: number;
  /** Ends the wait early. It is asked after each change. */
  readonly until?: () => boolean;
}

/**
 * Waits for a command to end or to stop at a prompt. A prompt ends one wait only, so that a caller can wait on while
 * the user answers it.
 */
export async function waitOn(execution: Execution, { waitMs, until }: Wait, call: Call): Promise<void> {
  const deadline = performance.now() + waitMs;
  const progress = setInterval(() => call.progress(lastText(execution, 1).trim() || execution.status), PROGRESS_MS);
  let checkedAt = 0;
  try {
    while (!until?.() && !execution.isOver && !call.signal.aborted && performance.now() < deadline) {
      const { activity, running } = execution;
      // Checks thin out as a silence goes on.
      const interval = Math.min(MAX_CHECK_INTERVAL_MS, Math.max(PROMPT_QUIET_MS, (checkedAt - activity.at) / 2));
      const checkAt = running && !activity.atPrompt ? Math.max(activity.at, checkedAt) + interval : Infinity;
      if (performance.now() < checkAt) {
        await nextChange(execution, Math.min(checkAt, deadline) - performance.now(), call.signal);
      } else if ((await isAtPrompt(execution)) && execution.activity === activity) {
        activity.atPrompt = true;
        return;
      } else checkedAt = performance.now();
    }
  } finally {
    clearInterval(progress);
  }
}

/** A test for whether the output holds `text` in any case, from the line with index `from`. It reads nothing old twice. */
export function seeker({ output }: Execution, text: string, from: number): () => boolean {
  const overlap = text.split('\n').length + 1;
  const wanted = text.toLowerCase();
  let start = from;
  let found = false;
  return () => {
    const { lines } = output;
    for (let at = start, before = ''; !found && at < lines.count;) {
      const span = lines.read(at, Infinity, SEARCH_BYTES);
      found = (before + span.text).toLowerCase().includes(wanted);
      before = span.text.slice(-text.length);
      at += span.count;
    }
    start = Math.max(start, output.fixedLines - overlap);
    return found;
  };
}

async function isAtPrompt(execution: Execution): Promise<boolean> {
  const { activity, running } = execution;
  const state = await running?.inputState();
  if (state === 'no') return false;
  const last = lastText(execution, 12);
  const isFresh = activity.kind === 'output';
  const isOpenLine = /[^\n]$/.test(last);
  if (state === 'maybe' && !(isFresh && looksLikePrompt(last))) return false;
  // With no prompt in sight, the last input or output may still be on its way through the terminal.
  return (isFresh && isOpenLine) || performance.now() - activity.at >= BLIND_QUIET_MS;
}

function lastText({ output: { lines } }: Execution, count: number): string {
  return lines.read(Math.max(0, lines.count - count), count, Infinity).text.slice(-200 * count);
}

function nextChange(execution: Execution, ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      subscription.dispose();
      signal.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, Math.ceil(ms));
    const subscription = execution.changes.add(wake);
    signal.addEventListener('abort', wake);
  });
}
