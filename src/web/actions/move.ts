import { t } from 'i18next';
import { call } from '../gateway/client';
import { selectNames } from '../list/selection';
import { labelOf } from '../places/label';
import { childOf, isSame, isWithin, nameOf, parentOf, resolveFrom, type Entry, type Place } from '../places/place';
import { go, useRoute } from '../places/route';
import { moveTabs } from '../viewer/tabs';
import { forEachEntry, subjectOf } from './batch';
import { Clashes, writeBeside } from './clashes';
import { announce, type Step } from './undo';

interface Moved {
  readonly from: Place;
  readonly to: Place;
  readonly changeId: string;
}

/** Keeps the open folder and files open under their new names. */
function follow(from: Place, to: Place): void {
  const moved = (place: Place): Place =>
    isWithin(place, from) ? { workspaceId: to.workspaceId, path: to.path + place.path.slice(from.path.length) } : place;
  const { folder, file } = useRoute.getState();
  moveTabs(moved);
  go({ folder: folder && moved(folder), file: file && moved(file) }, { replace: true });
}

function stepOf(moves: readonly Moved[]): Step {
  return {
    changeIds: moves.map(({ changeId }) => changeId),
    onUndone: () => moves.forEach(({ from, to }) => follow(to, from)),
  };
}

export async function moveOrCopy(how: 'move' | 'copy', entries: readonly Entry[], folder: Place): Promise<number> {
  const isHere = (entry: Entry): boolean => isSame(parentOf(entry), folder);
  const sources = how === 'move' ? entries.filter((entry) => !isHere(entry)) : entries;
  const clashes = new Clashes(sources.length);
  const done = await forEachEntry(t(`${how}.running`), sources, async (from, signal) => {
    if (clashes.cancelled) return undefined;
    const write = async (to: Place, overwrite: boolean): Promise<Moved> => {
      const source = { fromWorkspaceId: from.workspaceId, fromPath: from.path };
      const input = { ...source, toWorkspaceId: to.workspaceId, toPath: to.path, overwrite };
      const { changeId } = await call(`${how}_entry`, input, signal);
      if (how === 'move') follow(from, to);
      return { from, to, changeId };
    };
    const to = { ...childOf(folder, nameOf(from)), isFolder: from.isFolder };
    return isHere(from) ? writeBeside(to, write) : clashes.write(to, write);
  });

  const arrived = done.map(({ to }) => to);
  const step = how === 'move' ? stepOf(done) : { changeIds: done.map(({ changeId }) => changeId) };
  if (isSame(folder, useRoute.getState().folder)) selectNames(folder, arrived.map(nameOf));
  announce(t(`${how}.done`, { ...subjectOf(arrived), folder: labelOf(folder) }), step);
  return done.length;
}

export async function rename(from: Entry, name: string): Promise<void> {
  const folder = parentOf(from);
  const moved = await new Clashes(1).write(
    { ...resolveFrom(folder, name), isFolder: from.isFolder },
    async (to, overwrite) => {
      const input = { workspaceId: from.workspaceId, fromPath: from.path, toPath: to.path, overwrite };
      return { from, to, changeId: (await call('rename_entry', input)).changeId };
    },
  );
  if (!moved) return;
  follow(from, moved.to);
  selectNames(folder, [nameOf(moved.to)]);
  announce(t('rename.done', { name: nameOf(moved.to) }), stepOf([moved]));
}
