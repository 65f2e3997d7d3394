import type { OpenDocument } from '../../ports/editor';
import type { FileSystem, Stat } from '../../ports/file-system';
import { joinResource, parentOf, relativeWithin, type Resource } from '../../ports/resource';
import { changedMeanwhile, hashOf, hashOfFile, walk } from './contents';
import { pace } from './pace';
import type { Surveyed } from './steps';

/** A file or folder, as it will be once the steps planned so far have run. */
export interface Entry {
  readonly stat: Stat;
  /** Where it is now, if it is anywhere yet. */
  readonly origin?: Resource;
  /** True for a copy, which does not take its origin's unsaved text along. */
  readonly copied?: boolean;
  readonly bytes?: Buffer;
  readonly unsavedText?: string;
}

export interface SurveyOptions {
  readonly hashed?: boolean;
  /** Ends the survey early. It is asked with the totals so far. */
  readonly enough?: (entries: number, bytes: number) => boolean;
}

/** Says whether a file that had this time once had this content, so that a new time alone is no change. */
export type WasOnce = (mtimeMs: number, hash: string) => Promise<boolean>;

/** The files as they will be after part of a change, so that all of it can be checked before any of it is made. */
export class View {
  private readonly planned = new Map<Resource, Entry | undefined>();
  private readonly realFolders = new Set<Resource>();

  constructor(
    readonly files: FileSystem,
    private readonly unsaved: readonly OpenDocument[] = [],
    private readonly signal?: AbortSignal,
  ) {}

  async at(resource: Resource): Promise<Entry | undefined> {
    if (this.planned.has(resource)) return this.planned.get(resource);
    for (let below = resource; this.planned.size > 0 && parentOf(below) !== below; below = parentOf(below)) {
      const folder = parentOf(below);
      if (!this.planned.has(folder)) continue;
      const { origin, stat, copied } = this.planned.get(folder) ?? {};
      if (origin === undefined || stat?.type !== 'directory') return undefined;
      return this.real(joinResource(origin, relativeWithin(folder, resource) ?? ''), copied);
    }
    return this.real(resource);
  }

  set(resource: Resource, entry: Entry | undefined): void {
    this.planned.set(resource, entry);
  }

  /** Puts an entry at `to` as well, with what is planned inside it. */
  duplicate(from: Resource, to: Resource, entry: Entry, copied: boolean): void {
    const again = (one: Entry): Entry => (copied ? { ...one, copied, unsavedText: undefined } : one);
    for (const [path, inner] of this.plannedIn(from, entry)) this.set(joinResource(to, path), inner && again(inner));
    this.set(to, again(entry));
  }

  remove(resource: Resource, entry: Entry): void {
    for (const [path] of this.plannedIn(resource, entry)) this.planned.delete(joinResource(resource, path));
    this.set(resource, undefined);
  }

  /** A document with unsaved text that is this entry, or lies in it. */
  unsavedIn({ origin, copied }: Entry): OpenDocument | undefined {
    if (origin === undefined || copied) return undefined;
    return this.unsaved.find(({ resource }) => relativeWithin(origin, resource) !== undefined);
  }

  async isEmpty(folder: Resource, entry: Entry): Promise<boolean> {
    const planned = new Map(this.plannedIn(folder, entry));
    const real = entry.origin === undefined ? [] : await this.files.readDirectory(entry.origin);
    return real.every(({ name }) => planned.has(name)) && [...planned.values()].every((inner) => !inner);
  }

  /** An entry and all that is in it. Undefined if that is `enough`. */
  async survey(resource: Resource, entry: Entry): Promise<Surveyed[]>;
  async survey(resource: Resource, entry: Entry, options: SurveyOptions): Promise<Surveyed[] | undefined>;
  async survey(resource: Resource, entry: Entry, options: SurveyOptions = {}): Promise<Surveyed[] | undefined> {
    let all = await this.surveyAsItIs(entry, options);
    for (const [path, inner] of this.plannedIn(resource, entry).sort(([a], [b]) => a.length - b.length)) {
      const found = inner ? await this.surveyAsItIs(inner, options) : [];
      if (!all || !found) return undefined;
      all = all
        .filter((one) => one.path !== path && !one.path.startsWith(`${path}/`))
        .concat(found.map((one) => ({ ...one, path: one.path ? `${path}/${one.path}` : path })));
      await pace();
    }
    return all;
  }

