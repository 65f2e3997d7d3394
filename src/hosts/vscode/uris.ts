import { realpathSync } from 'node:fs';
import nodePath from 'node:path';
import * as vscode from 'vscode';
import { isOnDisk, joinResource, originOf, relativeWithin, type Resource } from '../../ports/resource';

const realResources = new WeakMap<vscode.Uri, Resource>();

/** The resource as the URI spells it, which may lead through links. */
export function toResource(uri: vscode.Uri): Resource {
  return uri.scheme === 'file' ? uri.fsPath : `${uri.scheme}://${uri.authority}${uri.path || '/'}`;
}

/** The resource with links resolved, as `Paths` gives it. The disk is asked once for each URI object. */
export function toRealResource(uri: vscode.Uri): Resource {
  let real = realResources.get(uri);
  if (real === undefined) {
    real = uri.scheme === 'file' ? realPath(uri.fsPath) : toResource(uri);
    realResources.set(uri, real);
  }
  return real;
}

/** The URI that the editor knows a resource by: in a folder that was opened through a link, it leads through that. */
export function toUri(resource: Resource): vscode.Uri {
  const folders = vscode.workspace.workspaceFolders ?? [];
  const folder = folders.find(({ uri }) => relativeWithin(toRealResource(uri), resource))?.uri;
  if (isOnDisk(resource)) {
    const below = folder && relativeWithin(toRealResource(folder), resource);
    return vscode.Uri.file(folder && below ? joinResource(folder.fsPath, below) : resource);
  }
  const origin = originOf(resource);
  const path = resource.slice(origin.length);
  const [scheme = '', authority] = origin.split('://');
  // A provider may keep what it needs in the folder's query, which a resource does not carry.
  return folder ? folder.with({ path }) : vscode.Uri.from({ scheme, authority, path });
}

function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    // A document can outlive its file.
    const parent = nodePath.dirname(path);
    return parent === path ? path : nodePath.join(realPath(parent), nodePath.basename(path));
  }
}
