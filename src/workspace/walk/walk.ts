import { GatewayError } from '../../ports/errors';
import { FileSystem, type EntryType } from '../../ports/file-system';
import { joinResource, type Resource } from '../../ports/resource';
import { inject, service } from '../../ports/token';
import type { Located } from '../paths';

export interface WalkedEntry {
  /** From the folder that is walked, with `/` between names. */
  readonly path: string;
  readonly resource: Resource;
  readonly type: EntryType;
}

export interface WalkOptions {
  readonly signal?: AbortSignal;
  /** Told of each denied entry, and of each folder that could not be read. */
  readonly onSkipped?: (entry: WalkedEntry, reason: 'denied' | 'unreadable') => void;
}

/** Finds what is below a folder. Links are never followed, and denied paths never shown. */
@service()
export class Walk {
  constructor(@inject(FileSystem) private readonly fileSystem: FileSystem) {}

  /** Everything below a folder, ignored or not, each folder before its contents. */
  async *entries(folder: Located, { signal, onSkipped }: WalkOptions = {}): AsyncGenerator<WalkedEntry> {
    const pending: WalkedEntry[] = [{ path: '', resource: folder.resource, type: 'directory' }];
    for (let parent = pending.pop(); parent; parent = pending.pop()) {
      signal?.throwIfAborted();
      const children = await this.fileSystem.readDirectory(parent.resource).catch((error: unknown) => {
        if (parent.path === '' || !(error instanceof GatewayError)) throw error;
        onSkipped?.(parent, 'unreadable');
        return [];
      });
      for (const { name, type } of children) {
        const entry = {
          path: parent.path ? `${parent.path}/${name}` : name,
          resource: joinResource(parent.resource, name),
          type,
        };
        if (folder.rules.denies(entry.resource)) onSkipped?.(entry, 'denied');
        else {
          yield entry;
          if (type === 'directory') pending.push(entry);
        }
      }
    }
  }

  /** The files below a folder that ignore files do not exclude, as sorted paths from the workspace's top. */
  async files(folder: Located, options: { includeIgnored?: boolean; signal?: AbortSignal } = {}): Promise<string[]> {
    const prefix = folder.relative === '.' ? '' : `${folder.relative}/`;
    const found: string[] = [];
    for await (const { path, type } of this.entries(folder, options)) if (type === 'file') found.push(prefix + path);
    return found.sort();
  }
}
