import * as vscode from 'vscode';
import type { Roots } from '../../ports/roots';
import { toResource } from './uris';

/** The window's folders. */
export const windowRoots: Roots = {
  list: () =>
    (vscode.workspace.workspaceFolders ?? []).map(({ name, uri }) => ({
      name,
      uri: uri.toString(),
      resource: toResource(uri),
    })),
  onChange: (listener) => vscode.workspace.onDidChangeWorkspaceFolders(listener),
};
