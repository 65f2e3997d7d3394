import { readdirSync, watch, type FSWatcher } from 'node:fs';
import nodePath from 'node:path';

/**
 * Reports changes below a folder, until the result is called. On Linux, Node's recursive watch loses a file that an
 * editor saves by renaming another over it. So there each folder is watched, and new ones need a new call.
 */
export function watchTree(root: string, changed: (path: string) => void): () => void {
  const recursive = process.platform !== 'linux';
  const watchers: FSWatcher[] = [];
  const add = (folder: string): void => {
    try {
      watchers.push(watch(folder, { recursive }, (_, name) => changed(nodePath.join(folder, name ?? ''))));
      for (const entry of recursive ? [] : readdirSync(folder, { withFileTypes: true })) {
        if (entry.isDirectory()) add(nodePath.join(folder, entry.name));
      }
    } catch (error) {
      // A checkout may remove a folder at any moment, which its parent's watcher reports.
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    }
  };
  add(root);
  return () => watchers.forEach((watcher) => watcher.close());
}
