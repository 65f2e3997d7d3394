import { t } from 'i18next';
import { at, call } from '../gateway/client';
import { listingQuery } from '../gateway/listing';
import { queryClient } from '../gateway/queries';
import { selectNames } from '../list/selection';
import { childOf, nameOf, numbered, parentOf, stemOf, type Place } from '../places/place';
import { forEachEntry, subjectOf } from './batch';
import { announce } from './undo';

/** Each archive goes into a new folder beside it, so that nothing is replaced. */
export async function extract(archives: readonly Place[]): Promise<void> {
  const done = await forEachEntry(t('extract.running'), archives, async (archive, signal) => {
    const folder = parentOf(archive);
    const { items } = await queryClient.query({ ...listingQuery(folder), staleTime: 0 });
    const taken = new Set(items.map(({ name }) => name.toLowerCase()));
    const wanted = { ...childOf(folder, stemOf(nameOf(archive))), isFolder: true };
    let to: Place = wanted;
    for (let number = 2; taken.has(nameOf(to).toLowerCase()); number++) to = numbered(wanted, number);
    const { changeId } = await call('extract_archive', { ...at(archive), toPath: to.path }, signal);
    selectNames(folder, [nameOf(to)]);
    return { ...archive, changeId };
  });
  announce(t('extract.done', subjectOf(done)), { changeIds: done.flatMap(({ changeId }) => changeId ?? []) });
}
