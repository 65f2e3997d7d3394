import { FileSystem, IgnoreRules, inject, service, type DirectoryEntry, type Located } from '../../../src/sdk';
import { Listings } from './listings';
import { shownName } from './names';
import { inListingOrder } from './order';

/** How many folders are read before their turn, so that the walk seldom waits for the disk. */
const READ_AHEAD = 64;

/** Takes a line of the tree, and the path of the folder that it is in. False ends the walk. */
type Visit = (line: string, folder: string) => boolean;

interface Folder {
  /** From the top of the walk: empty, or ending in `/`. */
  readonly path: string;
  readonly depth: number;
  readonly entries: readonly DirectoryEntry[];
  readonly ignore: IgnoreRules;
  /** For the first entries, which are the subfolders: each one, or the mark that says why it is not entered. */
  readonly subfolders: Promise<Folder | string>[];
}

/** Draws a folder as an indented tree, reading little more of it than is asked for. */
@service()
export class Tree {
  constructor(
    @inject(FileSystem) private readonly files: FileSystem,
    private readonly listings: Listings,
  ) {}

  /** `wanted` is how many lines the caller expects to take. No reading is done ahead for more than those. */
  async walk(
    top: Located,
    { maxDepth, wanted }: { maxDepth: number; wanted: number },
    signal: AbortSignal,
    visit: Visit,
  ): Promise<void> {
    let ahead = 0;
    let unread = wanted;

    // It may never be awaited, so it never fails.
    const enter = async (parent: Folder, entry: DirectoryEntry): Promise<Folder | string> => {
      try {
        if (parent.ignore.ignores(entry)) return '(ignored)';
        if (parent.depth === maxDepth) return '…';
        const path = `${parent.path}${entry.name}/`;
        const entries = await this.entriesOf(top, path);
        const ignore = await parent.ignore.enter(entry.name, entries);
        const folder = { path, depth: parent.depth + 1, entries, ignore, subfolders: [] };
        unread -= entries.length;
        readSubfolders(folder, 0);
        return folder;
      } catch {
        return '(unreadable)';
      }
    };

    const readSubfolders = (folder: Folder, needed: number): void => {
      const { entries, subfolders } = folder;
      for (let next = entries[subfolders.length]; next?.type === 'directory'; next = entries[subfolders.length]) {
        if (subfolders.length >= needed && (ahead >= READ_AHEAD || unread <= 0)) return;
        ahead++;
        subfolders.push(enter(folder, next).finally(() => ahead--));
      }
    };

    const draw = async (folder: Folder): Promise<boolean> => {
      signal.throwIfAborted();
      const indent = '  '.repeat(folder.depth - 1);
      for (const [index, entry] of folder.entries.entries()) {
        readSubfolders(folder, index + 1);
        const inside = entry.type === 'directory' ? await folder.subfolders[index] : undefined;
        const mark = typeof inside === 'string' ? ` ${inside}` : '';
        if (!visit(`${indent}${shownName(entry)}${mark}`, folder.path)) return false;
        if (typeof inside === 'object' && !(await draw(inside))) return false;
      }
      return true;
    };

    const [entries, ignore] = await Promise.all([this.entriesOf(top, ''), IgnoreRules.of(this.files, top)]);
    await draw({ path: '', depth: 1, entries, ignore, subfolders: [] }).finally(() => (unread = 0));
  }

  private async entriesOf(top: Located, below: string): Promise<DirectoryEntry[]> {
    return inListingOrder(await this.listings.visibleIn(top, below), ({ type }) => type === 'directory');
  }
}
