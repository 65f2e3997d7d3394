import type { Resource } from './resource';
import { token } from './token';

/** Zero-based, in UTF-16 units, as in LSP. */
export interface EditorPosition {
  readonly line: number;
  readonly character: number;
}

export interface OpenDocument {
  /** The file's real location, links resolved. */
  readonly resource: Resource;
  readonly languageId: string;
  readonly version: number;
  /** Whether it has unsaved text. */
  readonly dirty: boolean;
  /** Whether the user has a tab for it. */
  readonly visible: boolean;
  text(): string;
}

export interface ActiveEditor {
  readonly document: OpenDocument;
  readonly selections: readonly { start: EditorPosition; end: EditorPosition }[];
}

/** The documents that the user's editor holds. */
export interface Editor {
  /** False in the headless host, which has no documents. */
  readonly present: boolean;
  documents(): readonly OpenDocument[];
  document(resource: Resource): OpenDocument | undefined;
  active(): ActiveEditor | undefined;
  /** Replaces ranges of an open document's `text()`, and does not save. False if the document changed meanwhile. */
  edit(resource: Resource, splices: readonly { start: number; end: number; text: string }[]): Promise<boolean>;
  /** Moves a file or folder so that its tabs and unsaved text follow. False, with nothing done, if it has neither. */
  rename(from: Resource, to: Resource): Promise<boolean>;
  /** Makes a document without unsaved text show what its file holds now. */
  reload(resource: Resource): Promise<void>;
}
export const Editor = token<Editor>('Editor');
