import { constants, type Stats } from 'node:fs';
import fs from 'node:fs/promises';
import nodePath from 'node:path';
import { codeOf } from '../../ports/errors';
import { diskError, onDisk } from './disk-errors';

/** Enough to keep Node's file threads busy, and few enough that other calls get their turn. */
const COPIES_AT_ONCE = 8;

/** Copies with modes and times. `fs.cp` takes one file at a time, and cannot be cancelled. */
export async function copyTree(from: string, to: string, signal?: AbortSignal): Promise<void> {
  const folders: { path: string; stats: Stats }[] = [];
  const pending = [''];
  const copyEntry = async (below: string): Promise<void> => {
    const [source, target] = [from + below, to + below];
    const stats = await onDisk(source, fs.lstat(source));
    if (stats.isDirectory()) {
      await onDisk(target, fs.mkdir(target, { mode: stats.mode | 0o700 }));
      folders.push({ path: target, stats });
      for (const name of await onDisk(source, fs.readdir(source))) pending.push(below + nodePath.sep + name);
      return;
    }
    if (stats.isSymbolicLink()) await onDisk(target, fs.symlink(await onDisk(source, fs.readlink(source)), target));
    else if (stats.isFile()) await copyFile(source, target);
    else throw diskError('ENXIO', source);
    await onDisk(target, fs.lutimes(target, stats.atime, stats.mtime));
  };
  while (pending.length > 0) {
    signal?.throwIfAborted();
    // All must settle before a failure is reported, or one could still write after the caller has cleaned up.
    const results = await Promise.allSettled(pending.splice(-COPIES_AT_ONCE).map(copyEntry));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }
  // Last, and from the inside out, since a folder may be read-only. Some volumes have no modes to set.
  for (const { path, stats } of folders.reverse()) await fs.chmod(path, stats.mode).catch(() => undefined);
}

async function copyFile(source: string, target: string): Promise<void> {
  try {
    await fs.copyFile(source, target, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
  } catch (error) {
    await onDisk(source, fs.access(source, constants.R_OK));
    throw diskError(codeOf(error), target, error);
  }
}

/** Removes everything, also from the user's own read-only folders. */
export async function removeTree(path: string): Promise<void> {
  const remove = (): Promise<void> => fs.rm(path, { recursive: true, force: true, maxRetries: 3 });
  try {
    await remove();
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return;
    if (codeOf(error) !== 'EACCES') throw error;
    await fs.access(nodePath.dirname(path), constants.W_OK);
    await unlock(path);
    await remove();
  }
}

async function unlock(path: string): Promise<void> {
  const stats = await fs.lstat(path).catch(() => undefined);
  if (!stats?.isDirectory()) return;
  if ((stats.mode & 0o700) !== 0o700) await fs.chmod(path, stats.mode | 0o700);
  for (const name of await fs.readdir(path)) await unlock(nodePath.join(path, name));
}
