import type { ReactNode } from 'react';
import { createEntry } from '../actions/create';
import type { Place } from '../places/place';
import { FileIcon } from '../ui/file-icon';
import { NameInput } from './name-input';

export function NewEntry({ folder, kind }: { readonly folder: Place; readonly kind: 'file' | 'folder' }): ReactNode {
  const isFolder = kind === 'folder';
  return (
    <div className="new-entry">
      <FileIcon name="" isFolder={isFolder} />
      <NameInput folder={folder} initial="" isFolder={isFolder} onName={(name) => createEntry(folder, name, kind)} />
    </div>
  );
}
