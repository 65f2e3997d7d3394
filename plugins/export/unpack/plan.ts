import { GatewayError } from '../../../src/sdk';
import type { Job } from '../job';
import { damaged, MAX_ENTRIES, tooManyEntries, type ArchiveEntry } from './archive';
import { folderOf, leadsOutside, pathOf, stepsOf } from './names';

/** Something that an extraction creates. */
export interface Planned {
  /** Below the folder that is extracted to. */
  readonly path: string;
  readonly type: 'file' | 'directory' | 'symlink';
  readonly size: number;
  readonly mode?: number;
  readonly mtimeMs?: number;
  readonly target?: string;
  /** For a file: which of the archive's entries, counted from 0, holds its content. */
  readonly source?: number;
}

/** Everything that an archive would create, checked before anything is written. */
export class Plan {
  private readonly byPath = new Map<string, Planned>();

  /** `ignoresCase` is for a disk on which `a` and `A` are one file. */
  constructor(private readonly ignoresCase = process.platform !== 'linux') {}

  /** Each folder comes before its contents. */
  items(): Iterable<Planned> {
    return this.byPath.values();
  }

  async read(entries: AsyncIterable<ArchiveEntry>, freeBytes: number, job: Job): Promise<void> {
    let index = 0;
    let declared = 0;
    for await (const entry of entries) {
      await job.checkpoint();
      job.current = entry.name;
      if (entry.type === 'other') job.skip(entry.name, 'special');
      declared += entry.type === 'other' ? entry.size : Math.max(entry.size, this.add(entry, index));
      if (++index > MAX_ENTRIES || this.byPath.size > MAX_ENTRIES) throw tooManyEntries();
      if (declared > freeBytes) {
        throw new GatewayError(
          'TOO_LARGE',
          `The archive unpacks to more than the ${freeBytes} bytes that are free on the disk. Free some space.`,
        );
      }
    }
    for (const item of this.items()) {
      await job.checkpoint();
      if (item.type === 'symlink') this.checkLink(item);
      job.entriesTotal++;
      job.bytesTotal += item.size;
    }
  }

  /** Returns the bytes that the entry takes on the disk. */
  private add({ name, type, size, mode, mtimeMs, target }: ArchiveEntry, source: number): number {
    const path = pathOf(name);
    if (path === '' && type === 'directory') return 0;
    if (path === '') throw damaged('a file in it has no name');
    const missing: string[] = [];
    let above = folderOf(path);
    for (; above !== '' && !this.at(above); above = folderOf(above)) missing.push(above);
    if (above !== '' && this.at(above)?.type !== 'directory') {
      throw damaged(`${name} lies below ${above}, which is a file or link`);
    }
    for (const folder of missing.reverse()) this.put({ path: folder, type: 'directory', size: 0 });

    if (type === 'file') return this.put({ path, type, size, mode, mtimeMs, source });
    if (type === 'directory' || type === 'symlink') return this.put({ path, type, size: 0, mode, mtimeMs, target });
    // A hard link becomes a copy.
    const original = this.at(pathOf(target ?? ''));
    if (!original || original.type === 'directory') throw damaged(`${name} is a hard link to a file that is not in it`);
    return this.put({ ...original, path });
  }

  /** A later entry replaces an earlier one of the same name, as when a tar is appended to. */
  private put(item: Planned): number {
    const earlier = this.at(item.path);
    if (earlier && (earlier.type === 'directory') !== (item.type === 'directory')) {
      throw damaged(`${item.path} is in it as both a folder and a file or link`);
    }
    if (earlier && earlier.path !== item.path && item.type !== 'directory') {
      throw new GatewayError(
        'CONFLICT',
        `The archive holds ${earlier.path} and ${item.path}, which are one file on this system. Extract it on Linux.`,
      );
    }
    this.byPath.set(this.keyOf(item.path), item);
    return item.size;
  }

  /** `..` may only leave one of the archive's own folders: after a link, it could lead anywhere. */
  private checkLink({ path, target }: Planned): void {
    if (!target) throw damaged(`the link ${path} has no target`);
    const refusal = (): Error => leadsOutside(`The link ${path} -> ${target}`);
    const steps = stepsOf(target);
    if (!steps) throw refusal();
    let reached = folderOf(path);
    for (const step of steps) {
      if (step !== '..') reached = reached ? `${reached}/${step}` : step;
      else if (this.at(reached)?.type === 'directory') reached = folderOf(reached);
      else throw refusal();
    }
  }

  private at(path: string): Planned | undefined {
    return this.byPath.get(this.keyOf(path));
  }

  private keyOf(path: string): string {
    return this.ignoresCase ? path.normalize().toLowerCase() : path;
  }
}
