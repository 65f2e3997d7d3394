import { t } from 'i18next';
import { knownWorkspaces } from '../gateway/queries';
import { nameOf, type Place } from './place';

/** What to call a place, which for a workspace's own folder is the workspace's name. */
export function labelOf(place: Place): string {
  if (place.path) return nameOf(place);
  const workspace = knownWorkspaces().find(({ id }) => id === place.workspaceId);
  if (!workspace || workspace.source === 'workspace') return workspace?.name ?? place.workspaceId;
  if (workspace.name === 'Home') return t('tree.home');
  return workspace.name === '/' ? t('tree.root') : workspace.name;
}
