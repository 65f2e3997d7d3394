import { GatewayError } from '../../ports/errors';
import type { Stat } from '../../ports/file-system';
import { isOnDisk, joinResource, parentOf, relativeWithin, type Resource } from '../../ports/resource';
import type { DenyRules } from '../deny-rules';
import { differsInCase, hashOf, isTaken } from './contents';
import { MAX_JOURNAL_BYTES } from './journal';
import type { Splice } from './operation';
import { pace } from './pace';
import { agreement } from './splices';
import type { Step, Surveyed } from './steps';
import type { Entry, View } from './view';

const MAX_INLINE_BYTES = 16 * 1024;
/** A move is one rename, however much moves. Noting every file of a huge folder would make it take seconds. */
const MAX_ENTRIES_NOTED_IN_A_MOVE = 5000;

/** A place in a workspace, with its name for messages. */
export interface Spot {
  readonly resource: Resource;
  readonly name: string;
  readonly rules: Pick<DenyRules, 'denies' | 'mayDenyWithin'>;
}

/** A step, with what it takes to carry it out. */
export type Action =
  | { readonly step: Extract<Step, { kind: 'add' }>; readonly source: Source }
  | { readonly step: Extract<Step, { kind: 'write' }>; readonly rewrite: Rewrite }
  | { readonly step: Extract<Step, { kind: 'retype' }>; readonly splices: readonly Splice[] }
  | { readonly step: Exclude<Step, { kind: 'add' | 'write' | 'retype' }> };

type Source = ({ readonly bytes: Buffer } | { readonly copyOf: Resource } | { readonly staged: Resource }) & {
  readonly mode?: number;
};

interface Rewrite {
  readonly before: Buffer;
  readonly after: Buffer;
  readonly replaced: Buffer;
  /** The file as it was read, unless an earlier step makes or moves it. */
  readonly read?: Stat;
}

/** The steps of one change. Every check is made as they are added, and nothing is written. */
export class Plan {
  readonly actions: Action[] = [];
  /** How much the journal must hold, beside the record itself. */
  keptBytes = 0;
  /** The files with several names that are given new bytes. */
  private readonly linked = new Map<string, { name: string; after: Buffer }>();

  constructor(
    readonly view: View,
    private readonly id: string,
    private readonly keptFolder: Resource,
    /** Folders that may be neither deleted nor moved. */
    private readonly roots: readonly Resource[],
  ) {}

  /** Makes sure of a folder and its parents. True if it is new. */
  async makeFolder(spot: Pick<Spot, 'resource' | 'name'>, implied: boolean, mode?: number): Promise<boolean> {
    const entry = await this.view.at(spot.resource);
    if (entry?.stat.type === 'directory') return false;
    if (entry || parentOf(spot.resource) === spot.resource) {
      const [code, what] = implied ? (['INVALID_INPUT', 'lies below'] as const) : (['EXISTS', 'is'] as const);
      throw new GatewayError(code, `${spot.name} ${what} something that is not a folder. Choose another path.`);
    }
    await this.makeParent(spot);
    this.actions.push({ step: { kind: 'mkdir', path: spot.resource, implied, mode } });
    this.view.set(spot.resource, { stat: plannedStat('directory', 0, mode ?? 0o755) });
    return true;
  }

  /** Takes an entry away: into the journal, or for good. */
  async remove(spot: Spot, entry: Entry, permanent = false): Promise<void> {
    this.refuseRoot(spot);
    this.refuseUnsaved(spot, entry);
    if (!permanent || spot.rules.mayDenyWithin(spot.resource)) {
      const enough = (_: number, bytes: number): boolean => !permanent && bytes > MAX_JOURNAL_BYTES;
      const contents = await this.view.survey(spot.resource, entry, { enough });
      if (!permanent) this.keep(spot, contents?.reduce((sum, { size }) => sum + size, 0) ?? Infinity);
      await refuseDenied(spot, contents ?? []);
    }
    const to = permanent ? joinResource(spot.resource, `../.${this.id}.${this.actions.length}.tmp`) : this.nextKept();
    this.actions.push({ step: { kind: permanent ? 'purge' : 'remove', from: spot.resource, to } });
    this.view.remove(spot.resource, entry);
  }

  /** What is in the way of `to`. That is not `from` itself, even where names that differ in case are the same. */
  async inTheWay(to: Resource, from: Resource): Promise<Entry | undefined> {
    const entry = await this.view.at(to);
    const isItself = entry?.origin === to && differsInCase(to, from) && !(await isTaken(this.view.files, to, from));
    return isItself ? undefined : entry;
  }

  /** Moves an entry to a free name. */
  async move(from: Spot, entry: Entry, to: Spot, kind: 'move' | 'restore' = 'move'): Promise<void> {
    this.refuseRoot(from);
    const needsAll = kind === 'restore' || [from, to].some(({ rules, resource }) => rules.mayDenyWithin(resource));
    const contents = await this.view.survey(from.resource, entry, {
      hashed: !isOnDisk(from.resource) || !isOnDisk(to.resource),
      enough: (entries) => !needsAll && entries > MAX_ENTRIES_NOTED_IN_A_MOVE,
    });
    for (const spot of [from, to]) await refuseDenied(spot, contents ?? []);
    await this.makeParent(to);
    this.actions.push({ step: { kind, from: from.resource, to: to.resource, contents } });
    this.view.duplicate(from.resource, to.resource, entry, false);
    this.view.remove(from.resource, entry);
  }

