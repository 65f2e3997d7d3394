import { t } from 'i18next';
import { at, call, hasCode } from '../gateway/client';
import { isWithin, nameOf, parentOf, type Place } from '../places/place';
import { go, useRoute } from '../places/route';
import { ask } from '../ui/questions';
import { toast } from '../ui/toasts';
import { closeSavedTabs } from '../viewer/tabs';
import { forEachEntry, subjectOf } from './batch';
import { announce } from './undo';

/** Asks nothing, since it can be undone, unless an entry is too large for that. */
export async function remove(entries: readonly Place[]): Promise<void> {
  const done = await forEachEntry(t('delete.running'), entries, async (entry, signal) => {
    const result = await call('delete_entry', at(entry), signal).catch((error: unknown) => {
      if (hasCode(error, 'TOO_LARGE')) return removeForGood(entry);
      throw error;
    });
    if (!result) return undefined;
    const { folder } = useRoute.getState();
    if (folder && isWithin(folder, entry)) go({ folder: parentOf(entry) }, { replace: true });
    closeSavedTabs(entry);
    return { ...entry, ...result };
  });
  const kept = done.filter(({ permanent }) => !permanent);
  const text = t('delete.done', subjectOf(done));
  if (done.length > 0 && kept.length === 0) toast({ text });
  announce(text, { changeIds: kept.map(({ changeId }) => changeId) });
}

async function removeForGood(entry: Place): Promise<{ changeId: string; permanent: boolean } | undefined> {
  const { choice } = await ask({
    title: t('delete.forGood.title', { name: nameOf(entry) }),
    body: t('delete.forGood.body'),
    choices: [{ value: 'delete', label: t('delete.forGood'), danger: true }],
  });
  return choice && call('delete_entry', { ...at(entry), permanent: true });
}
