import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import {
  FileSystem,
  GatewayError,
  inject,
  isOnDisk,
  joinResource,
  Paths,
  service,
  type DirectoryEntry,
  type Located,
} from '../../../src/sdk';
import { inListingOrder } from './order';

const BATCH = 500;
/** A folder with fewer entries is read again about as quickly as it is remembered. */
const MIN_REMEMBERED = 1000;
const MAX_REMEMBERED = 16;
/** The coarsest clock of a file system (FAT). A change within it may leave a folder's time as it was. */
const CLOCK_TICK_MS = 2000;
/** Some network and FUSE file systems never change a folder's time, and a link's target can change by itself. */
const REMEMBERED_MS = 10_000;

export interface ListedEntry extends DirectoryEntry {
  readonly leadsTo?: 'file' | 'directory';
}

export interface Listing {
  readonly entries: readonly ListedEntry[];
  readonly mtimeMs: number;
  /** Stands for the entries' names and types. */
  readonly version: string;
}

/** The entries of a folder that its caller may see, in order. */
@service()
export class Listings {
  /** The latest large folders, which a file manager's list and tree are likely to be polling or paging through. */
  private recent: { folder: Located; readAt: number; listing: WeakRef<Listing> }[] = [];

  constructor(
    @inject(FileSystem) private readonly files: FileSystem,
    private readonly paths: Paths,
  ) {}

  async of(folder: Located, signal: AbortSignal): Promise<Listing> {
    const readAt = Date.now();
    const mtimeMs = (await this.files.stat(folder.resource))?.mtimeMs ?? 0;
    const known = this.remembered(folder, readAt);
    if (known?.mtimeMs === mtimeMs) return known;

    const found = await this.visibleIn(folder);
    const resolved: ListedEntry[] = found.filter(({ type }) => type !== 'symlink');
    const links = found.filter(({ type }) => type === 'symlink');
    for (let from = 0; from < links.length; from += BATCH / 10) {
      signal.throwIfAborted();
      resolved.push(
        ...(await Promise.all(links.slice(from, from + BATCH / 10).map((link) => this.follow(folder, link)))),
      );
    }
    const entries = await inListingOrder(resolved, ({ type, leadsTo }) => (leadsTo ?? type) === 'directory');
    const listing = { entries, mtimeMs, version: await versionOfEntries(entries) };
    if (entries.length >= MIN_REMEMBERED && isOnDisk(folder.resource) && readAt - mtimeMs > CLOCK_TICK_MS) {
      this.recent = [{ folder, readAt, listing: new WeakRef(listing) }, ...this.recent].slice(0, MAX_REMEMBERED);
    }
    return listing;
  }

  /** The entries of `top`, or of a folder below it, less the denied ones. In no order. */
  async visibleIn(top: Located, below = ''): Promise<DirectoryEntry[]> {
    const resource = joinResource(top.resource, below);
    const entries = await this.files.readDirectory(resource);
    if (!top.rules.mayDenyWithin(resource)) return entries;
    // Through a link, an entry has two paths, and a rule may name either.
    const asWritten = joinResource(top.workspace.root, `${top.relative}/${below}`);
    const parents = [...new Set([resource, asWritten])];
    const visible: DirectoryEntry[] = [];
    for (const [index, entry] of entries.entries()) {
      if (index % BATCH === BATCH - 1) await setImmediate();
      if (!parents.some((parent) => top.rules.denies(joinResource(parent, entry.name)))) visible.push(entry);
    }
    return visible;
  }

  private remembered({ resource, relative, rules }: Located, now: number): Listing | undefined {
    const known = this.recent.find(
      ({ folder }) => folder.resource === resource && folder.relative === relative && folder.rules === rules,
    );
    return known && now - known.readAt <= REMEMBERED_MS ? known.listing.deref() : undefined;
  }

  /** A link that dangles, loops, or leads where the caller may not go all look alike. */
  private async follow(folder: Located, link: DirectoryEntry): Promise<ListedEntry> {
    try {
      const { resource } = await this.paths.below(folder, link.name);
      const type = (await this.files.stat(resource))?.type;
      if (type === 'file' || type === 'directory') return { ...link, leadsTo: type };
      if (type !== 'symlink') return link;
      // A provider does not resolve links: only trying tells.
      const opens = await this.files.readDirectory(resource).then(Boolean, () => false);
      return { ...link, leadsTo: opens ? 'directory' : 'file' };
    } catch (error) {
      if (error instanceof GatewayError) return link;
      throw error;
    }
  }
}

async function versionOfEntries(entries: readonly ListedEntry[]): Promise<string> {
  const hash = createHash('sha1');
  for (let from = 0; from < entries.length; from += 20 * BATCH) {
    if (from > 0) await setImmediate();
    hash.update(JSON.stringify(entries.slice(from, from + 20 * BATCH)));
  }
  return hash.digest('hex').slice(0, 10);
}
