import * as vscode from 'vscode';
import type { ActiveEditor, Editor, OpenDocument } from '../../ports/editor';
import { GatewayError } from '../../ports/errors';
import { originOf, relativeWithin, type Resource } from '../../ports/resource';
import { service } from '../../ports/token';
import { toRealResource, toUri } from './uris';

/** The window's open documents. */
@service()
export class WindowEditor implements Editor {
  readonly present = true;

  documents(): OpenDocument[] {
    return vscode.workspace.textDocuments.map(describe);
  }

  document(resource: Resource): OpenDocument | undefined {
    const [document] = documentsOf(resource);
    return document && describe(document);
  }

  active(): ActiveEditor | undefined {
    const editor = vscode.window.activeTextEditor;
    return editor && { document: describe(editor.document), selections: editor.selections };
  }

  async edit(resource: Resource, splices: Parameters<Editor['edit']>[1]): Promise<boolean> {
    const [document] = documentsOf(resource);
    if (!document) return false;
    const edit = new vscode.WorkspaceEdit();
    for (const { start, end, text } of splices) {
      edit.replace(document.uri, new vscode.Range(document.positionAt(start), document.positionAt(end)), text);
    }
    return vscode.workspace.applyEdit(edit);
  }

  async rename(from: Resource, to: Resource): Promise<boolean> {
    const moves = (uri: vscode.Uri): boolean => relativeWithin(from, toRealResource(uri)) !== undefined;
    if (vscode.workspace.textDocuments.some(({ isDirty, uri }) => isDirty && moves(uri))) {
      const edit = new vscode.WorkspaceEdit();
      edit.renameFile(toUri(from), toUri(to));
      if (await vscode.workspace.applyEdit(edit)) return true;
      throw new GatewayError('UNSAVED_CHANGES', `The editor did not move ${from}. Ask the user to save it first.`);
    }
    if (originOf(from) !== originOf(to) || !tabUris().some(moves)) return false;
    // Tabs follow this too, and unlike a workspace edit it does not invite extensions to rewrite imports.
    return vscode.workspace.fs.rename(toUri(from), toUri(to)).then(
      () => true,
      // The caller's own attempt will say why.
      () => false,
    );
  }

  async reload(resource: Resource): Promise<void> {
    for (const { uri, encoding, isDirty } of documentsOf(resource)) {
      if (isDirty) continue;
      // The file watcher is late, and skips excluded folders. Reopening in another encoding is the one way to have a
      // document read again, so this names the same encoding in other words: one that is unsupported means UTF-8.
      await vscode.workspace.openTextDocument(uri, { encoding: encoding === 'utf8' ? 'none' : encoding.toUpperCase() });
      await vscode.workspace.openTextDocument(uri, { encoding });
    }
  }
}

/** Links can give one file several documents. One with unsaved text comes first. */
function documentsOf(resource: Resource): vscode.TextDocument[] {
  return vscode.workspace.textDocuments
    .filter(({ uri }) => toRealResource(uri) === resource)
    .sort((a, b) => Number(b.isDirty) - Number(a.isDirty));
}

function tabUris(): vscode.Uri[] {
  const inputs = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ input }) => input));
  return inputs.flatMap((input) =>
    input instanceof vscode.TabInputText ||
    input instanceof vscode.TabInputCustom ||
    input instanceof vscode.TabInputNotebook
      ? [input.uri]
      : [],
  );
}

function describe(document: vscode.TextDocument): OpenDocument {
  const { uri, languageId, version, isDirty } = document;
  return {
    resource: toRealResource(uri),
    languageId,
    version,
    dirty: isDirty,
    get visible() {
      return tabUris().some((shown) => shown.toString() === uri.toString());
    },
    text: () => document.getText(),
  };
}
