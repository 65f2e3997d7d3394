import type { Located } from '../paths';

/** Replaces the UTF-16 units from `start` up to `end` of a file's text. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  /** Its line ends become the file's own. */
  readonly text: string;
}

/** One step of a change. Later steps see the effect of earlier ones. Missing parent folders are created. */
export type Operation =
  | {
      readonly kind: 'edit';
      readonly path: Located;
      /** Runs under the file's lock, on its current text as `Text.read` gives it. The splices must not overlap. */
      readonly edit: (text: string) => readonly Splice[] | Promise<readonly Splice[]>;
      /** For splices that were computed earlier: the `versionOf` the text that they were computed from. */
      readonly ifVersion?: string;
      readonly encoding?: string;
    }
  | {
      readonly kind: 'write';
      readonly path: Located;
      /** Text takes on an existing file's encoding and line ends; bytes are written as they are. */
      readonly content: string | Uint8Array;
      readonly overwrite: boolean;
      readonly ifVersion?: string;
      /** Permission bits, for a new file. */
      readonly mode?: number;
    }
  | { readonly kind: 'mkdir'; readonly path: Located }
  | { readonly kind: 'delete'; readonly path: Located; readonly permanent?: boolean }
  | { readonly kind: 'move' | 'copy'; readonly from: Located; readonly to: Located; readonly overwrite: boolean }
  | {
      /** Moves a file or folder from `Scratch` into the workspace. A folder is merged into an existing one. */
      readonly kind: 'place';
      readonly staged: string;
      readonly to: Located;
      /** Whether files that are in the way may be replaced. */
      readonly overwrite: boolean;
    };

export interface ChangedFile {
  readonly path: Located;
  readonly action: 'created' | 'modified' | 'deleted' | 'moved';
  /** Where a moved entry was. */
  readonly from?: Located;
  /** A short diff, for an edit. */
  readonly diff?: string;
  /** The `versionOf` the new text, for an edit or a write of text. */
  readonly version?: string;
  /** The file had unsaved text, so it was changed in the editor and left unsaved. */
  readonly unsaved: boolean;
}

export interface Change {
  /** What `undo_change` takes. Empty after a dry run. */
  readonly id: string;
  readonly files: readonly ChangedFile[];
}

/** A change that the journal holds. */
export interface PastChange {
  readonly id: string;
  /** ISO 8601. */
  readonly time: string;
  readonly tool: string;
  readonly by: 'agent' | 'person';
  readonly workspaceId: string;
  /** The first few, from the workspace's top. */
  readonly paths: string[];
  readonly totalPaths: number;
  readonly undone: boolean;
  /** False once something was deleted for good. */
  readonly undoable: boolean;
}
