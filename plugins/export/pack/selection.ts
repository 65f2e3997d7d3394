import {
  codeOf,
  GatewayError,
  nameOf,
  parentOf,
  relativeWithin,
  type FileSystem,
  type Located,
  type Resource,
  type Stat,
  type Walk,
} from '../../../src/sdk';
import type { Job } from '../job';

const STATS_AT_ONCE = 256;

type Found = Pick<Member, 'name' | 'resource'>;

/** Something to put in an archive. */
export interface Member {
  /** Its name in the archive. A folder's ends in `/`. */
  readonly name: string;
  readonly resource: Resource;
  readonly type: 'file' | 'directory' | 'symlink';
  /** Of a file's content, or of a link's target. */
  readonly size: number;
  readonly mode: number;
  readonly mtimeMs: number;
  readonly target?: string;
}

export interface Selection {
  /** The folder that names start from. */
  readonly parent: Resource;
  /** None lies in another. */
  readonly tops: readonly Located[];
  /** What to call the export, without an extension. */
  readonly title: string;
}

export function selectionOf(paths: readonly Located[]): Selection {
  const unique = new Map(paths.map((path) => [path.entry, path]));
  const tops = [...unique.values()].filter(({ entry }) => !ancestorsOf(entry).some((above) => unique.has(above)));
  const first = tops[0]?.entry ?? '';
  const holdsAll = (folder: Resource): boolean =>
    tops.every(({ entry }) => relativeWithin(folder, entry) !== undefined);
  const parent = [...ancestorsOf(first), first].find(holdsAll);
  if (parent === undefined) {
    throw new GatewayError('INVALID_INPUT', 'The paths are on different drives or file systems. Export each apart.');
  }
  return { parent, tops, title: nameOf(tops.length === 1 ? first : parent) || 'export' };
}

/** Nearest first. */
function ancestorsOf(resource: Resource): Resource[] {
  const parent = parentOf(resource);
  return parent === resource ? [] : [parent, ...ancestorsOf(parent)];
}

export function changedMeanwhile(name: string, how: string): GatewayError {
  return new GatewayError(
    'CONFLICT',
    `${name} ${how} during the export. Export again once nothing writes to it, or leave it out.`,
  );
}

/** Everything in the selection, each folder before its contents. `onMember` may throw to stop early. */
export async function listMembers(
  { parent, tops }: Selection,
  { files, walk }: { files: FileSystem; walk: Walk },
  job: Job,
  onMember: (member: Member) => void,
): Promise<Member[]> {
  async function* found(): AsyncGenerator<Found> {
    for (const top of tops) {
      const name = relativeWithin(parent, top.entry) ?? '.';
      // The top of a drive has no name of its own.
      const prefix = name === '.' ? '' : `${name}/`;
      if (prefix) yield { name, resource: top.entry };
      if ((await files.stat(top.entry))?.type !== 'directory') continue;
      const below = walk.entries(top, {
        signal: job.signal,
        onSkipped: ({ path }, reason) => job.skip(prefix + path, reason),
      });
      for await (const { path, resource } of below) yield { name: prefix + path, resource };
    }
  }

  async function describe({ name, resource }: Found, known?: Stat): Promise<Member | 'unreadable' | 'special'> {
    // Asking again tells a file that is gone from one that is refused.
    const stat = known ?? (await files.stat(resource));
    // A name that is not valid UTF-8 comes with this mark, and cannot be used to reach its file.
    if (!stat && name.includes('\uFFFD')) return 'unreadable';
    if (!stat) throw changedMeanwhile(name, 'vanished');
    const { type, size, mode, mtimeMs } = stat;
    if (type === 'other') return 'special';
    if (type === 'file') return { name, resource, type, size, mode, mtimeMs };
    if (type === 'directory') return { name: `${name}/`, resource, type, size: 0, mode, mtimeMs };
    const target = await files.readLink(resource);
    return { name, resource, type, size: Buffer.byteLength(target), mode, mtimeMs, target };
  }

  const members: Member[] = [];
  async function add(batch: readonly Found[]): Promise<void> {
    await job.checkpoint();
    const names = batch.map(({ name }) => name);
    const stats = await files.statAll(parent, names);
    for (const [index, entry] of batch.entries()) {
      const member = await describe(entry, stats[index]).catch(unlessUnreadable);
      if (typeof member === 'string') job.skip(entry.name, member);
      else {
        members.push(member);
        job.current = member.name;
        job.entriesTotal++;
        job.bytesTotal += member.size;
        onMember(member);
      }
    }
  }

  const pending: Found[] = [];
  for await (const entry of found()) if (pending.push(entry) === STATS_AT_ONCE) await add(pending.splice(0));
  await add(pending);
  return members;
}

/** The system may refuse a file, or on Windows another program may hold it. */
export function unlessUnreadable(error: unknown): 'unreadable' {
  if (codeOf(error) === 'DENIED' || codeOf((error as Error).cause) === 'EBUSY') return 'unreadable';
  throw error;
}
