import { create } from 'zustand';
import { openFolder } from '../actions/open';
import type { Place } from '../places/place';
import { pickFromDisk, type Incoming } from './incoming';

/** While `answer` is set, the user is being asked where an upload goes. */
export const useFolderRequest = create<{ readonly answer?: (folder?: Place) => void }>(() => ({}));

async function askWhere(): Promise<Place | undefined> {
  const folder = await new Promise<Place | undefined>((answer) => useFolderRequest.setState({ answer }));
  useFolderRequest.setState({ answer: undefined });
  if (folder) openFolder(folder);
  return folder;
}

export async function uploadTo(folder: Place | undefined, incoming: readonly Incoming[]): Promise<void> {
  if (incoming.length === 0) return;
  const destination = folder ?? (await askWhere());
  if (destination) await (await import('./upload')).upload(incoming, destination);
}

export async function pickAndUpload(what: 'files' | 'folder', folder?: Place): Promise<void> {
  await uploadTo(folder, await pickFromDisk(what));
}
