import { watch, type FSWatcher } from 'node:fs';
import { readdir } from 'node:fs/promises';
import nodePath from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { codeOf } from '../../ports/errors';
import { FOREIGN_FOLDERS } from './source-list';
import { inBatches } from './waiting';

const MAX_FOLDERS = 10_000;
const MAX_TOUCHED = 10_000;

/** Watches the folders that hold a workspace's source files, and those that may come to. */
export class FolderWatchers {
  /** Only inotify has an event ready by the time that the write returns. Elsewhere events come too late to rely on. */
  private working = process.platform === 'linux';
  private readonly watchers = new Map<string, FSWatcher>();
  private touched = new Set<string>();

  constructor(private readonly root: string) {}

  /** The paths that were written to since the last call. Undefined if any may have been. */
  async take(): Promise<string[] | undefined> {
    // The second turn follows a poll for events that began after this call did.
    await nextTurn();
    await nextTurn();
    const touched = [...this.touched];
    this.touched = new Set();
    const known = this.working && touched.length < MAX_TOUCHED;
    // A watcher stays with a folder that was moved or deleted, and not with its name.
    const stale = known ? touched.filter((path) => this.watchers.has(path)) : [this.root];
    for (const folder of stale) this.drop(folder);
    return known && stale.length === 0 ? touched : undefined;
  }

  /** Watches what these files need. True if a folder is new, so that files may have come before its watcher did. */
  async cover(files: readonly string[]): Promise<boolean> {
    const holders = new Set([this.root]);
    for (const file of files) {
      for (let up = nodePath.dirname(file); !holders.has(up); up = nodePath.dirname(up)) holders.add(up);
    }
    const before = this.watchers.size;
    for (let level = [this.root]; level.length > 0 && this.working;) {
      level = (await inBatches(level, 64, (folder) => this.enter(folder, holders.has(folder)))).flat();
    }
    return this.watchers.size > before;
  }

  dispose(): void {
    this.working = false;
    this.drop(this.root);
  }

  private async enter(folder: string, holdsSources: boolean): Promise<string[]> {
    this.add(folder);
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    // A folder whose files are all unlisted is an ignored one. A folder with no files may be about to get some.
    if (!holdsSources && entries.some((entry) => entry.isFile())) return [];
    return entries
      .filter((entry) => entry.isDirectory() && !FOREIGN_FOLDERS.includes(entry.name))
      .map(({ name }) => nodePath.join(folder, name));
  }

  private add(folder: string): void {
    if (this.watchers.size >= MAX_FOLDERS) this.dispose();
    if (!this.working || this.watchers.has(folder)) return;
    try {
      const watcher = watch(folder, { persistent: false }, (_, name) => {
        if (this.touched.size < MAX_TOUCHED) this.touched.add(nodePath.join(folder, name ?? ''));
      });
      this.watchers.set(
        folder,
        watcher.on('error', () => this.dispose()),
      );
    } catch (error) {
      if (!['ENOENT', 'EACCES'].includes(codeOf(error) ?? '')) this.dispose();
    }
  }

  private drop(top: string): void {
    for (const [folder, watcher] of this.watchers) {
      if (folder !== top && !folder.startsWith(nodePath.join(top, nodePath.sep))) continue;
      watcher.close();
      this.watchers.delete(folder);
    }
  }
}
