import { t } from 'i18next';
import { create } from 'zustand';
import { knownWorkspaces } from '../gateway/queries';
import { absolutePathOf } from '../places/absolute-path';
import { keyOf, type Entry, type Place } from '../places/place';
import { toast } from '../ui/toasts';
import { subjectOf } from './batch';
import { moveOrCopy } from './move';

interface Held {
  readonly how: 'move' | 'copy';
  readonly entries: ReadonlyMap<string, Entry>;
}

export const useClipboard = create<Held>(() => ({ how: 'copy', entries: new Map() }));

export function hold(how: Held['how'], entries: readonly Entry[]): void {
  useClipboard.setState({ how, entries: new Map(entries.map((entry) => [keyOf(entry), entry])) });
  if (entries.length > 0) toast({ text: t(`${how}.held`, subjectOf(entries)) });
}

export async function paste(folder: Place): Promise<void> {
  const { how, entries } = useClipboard.getState();
  const count = await moveOrCopy(how, [...entries.values()], folder);
  if (how === 'move' && count > 0) hold('copy', []);
}

export async function copyPaths(places: readonly Place[], form: 'absolute' | 'relative'): Promise<void> {
  const paths = places.map((place) =>
    form === 'absolute' ? absolutePathOf(place, knownWorkspaces()) : place.path || '.',
  );
  await navigator.clipboard.writeText(paths.join('\n'));
  toast({ text: t('copyPath.done', { count: paths.length }) });
}
