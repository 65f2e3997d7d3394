import { copyFileSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import nodePath from 'node:path';

const SOURCE = 'node_modules';
/** Leaves out programs and bundles, a few of which would outweigh all the source files. */
const MAX_FILE_BYTES = 1024 * 1024;

/** Copies the first `count` files of the project's packages, in order of name, into a folder. Gives their bytes. */
export function copyRealTree(folder: string, count: number): number {
  let copied = 0;
  let bytes = 0;
  for (const path of filesBelow('')) {
    const { size } = statSync(nodePath.join(SOURCE, path));
    if (size > MAX_FILE_BYTES) continue;
    mkdirSync(nodePath.dirname(nodePath.join(folder, path)), { recursive: true });
    copyFileSync(nodePath.join(SOURCE, path), nodePath.join(folder, path));
    bytes += size;
    if (++copied === count) return bytes;
  }
  throw new Error(`${SOURCE} has only ${copied} files, not ${count}. Run npm ci.`);
}

function* filesBelow(folder: string): Generator<string> {
  const entries = readdirSync(nodePath.join(SOURCE, folder), { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = nodePath.join(folder, entry.name);
    if (entry.isFile()) yield path;
    // The hidden folders at the top are tools' caches, which differ from run to run.
    else if (entry.isDirectory() && !path.startsWith('.')) yield* filesBelow(path);
  }
}