  /** The first of the entries `now` in `resource` that is not as it was `then`. */
  async newIn(
    resource: Resource,
    now: readonly Surveyed[],
    then: readonly Surveyed[],
    wasOnce?: WasOnce,
  ): Promise<Surveyed | undefined> {
    const earlier = new Map(then.map((one) => [one.path, one]));
    for (const one of now) {
      const old = earlier.get(one.path);
      if (old?.type !== one.type) return one;
      if (one.type === 'directory') continue;
      if (old.size !== one.size) return one;
      if (old.hash === undefined && isSameTime(old.mtimeMs, one.mtimeMs)) continue;
      const origin = one.type === 'file' ? (await this.at(joinResource(resource, one.path)))?.origin : undefined;
      const hash = one.hash ?? (origin && (await hashOfFile(this.files, origin)));
      if (hash === undefined || (old.hash ? old.hash !== hash : !(await wasOnce?.(old.mtimeMs, hash)))) return one;
    }
    return undefined;
  }

  private async surveyAsItIs(entry: Entry, { hashed, enough }: SurveyOptions): Promise<Surveyed[] | undefined> {
    const { stat, origin, bytes } = entry;
    if (bytes) return [{ path: '', type: 'file', size: bytes.length, mtimeMs: 0, hash: await hashOf(bytes) }];
    if (origin === undefined) return [{ path: '', type: stat.type, size: 0, mtimeMs: 0 }];
    const all: Surveyed[] = [];
    let size = 0;
    for await (const found of walk(this.files, origin, stat)) {
      this.signal?.throwIfAborted();
      for (const one of found) {
        const needsHash = hashed && one.type === 'file';
        all.push(needsHash ? { ...one, hash: await hashOfFile(this.files, joinResource(origin, one.path)) } : one);
        size += one.size;
      }
      if (enough?.(all.length, size)) return undefined;
    }
    return all;
  }

  private plannedIn(folder: Resource, { stat }: Entry): [path: string, entry: Entry | undefined][] {
    if (stat.type !== 'directory') return [];
    return [...this.planned].flatMap(([resource, entry]) => {
      const path = resource.startsWith(folder) ? relativeWithin(folder, resource) : undefined;
      return path === undefined || path === '.' ? [] : [[path, entry]];
    });
  }

  private async real(origin: Resource, copied?: boolean): Promise<Entry | undefined> {
    const [stat] = await Promise.all([this.files.stat(origin), this.refuseLinkAbove(origin)]);
    return stat && { stat, origin, copied };
  }

  /** Paths are checked before they are locked. A link that has been moved into one since could lead anywhere. */
  private async refuseLinkAbove(resource: Resource): Promise<void> {
    const folder = parentOf(resource);
    if (this.realFolders.has(folder)) return;
    const real = (await this.files.resolve(folder)).resource;
    if (real !== folder && (await this.hasLinkIn(folder))) throw changedMeanwhile(folder);
    this.realFolders.add(folder);
  }

  /** A real path can also differ in case alone. */
  private async hasLinkIn(folder: Resource): Promise<boolean> {
    if ((await this.files.stat(folder))?.type === 'symlink') return true;
    return parentOf(folder) !== folder && this.hasLinkIn(parentOf(folder));
  }
}

/** A copy keeps whole milliseconds, and on some volumes only even seconds. */
function isSameTime(then: number, now: number): boolean {
  return Math.round(then) === Math.round(now) || (now % 1000 === 0 && now > 0 && Math.abs(then - now) <= 2000);
}
