import { t } from 'i18next';
import { call } from '../gateway/client';
import { refreshFiles } from '../gateway/queries';
import { track } from '../transfers/transfers';
import { toast, toastError } from '../ui/toasts';

/** The changes that one action of the user made, and how to take back what it did to the page itself. */
export interface Step {
  readonly changeIds: readonly string[];
  readonly onUndone?: () => void;
}

let steps: Step[] = [];

/** Says what was done, with an offer to undo it. */
export function announce(text: string, step: Step): void {
  void refreshFiles();
  if (step.changeIds.length === 0) return;
  steps.push(step);
  toast({ text, action: { label: t('undo'), run: () => void undo(step) } });
}

export function canUndo(): boolean {
  return steps.length > 0;
}

export async function undo(step: Step | undefined = steps.at(-1)): Promise<void> {
  if (!step) return;
  // The history panel may undo a change that is also one of these steps.
  const ids = new Set(step.changeIds);
  steps = steps
    .map((other) => ({ ...other, changeIds: other.changeIds.filter((id) => !ids.has(id)) }))
    .filter(({ changeIds }) => changeIds.length > 0);
  const failures: unknown[] = [];
  // One file that has changed since is no reason to leave the others as they are.
  const finished = await track(t('undo'), async (report, signal) => {
    for (const [index, changeId] of step.changeIds.toReversed().entries()) {
      if (signal.aborted) return false;
      report({ share: index / ids.size });
      await call('undo_change', { changeId }).catch((error: unknown) => failures.push(error));
    }
    return true;
  });
  if (failures.length > 0) toastError(failures[0], t('undo.failed', { count: failures.length }));
  else if (finished) {
    step.onUndone?.();
    toast({ text: t('undo.done') });
  }
  await refreshFiles();
}
