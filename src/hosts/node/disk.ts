import { closeSync, constants, fstatSync, lstatSync, openSync, readSync, type Dirent, type Stats } from 'node:fs';
import fs from 'node:fs/promises';
import nodePath from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { codeOf } from '../../ports/errors';
import type { DirectoryEntry, EntryType, FileSystem, OpenFile, Stat } from '../../ports/file-system';
import { diskError, onDisk } from './disk-errors';
import { copyTree, removeTree } from './disk-trees';

const MAX_LINK_HOPS = 40;
const SLICE_MS = 8;
const OWNER = { uid: process.geteuid?.(), gid: process.getegid?.() };
const STREAM_CHUNK_BYTES = 1024 * 1024;

/** The local disk, in both hosts. */
export class Disk implements FileSystem {
  resolve(path: string): Promise<{ resource: string; exists: boolean }> {
    return onDisk(path, resolve(path, 0));
  }

  async stat(path: string): Promise<Stat | undefined> {
    const stats = await onDisk(path, fs.lstat(path).catch(unlessMissing));
    return stats && toStat(stats);
  }

  statAll(folder: string, names: readonly string[]): Promise<(Stat | undefined)[]> {
    return inSlices(names, (name) => toStat(lstatSync(folder + nodePath.sep + name)));
  }

  async readDirectory(path: string): Promise<DirectoryEntry[]> {
    const entries = await onDisk(path, fs.readdir(path, { withFileTypes: true }));
    return entries.map((entry) => ({ name: entry.name, type: typeOf(entry) }));
  }

  readLink(path: string): Promise<string> {
    return onDisk(path, fs.readlink(path));
  }

  async open(path: string): Promise<OpenFile> {
    // Without O_NONBLOCK, opening a FIFO waits for a writer for ever.
    const handle = await onDisk(path, fs.open(path, constants.O_RDONLY | constants.O_NONBLOCK));
    try {
      // Opening has just fetched the attributes, so this does not wait on the disk.
      const stat = toStat(fstatSync(handle.fd));
      if (stat.type !== 'file') throw diskError(stat.type === 'directory' ? 'EISDIR' : 'ENXIO', path);
      return {
        stat,
        read: (position, length) => onDisk(path, readFully(handle, position, length)),
        stream: (range) => handle.createReadStream({ start: 0, ...range, highWaterMark: STREAM_CHUNK_BYTES }),
        // Nothing was written, so no caller has anything to wait for.
        close: () => Promise.resolve(void handle.close().catch(() => undefined)),
      };
    } catch (error) {
      await handle.close();
      throw error;
    }
  }

  readAll(files: readonly { resource: string; size: number }[]): Promise<(Buffer | undefined)[]> {
    return inSlices(files, ({ resource, size }) => {
      const descriptor = openSync(resource, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
      try {
        const buffer = Buffer.allocUnsafe(size + 1);
        return readSync(descriptor, buffer, 0, size + 1, 0) === size ? buffer.subarray(0, size) : undefined;
      } finally {
        closeSync(descriptor);
      }
    });
  }

  writeFile(path: string, content: Uint8Array | AsyncIterable<Uint8Array>, mode?: number): Promise<void> {
    return onDisk(path, fs.writeFile(path, content, { mode }));
  }

  async overwrite(path: string, content: Uint8Array): Promise<void> {
    // Truncating first would give up the file's blocks, which a full disk might not give back.
    await onDisk(path, fs.writeFile(path, content, { flag: 'r+' }));
    await onDisk(path, fs.truncate(path, content.length));
  }

  async createDirectory(path: string): Promise<void> {
    await onDisk(path, fs.mkdir(path, { recursive: true }));
  }

  createLink(path: string, target: string): Promise<void> {
    return onDisk(path, fs.symlink(target, path));
  }

  async setAttributes(path: string, { mode, mtimeMs }: { mode?: number; mtimeMs?: number }): Promise<void> {
    if (mtimeMs !== undefined) await onDisk(path, fs.lutimes(path, new Date(), new Date(Math.round(mtimeMs))));
    if (mode !== undefined) await onDisk(path, fs.chmod(path, mode));
  }

  rename(from: string, to: string): Promise<void> {
    return onDisk(to, fs.rename(from, to));
  }

  copy(from: string, to: string, signal?: AbortSignal): Promise<void> {
    return copyTree(from, to, signal);
  }

  remove(path: string): Promise<void> {
    return onDisk(path, removeTree(path));
  }

  removeIfEmpty(path: string): Promise<boolean> {
    const unlessInUse = (error: unknown): boolean => {
      if (codeOf(error) !== 'ENOTEMPTY' && codeOf(error) !== 'EEXIST') unlessMissing(error);
      return false;
    };
    return onDisk(
      path,
      fs.rmdir(path).then(() => true, unlessInUse),
    );
  }

  async freeSpace(path: string): Promise<number> {
    const { bavail, bsize } = await onDisk(path, fs.statfs(path));
    return bavail * bsize;
  }
}

/** A promise for each item costs several times its system calls, so these block, a slice at a time. */
async function inSlices<T, R>(items: readonly T[], work: (item: T) => R): Promise<(R | undefined)[]> {
  const results: (R | undefined)[] = [];
  let since = performance.now();
  for (const item of items) {
    try {
      results.push(work(item));
    } catch {
      results.push(undefined);
    }
    if (performance.now() - since < SLICE_MS) continue;
    await setImmediate();
    since = performance.now();
  }
  return results;
}

async function resolve(path: string, hops: number): Promise<{ resource: string; exists: boolean }> {
  const real = await fs.realpath(path).catch(unlessMissing);
  if (real !== undefined) return { resource: real, exists: true };
  if (nodePath.dirname(path) === path) return { resource: path, exists: false };
  const { resource: parent } = await resolve(nodePath.dirname(path), hops);
  const resource = nodePath.join(parent, nodePath.basename(path));
  // A write through a dangling link lands where the link points, so that is the place to check.
  const target = await fs.readlink(resource).catch(() => undefined);
  if (target === undefined) return { resource, exists: false };
  if (hops >= MAX_LINK_HOPS) throw diskError('ELOOP', path);
  // Not path.join, which would fold a `..` that follows another link.
  return resolve(nodePath.isAbsolute(target) ? target : `${parent}${nodePath.sep}${target}`, hops + 1);
}

async function readFully(handle: fs.FileHandle, position: number, length: number): Promise<Buffer> {
  const buffer = Buffer.allocUnsafe(length);
  let filled = 0;
  while (filled < length) {
    const { bytesRead } = await handle.read(buffer, filled, length - filled, position + filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return buffer.subarray(0, filled);
}

function unlessMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error;
}

function typeOf(entry: Dirent | Stats): EntryType {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'directory';
  return entry.isSymbolicLink() ? 'symlink' : 'other';
}

function toStat(stats: Stats): Stat {
  return {
    type: typeOf(stats),
    size: stats.size,
    mtimeMs: stats.mtimeMs,
    mode: stats.mode & 0o7777,
    links: stats.nlink,
    identity: stats.nlink > 1 && stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined,
    // Never on Windows, which has no such ids, and where a new file would lose the old one's access list.
    replaceable: stats.nlink === 1 && stats.uid === OWNER.uid && stats.gid === OWNER.gid,
  };
}
