import * as vscode from 'vscode';
import type { ActiveEditor, Editor, OpenDocument } from '../../ports/editor';
import type { Resource } from '../../ports/resource';
import { service } from '../../ports/token';
import { toResource } from './uris';

/** The window's open documents. */
@service()
export class WindowEditor implements Editor {
  readonly present = true;

  documents(): OpenDocument[] {
    return vscode.workspace.textDocuments.map(describe);
  }

  document(resource: Resource): OpenDocument | undefined {
    return this.documents().find((document) => document.resource === resource);
  }

  active(): ActiveEditor | undefined {
    const editor = vscode.window.activeTextEditor;
    return editor && { document: describe(editor.document), selections: editor.selections };
  }
}

function describe(document: vscode.TextDocument): OpenDocument {
  const { uri, languageId, version, isDirty } = document;
  return {
    resource: toResource(uri),
    languageId,
    version,
    dirty: isDirty,
    get visible() {
      return vscode.window.tabGroups.all.some(({ tabs }) =>
        tabs.some(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString()),
      );
    },
    text: () => document.getText(),
  };
}
