import type { Workspace } from '../gateway/tool-types';
import { resolveFrom, type Place } from './place';

type Root = Pick<Workspace, 'id' | 'name' | 'uri' | 'source'>;

const isWindows = (path: string): boolean => /^([a-z]:|\/\/)/i.test(path);

/** With `/` on every system, and none at the end. */
function folderOf({ uri }: Root): string {
  const { protocol, host, pathname } = new URL(uri);
  const path = decodeURIComponent(pathname).replace(/^\/(?=[a-z]:)/i, '');
  return `${protocol === 'file:' && host ? `//${host}` : ''}${path}`.replace(/\/$/, '');
}

/** The path as the gateway's machine spells it. */
export function absolutePathOf(place: Place, workspaces: readonly Root[]): string {
  const workspace = workspaces.find(({ id }) => id === place.workspaceId);
  if (!workspace) return place.path;
  const folder = folderOf(workspace);
  const path = place.path || /^([a-z]:)?$/i.test(folder) ? `${folder}/${place.path}` : folder;
  return isWindows(folder) ? path.replaceAll('/', '\\') : path;
}

/** The place that typed text names: an absolute path, one below `~`, or one relative to `current`. */
export function placeOfTyped(typed: string, current: Place, workspaces: readonly Root[]): Place | undefined {
  const here = absolutePathOf(current, workspaces);
  const windows = isWindows(here.replaceAll('\\', '/'));
  const slashed = (path: string): string => (windows ? path.replaceAll('\\', '/') : path);
  const folded = (path: string): string => (windows ? path.toLowerCase() : path);
  const home = workspaces.find(({ source, name }) => source !== 'workspace' && name === 'Home');

  // Windows Explorer's "Copy as path" adds quotes.
  let text = slashed(typed.trim().replace(/^"(.*)"$/, '$1'));
  if (home) text = text.replace(/^~(?=$|\/)/, () => `${folderOf(home)}/`);
  if (!text.startsWith('/') && !isWindows(text)) text = `${slashed(here)}/${text}`;
  const { path } = resolveFrom({ workspaceId: '', path: '' }, text);

  const holders = workspaces
    .map((workspace) => ({ workspace, top: folderOf(workspace).replace(/^\/+/, '') }))
    .filter(({ top }) => top === '' || folded(`${path}/`).startsWith(folded(`${top}/`)));
  const [deepest] = holders.sort((a, b) => b.top.length - a.top.length);
  return deepest && { workspaceId: deepest.workspace.id, path: path.slice(deepest.top.length).replace(/^\//, '') };
}
