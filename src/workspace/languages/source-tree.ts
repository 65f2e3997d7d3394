import type { Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { FileChange } from '../../ports/languages';
import type { Ripgrep } from '../walk';
import { FolderWatchers } from './folder-watchers';
import { listSources } from './source-list';
import { inBatches } from './waiting';

/** A server that was running before the first look may not have heard yet of a change this recent. */
const RECENT_MS = 2000;
const IGNORE_FILE = /[\\/]\.(git|rg)?ignore$/;
const MAX_EXTRA = 100;

const statOf = (file: string): Promise<Stats | undefined> => stat(file).catch(() => undefined);
const stampOf = ({ ino, size, ctimeMs, mtimeMs }: Stats): string => `${ino} ${size} ${ctimeMs} ${mtimeMs}`;

/** Tells which source files below a folder on the disk have changed, up to the moment of asking. */
export class SourceTree {
  private readonly watchers: FolderWatchers;
  private stamps?: Map<string, string>;
  private readonly ignored = new Set<string>();
  /** Ignored files that a server was given, which no watcher covers. */
  private readonly extra = new Map<string, string>();
  private mustScan = true;

  constructor(
    private readonly root: string,
    private readonly ripgrep: Ripgrep,
    private readonly matters: (file: string) => boolean,
  ) {
    this.watchers = new FolderWatchers(root);
  }

  has(file: string): boolean {
    return this.stamps?.has(file) ?? false;
  }

  /** Reports changes to this file too, even if it is ignored. */
  async follow(file: string): Promise<void> {
    if (this.has(file) || this.extra.has(file)) return;
    const stats = await statOf(file);
    if (stats) this.extra.set(file, stampOf(stats));
    for (const oldest of [...this.extra.keys()].slice(0, -MAX_EXTRA)) this.extra.delete(oldest);
  }

  /** What changed since the last call. Calls must not overlap. */
  async changes(): Promise<FileChange[]> {
    const touched = await this.watchers.take();
    const written = (touched ?? []).filter((path) => this.has(path));
    this.mustScan ||= !touched || (await inBatches(touched, 64, (path) => this.isNews(path))).includes(true);

    const changes = new Map(written.map((file): [string, FileChange['kind']] => [file, 'changed']));
    if (this.mustScan) await this.scan(changes);
    else if (this.stamps) await compare(written, this.stamps, changes);
    for (const path of touched ?? []) if (!this.has(path) && this.matters(path)) this.ignored.add(path);
    await compare([...this.extra.keys()], this.extra, changes);
    for (const [file, kind] of changes) if (kind === 'deleted') this.ignored.delete(file);
    return Array.from(changes, ([resource, kind]) => ({ resource, kind }));
  }

  dispose(): void {
    this.watchers.dispose();
  }

  /** Whether a path that was written to can alter the list of files. */
  private async isNews(path: string): Promise<boolean> {
    if (IGNORE_FILE.test(path)) return true;
    if (this.has(path)) return false;
    const stats = await statOf(path);
    if (!stats) this.ignored.delete(path);
    return stats !== undefined && (stats.isDirectory() || (this.matters(path) && !this.ignored.has(path)));
  }

  private async scan(changes: Map<string, FileChange['kind']>): Promise<void> {
    const list = (): Promise<string[]> => listSources(this.ripgrep, this.root, ['--files']);
    let files = await list();
    for (let rounds = 0; rounds < 3 && (await this.watchers.cover(files)); rounds++) files = await list();
    this.ignored.clear();

    const since = this.stamps ? 0 : Date.now() - RECENT_MS;
    const stamps = (this.stamps ??= new Map<string, string>());
    await compare([...new Set([...stamps.keys(), ...files.filter(this.matters)])], stamps, changes, since);
    this.mustScan = false;
  }
}

/** Brings the stamps of these files up to date, and notes each difference. */
async function compare(
  files: readonly string[],
  stamps: Map<string, string>,
  changes: Map<string, FileChange['kind']>,
  since = 0,
): Promise<void> {
  await inBatches(files, 256, async (file) => {
    const [before, stats] = [stamps.get(file), await statOf(file)];
    if (!stats?.isFile()) {
      if (stamps.delete(file)) changes.set(file, 'deleted');
    } else if (stampOf(stats) !== before) {
      stamps.set(file, stampOf(stats));
      if (stats.ctimeMs >= since) changes.set(file, before === undefined ? 'created' : 'changed');
    }
  });
}
