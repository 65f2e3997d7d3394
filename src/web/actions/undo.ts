import { t } from 'i18next';
import { call } from '../gateway/client';
import { refreshFiles } from '../gateway/queries';
import { toast, toastError } from '../ui/toasts';

/** The changes that one action of the user made, and how to take back what it did to the page itself. */
export interface Step {
  readonly changeIds: readonly string[];
  readonly onUndone?: () => void;
}

const steps: Step[] = [];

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
  if (steps.includes(step)) steps.splice(steps.indexOf(step), 1);
  const failures: unknown[] = [];
  // One file that has changed since is no reason to leave the others as they are.
  for (const changeId of step.changeIds.toReversed()) {
    await call('undo_change', { changeId }).catch((error: unknown) => failures.push(error));
  }
  if (failures.length > 0) toastError(failures[0], t('undo.failed', { count: failures.length }));
  else {
    step.onUndone?.();
    toast({ text: t('undo.done') });
  }
  await refreshFiles();
}
