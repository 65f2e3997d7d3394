import * as vscode from 'vscode';
import { isOnDisk, originOf, relativeWithin, type Resource } from '../../ports/resource';

export function toResource(uri: vscode.Uri): Resource {
  return uri.scheme === 'file' ? uri.fsPath : `${uri.scheme}://${uri.authority}${uri.path || '/'}`;
}

export function toUri(resource: Resource): vscode.Uri {
  if (isOnDisk(resource)) return vscode.Uri.file(resource);
  const origin = originOf(resource);
  const path = resource.slice(origin.length);
  // A provider may keep what it needs in the folder's query, which a resource does not carry.
  const folder = vscode.workspace.workspaceFolders?.find(({ uri }) => relativeWithin(toResource(uri), resource));
  const [scheme = '', authority] = origin.split('://');
  return folder ? folder.uri.with({ path }) : vscode.Uri.from({ scheme, authority, path });
}
