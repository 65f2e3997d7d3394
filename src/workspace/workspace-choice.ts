import nodePath from 'node:path';
import { GatewayError } from '../ports/errors';
import { relativeWithin, type Resource } from '../ports/resource';
import type { Access } from './access';

/** A folder that calls can reach. */
export interface Workspace {
  /** Short, readable, and the same after a restart. */
  readonly id: string;
  readonly name: string;
  readonly uri: string;
  /** `workspace` for a folder that the user opened; for any other, the machine that it is on. */
  readonly source: 'workspace' | 'local' | 'remote';
  /** The folder as it was opened, which may lead through links. */
  readonly opened: Resource;
  /** The folder with links resolved. */
  readonly root: Resource;
}

/** Each folder once, as it was first given. */
export function distinct(workspaces: readonly Workspace[]): Workspace[] {
  return workspaces.filter((workspace, index) => workspaces.findIndex(({ root }) => root === workspace.root) === index);
}

/** Where an absolute path lies in a workspace, under either of the workspace's names. */
export function relativeIn(workspace: Workspace, absolute: Resource): string | undefined {
  return relativeWithin(workspace.root, absolute) ?? relativeWithin(workspace.opened, absolute);
}

/** The innermost workspace that holds an absolute path. */
export function workspaceHolding(workspaces: readonly Workspace[], absolute: Resource): Workspace | undefined {
  return workspaces
    .filter((workspace) => relativeIn(workspace, absolute) !== undefined)
    .sort((a, b) => b.root.length - a.root.length)[0];
}

/** The named workspace, else the one that holds an absolute `path`, else the URL's, else the only one. */
export function chooseWorkspace(
  workspaces: readonly Workspace[],
  { workspaceId, defaultWorkspace }: Pick<Access, 'workspaceId' | 'defaultWorkspace'>,
  path?: string,
): Workspace {
  if (workspaceId) return workspaceNamed(workspaces, workspaceId);
  if (path !== undefined && nodePath.isAbsolute(path)) {
    const holder = workspaceHolding(workspaces, path);
    if (!holder) throw outside(path, workspaces);
    return holder;
  }
  if (defaultWorkspace) return workspaceNamed(workspaces, defaultWorkspace);
  const opened = workspaces.filter(({ source }) => source === 'workspace');
  if (workspaces.length === 0) throw new GatewayError('NOT_FOUND', 'No folder is open. Ask the user to open one.');
  return theOnly(opened.length > 0 ? opened : workspaces);
}

export function outside(path: string, workspaces: readonly Workspace[]): GatewayError {
  const folders = workspaces.map(({ opened }) => opened).join(', ') || 'an open folder';
  return new GatewayError('OUTSIDE_WORKSPACE', `${path} leads outside the workspace. Use a path inside ${folders}.`);
}

function workspaceNamed(workspaces: readonly Workspace[], wanted: string): Workspace {
  const byId = workspaces.find(({ id }) => id === wanted);
  if (byId) return byId;
  const isFolder = (workspace: Workspace): boolean =>
    workspace.uri === wanted || (nodePath.isAbsolute(wanted) && relativeIn(workspace, wanted) === '.');
  const matches = workspaces.filter((workspace) => workspace.name === wanted || isFolder(workspace));
  if (matches.length > 0) return theOnly(matches);
  throw new GatewayError(
    'NOT_FOUND',
    `No open workspace is called ${wanted}; its window may have closed. Open now: ${listed(workspaces) || 'none'}.`,
  );
}

function theOnly(candidates: readonly Workspace[]): Workspace {
  if (candidates.length === 1 && candidates[0]) return candidates[0];
  throw new GatewayError('AMBIGUOUS_WORKSPACE', `Several workspaces fit. Pass workspaceId: ${listed(candidates)}.`);
}

function listed(workspaces: readonly Workspace[]): string {
  return workspaces.map(({ id, opened }) => `${id} (${opened})`).join(', ');
}