  /** Puts a copy of an entry, or a staged one itself, at a free name. */
  async copy(from: Spot, entry: Entry, to: Spot, source: Source): Promise<void> {
    const hashed = !isOnDisk(from.resource) || !isOnDisk(to.resource);
    const contents = (await this.view.survey(from.resource, entry, { hashed })) ?? [];
    for (const spot of [from, to]) await refuseDenied(spot, contents);
    await this.makeParent(to);
    this.actions.push({ step: { kind: 'add', path: to.resource, contents }, source });
    this.view.duplicate(from.resource, to.resource, entry, true);
  }

  /** Makes a file at a free name. */
  async create(spot: Spot, bytes: Buffer, mode?: number): Promise<void> {
    await this.makeParent(spot);
    const entry = { stat: plannedStat('file', bytes.length, mode ?? 0o644), bytes };
    const contents = await this.view.survey(spot.resource, entry);
    this.actions.push({ step: { kind: 'add', path: spot.resource, contents }, source: { bytes, mode } });
    this.view.set(spot.resource, entry);
  }

  /** Gives a file other bytes. */
  async rewrite(spot: Spot, entry: Entry, before: Buffer, after: Buffer): Promise<void> {
    this.refuseUnsaved(spot, entry);
    if (before.equals(after)) return;
    refuseReadOnly(spot, entry);
    if (this.isWrittenAsTwin(spot, entry, after)) return;
    const most = Math.min(before.length, after.length);
    const at = agreement(most, (from, to) => before.compare(after, from, to, from, to) === 0);
    const fromEnd = (bytes: Buffer, from: number, to: number): Buffer =>
      bytes.subarray(bytes.length - to, bytes.length - from);
    const tail = agreement(most - at, (from, to) => fromEnd(before, from, to).equals(fromEnd(after, from, to)));
    const replaced = before.subarray(at, before.length - tail);
    const inline = replaced.length <= MAX_INLINE_BYTES;
    if (!inline) this.keep(spot, replaced.length);
    const step = {
      kind: 'write',
      path: spot.resource,
      before: { hash: await hashOf(before), mtimeMs: entry.stat.mtimeMs },
      after: { hash: await hashOf(after) },
      at,
      length: after.length - tail - at,
      replaced: inline ? { base64: replaced.toString('base64') } : { kept: this.nextKept() },
    } as const;
    const read = entry.origin === spot.resource && !entry.bytes ? entry.stat : undefined;
    this.actions.push({ step, rewrite: { before, after, replaced, read } });
    this.view.set(spot.resource, { ...entry, stat: { ...entry.stat, size: after.length }, bytes: after });
  }

  refuseUnsaved(spot: Spot, entry: Entry): void {
    if (!this.view.unsavedIn(entry)) return;
    const what = entry.stat.type === 'directory' ? `A file in ${spot.name}` : spot.name;
    throw new GatewayError(
      'UNSAVED_CHANGES',
      `${what} has unsaved text in the editor. Ask the user to save or revert it; apply_text_edits works on it as it is.`,
    );
  }

  private isWrittenAsTwin({ name }: Spot, { stat: { identity }, bytes, copied }: Entry, after: Buffer): boolean {
    if (identity === undefined || copied) return false;
    const twin = bytes ? undefined : this.linked.get(identity);
    if (!twin) this.linked.set(identity, { name, after });
    else if (!twin.after.equals(after)) {
      throw new GatewayError(
        'INVALID_INPUT',
        `${name} and ${twin.name} are hard links to one file. Edit it under one name.`,
      );
    }
    return twin !== undefined;
  }

  private makeParent({ resource, name }: Pick<Spot, 'resource' | 'name'>): Promise<boolean> {
    return this.makeFolder({ resource: parentOf(resource), name }, true);
  }

  private refuseRoot({ resource, name }: Spot): void {
    if (!this.roots.some((root) => relativeWithin(resource, root) !== undefined)) return;
    throw new GatewayError(
      'DENIED',
      `${name} is, or holds, a workspace's top folder or the gateway's own. Name the entries inside it instead.`,
    );
  }

  private keep({ name }: Spot, bytes: number): void {
    this.keptBytes += bytes;
    if (this.keptBytes <= MAX_JOURNAL_BYTES) return;
    throw new GatewayError(
      'TOO_LARGE',
      `Keeping ${name} for undo would pass the journal's limit of 2 GiB. To lose it for good, call delete_entry with permanent.`,
    );
  }

  private nextKept(): Resource {
    return joinResource(this.keptFolder, String(this.actions.length));
  }
}

/** The rules for what lies in the gateway's own folders. */
export const NO_RULES: Spot['rules'] = { denies: () => false, mayDenyWithin: () => false };

export function refuseReadOnly({ name }: Spot, { stat }: Entry): void {
  if ((stat.mode & 0o200) !== 0) return;
  throw new GatewayError('DENIED', `${name} is read-only. Ask the user to make it writable.`);
}

async function refuseDenied({ resource, name, rules }: Spot, contents: readonly Surveyed[]): Promise<void> {
  if (!rules.mayDenyWithin(resource)) return;
  for (const { path } of contents) {
    if (rules.denies(joinResource(resource, path))) {
      throw new GatewayError('DENIED', `${name} includes a path that is off limits by the user's settings. Leave it.`);
    }
    await pace();
  }
}

function plannedStat(type: Stat['type'], size: number, mode: number): Stat {
  return { type, size, mode, mtimeMs: 0, links: 1 };
}
