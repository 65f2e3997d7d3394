import { useEffect, useState } from 'react';
import type { WebSession } from '../../server/web/session';
import type { Workspace } from '../gateway/tool-types';
import { selectNames } from '../list/selection';
import { nameOf, parentOf } from '../places/place';
import { go, useRoute } from '../places/route';
import { showPane } from './panels';

/** Opens what the URL names, else the editor's active file, else the first workspace. True once that is done. */
export function useFirstPlace(session: WebSession | undefined, workspaces: readonly Workspace[] | undefined): boolean {
  const [placed, setPlaced] = useState(false);
  useEffect(() => {
    if (placed || !session || !workspaces) return;
    const route = useRoute.getState();
    if (!route.folder) {
      const file = route.file ?? session.activeFile;
      const first = workspaces.find(({ source }) => source === 'workspace');
      go({ file, folder: file ? parentOf(file) : first && { workspaceId: first.id, path: '' } }, { replace: true });
      if (file) selectNames(parentOf(file), [nameOf(file)]);
    }
    if (useRoute.getState().file) showPane('viewer');
    setPlaced(true);
  }, [placed, session, workspaces]);
  return placed;
}
