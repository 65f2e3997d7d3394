import { FileSystem, IgnoreRules, inject, service, type DirectoryEntry, type Located } from '../../../src/sdk';
import { Listings } from './listings';
import { shownName } from './names';
import { inListingOrder } from './order';

/** How many folders are read before their turn, so that the disk and the walk work at the same time. */
const READ_AHEAD = 16;

/** Takes a line of the tree, and the path of the folder that it is in. False ends the walk. */
type Visit = (line: string, folder: string) => boolean;

interface Contents {
  readonly entries: readonly DirectoryEntry[];
  readonly ignore: IgnoreRules;
}

/** Draws a folder as an indented tree, reading little more of it than is asked for. */
@service()
export class Tree {
  constructor(
    @inject(FileSystem) private readonly files: FileSystem,
    private readonly listings: Listings,
  ) {}

  async walk(top: Located, maxDepth: number, signal: AbortSignal, visit: Visit): Promise<void> {
    const draw = async ({ entries, ignore }: Contents, folder: string, depth: number): Promise<boolean> => {
      signal.throwIfAborted();
      const indent = '  '.repeat(depth - 1);
      const reads: Promise<Contents | string>[] = [];
      for (const [index, entry] of entries.entries()) {
        for (let next = entries[reads.length]; next?.type === 'directory'; next = entries[reads.length]) {
          if (reads.length > index + READ_AHEAD) break;
          reads.push(this.enter(top, folder, next, ignore, depth < maxDepth));
        }
        const inside = index < reads.length ? await reads[index] : undefined;
        if (!visit(`${indent}${shownName(entry)}${typeof inside === 'string' ? ` ${inside}` : ''}`, folder))
          return false;
        if (typeof inside === 'object' && !(await draw(inside, `${folder}${entry.name}/`, depth + 1))) return false;
      }
      return true;
    };
    const [entries, ignore] = await Promise.all([this.entriesOf(top, ''), IgnoreRules.of(this.files, top)]);
    await draw({ entries, ignore }, '', 1);
  }

  /** A subfolder's contents, or the mark that says why they are left out. It may never be awaited, so it never fails. */
  private async enter(
    top: Located,
    parent: string,
    entry: DirectoryEntry,
    ignore: IgnoreRules,
    deeper: boolean,
  ): Promise<Contents | string> {
    try {
      if (ignore.ignores(entry)) return '(ignored)';
      if (!deeper) return '…';
      const entries = await this.entriesOf(top, parent + entry.name);
      return { entries, ignore: await ignore.enter(entry.name, entries) };
    } catch {
      return '(unreadable)';
    }
  }

  private async entriesOf(top: Located, below: string): Promise<DirectoryEntry[]> {
    return inListingOrder(await this.listings.visibleIn(top, below), ({ type }) => type === 'directory');
  }
}
