import { t } from 'i18next';
import { at, call, Refusal } from '../gateway/client';
import { selectNames } from '../list/selection';
import { resolveFrom, type Place } from '../places/place';
import { openFile } from './open';
import { announce } from './undo';

/** As in VS Code, a name may hold folders, and one that ends in `/` is a folder. */
export async function createEntry(folder: Place, name: string, kind: 'file' | 'folder'): Promise<void> {
  const place = resolveFrom(folder, name);
  const isFile = kind === 'file' && !name.endsWith('/');
  const result = await call(isFile ? 'create_file' : 'create_directory', at(place));
  if ('created' in result && !result.created) throw new Refusal('EXISTS', t('clash.title', { name }));
  selectNames(folder, name.split('/', 1));
  announce(t('create.done', { name }), { changeIds: [result.changeId] });
  if (isFile) openFile(place);
}
