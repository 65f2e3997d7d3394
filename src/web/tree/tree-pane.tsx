import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { CommandContextMenu } from '../actions/command-context-menu';
import { runKey, type Target } from '../actions/commands';
import { openFolder } from '../actions/open';
import type { Place } from '../places/place';
import { useRoute } from '../places/route';
import { FolderTree } from './folder-tree';

const targetOf = (folder: Place): Target => ({ folder, entries: [{ ...folder, isFolder: true }] });

export function TreePane(): ReactNode {
  const folder = useRoute((route) => route.folder);
  const [menuFolder, setMenuFolder] = useState<Place>({ workspaceId: '', path: '' });
  return (
    <CommandContextMenu target={targetOf(menuFolder)}>
      <nav className="pane tree-pane" aria-label={t('tree.title')}>
        <FolderTree
          selected={folder}
          onSelect={openFolder}
          onMenu={setMenuFolder}
          onKey={(event, focused) => runKey(event, targetOf(focused))}
        />
      </nav>
    </CommandContextMenu>
  );
}
