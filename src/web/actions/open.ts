import { at, call, fileUrl, request } from '../gateway/client';
import { selectNames } from '../list/selection';
import { nameOf, parentOf, type Entry, type Place } from '../places/place';
import { go } from '../places/route';
import { showPane, usePanels } from '../shell/panels';
import { ensureTab, type Spot } from '../viewer/tabs';

export function openFolder(folder: Place): void {
  go({ folder, tool: undefined });
  usePanels.setState({ pane: 'list', search: false });
}

export function openFile(file: Place, spot?: Spot): void {
  ensureTab(file, spot);
  go({ file, tool: undefined });
  showPane('viewer');
}

export function openEntry({ isFolder, ...place }: Entry): void {
  if (isFolder) openFolder(place);
  else openFile(place);
}

/** Shows a file or folder, selected, in the folder that holds it. */
export function reveal(place: Place): void {
  openFolder(parentOf(place));
  selectNames(parentOf(place), [nameOf(place)]);
}

/** Opens what may be a folder, a file or nothing at all. */
export async function openPlace(place: Place): Promise<void> {
  try {
    await call('list_directory', { ...at(place), limit: 1 });
    openFolder(place);
  } catch (error) {
    await request(fileUrl(place), { method: 'HEAD' }).catch(() => Promise.reject(error as Error));
    reveal(place);
    openFile(place);
  }
}
