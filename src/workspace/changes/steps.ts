import type { EntryType } from '../../ports/file-system';
import type { Resource } from '../../ports/resource';
import type { ChangedFile, Splice } from './operation';

/** One entry of a file or folder, as it was at some moment. */
export interface Surveyed {
  /** From what was surveyed, with `/` between names. Empty for that itself. */
  readonly path: string;
  readonly type: EntryType;
  readonly size: number;
  readonly mtimeMs: number;
  /** Where it is at hand, or the time cannot be relied on. */
  readonly hash?: string;
}

/** What the journal records before it happens. Each step can be taken back, whether or not it was finished. */
export type Step =
  /** `implied` is for a parent folder, which stays if it has come to hold something else. */
  | { readonly kind: 'mkdir' | 'rmdir'; readonly path: Resource; readonly implied: boolean; readonly mode?: number }
  | { readonly kind: 'add'; readonly path: Resource; readonly contents: readonly Surveyed[] }
  | MoveStep
  | WriteStep
  /** An edit of unsaved text. `before` and `after` are versions of it. */
  | {
      readonly kind: 'retype';
      readonly path: Resource;
      readonly before: string;
      readonly after: string;
      readonly reverse: readonly Splice[];
    };

export interface MoveStep {
  /** `remove` leads into the journal and `restore` out of it; `purge` to a name that goes once the change stands. */
  readonly kind: 'move' | 'remove' | 'restore' | 'purge';
  readonly from: Resource;
  readonly to: Resource;
  readonly contents?: readonly Surveyed[];
}

/** New bytes for a file, `length` of them `at` an offset. The journal holds only the part that they replace. */
export interface WriteStep {
  readonly kind: 'write';
  readonly path: Resource;
  readonly before: { readonly hash: string; readonly mtimeMs: number };
  readonly after: { readonly hash: string };
  readonly at: number;
  readonly length: number;
  readonly replaced: { readonly base64: string } | { readonly kept: Resource };
}

/** A path as the caller named it, and what it led to. */
export interface RecordedPath {
  readonly workspaceId: string;
  readonly relative: string;
  readonly resource: Resource;
  /** Whether the name is a link to `resource`. */
  readonly linked: boolean;
}

/** What the journal says of a change as a whole. */
export interface Summary {
  readonly tool: string;
  readonly by: 'agent' | 'person';
  readonly files: readonly { action: ChangedFile['action']; path: RecordedPath; from?: RecordedPath }[];
  readonly permanent: boolean;
  /** The change that this one takes back. */
  readonly undoes?: string;
}

/** The places in a workspace that a step changes. */
export function touchedBy(step: Step): Resource[] {
  if ('path' in step) return [step.path];
  return step.kind === 'move' ? [step.from, step.to] : [step.kind === 'restore' ? step.to : step.from];
}
