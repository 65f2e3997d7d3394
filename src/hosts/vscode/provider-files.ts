import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import * as vscode from 'vscode';
import { codeOf, GatewayError } from '../../ports/errors';
import type { DirectoryEntry, EntryType, FileSystem, OpenFile, Stat } from '../../ports/file-system';
import { joinResource, originOf, type Resource } from '../../ports/resource';
import { diskError } from '../node/disk-errors';
import { toUri } from './uris';

const SYSTEM_CODES: Readonly<Record<string, string>> = {
  FileNotFound: 'ENOENT',
  FileExists: 'EEXIST',
  FileNotADirectory: 'ENOTDIR',
  FileIsADirectory: 'EISDIR',
  NoPermissions: 'EACCES',
};

/** Folders of other schemes, through `workspace.fs`. It has no streams, modes or ways to read a link. */
export class ProviderFiles implements FileSystem {
  async resolve(resource: Resource): Promise<{ resource: Resource; exists: boolean }> {
    return { resource, exists: (await this.stat(resource)) !== undefined };
  }

  async stat(resource: Resource): Promise<Stat | undefined> {
    try {
      const { type, size, mtime, permissions } = await through(resource, (fs, uri) => fs.stat(uri));
      const mode = (type & vscode.FileType.Directory ? 0o755 : 0o644) & (permissions ? 0o555 : 0o777);
      return { type: typeOf(type), size, mtimeMs: mtime, mode, links: 1 };
    } catch (error) {
      if (codeOf(error) === 'NOT_FOUND' || codeOf(error) === 'INVALID_INPUT') return undefined;
      throw error;
    }
  }

  statAll(folder: Resource, names: readonly string[]): Promise<(Stat | undefined)[]> {
    return Promise.all(names.map((name) => this.stat(joinResource(folder, name)).catch(() => undefined)));
  }

  async readDirectory(resource: Resource): Promise<DirectoryEntry[]> {
    const entries = await through(resource, (fs, uri) => fs.readDirectory(uri));
    return entries.map(([name, type]) => ({ name, type: typeOf(type) }));
  }

  readLink(resource: Resource): Promise<string> {
    return Promise.reject(noLinks(resource));
  }

  async open(resource: Resource): Promise<OpenFile> {
    const stat = await this.stat(resource);
    if (!stat || stat.type === 'directory') throw diskError(stat ? 'EISDIR' : 'ENOENT', resource);
    const content = await through(resource, (fs, uri) => fs.readFile(uri));
    const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
    return {
      stat: { ...stat, type: 'file', size: bytes.length },
      read: (position, length) => Promise.resolve(bytes.subarray(position, position + length)),
      stream: (range) => Readable.from([range ? bytes.subarray(range.start, range.end + 1) : bytes]),
      close: () => Promise.resolve(),
    };
  }

  readAll(files: readonly { resource: Resource; size: number }[]): Promise<(Buffer | undefined)[]> {
    const read = async ({ resource, size }: (typeof files)[number]): Promise<Buffer | undefined> => {
      const content = await through(resource, (fs, uri) => fs.readFile(uri)).catch(() => undefined);
      return content?.length === size ? Buffer.from(content) : undefined;
    };
    return Promise.all(files.map(read));
  }

  async writeFile(resource: Resource, content: Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
    const bytes = content instanceof Uint8Array ? content : await buffer(content);
    await through(resource, (fs, uri) => fs.writeFile(uri, bytes));
  }

  overwrite(resource: Resource, content: Uint8Array): Promise<void> {
    return this.writeFile(resource, content);
  }

  createDirectory(resource: Resource): Promise<void> {
    return through(resource, (fs, uri) => fs.createDirectory(uri));
  }

  createLink(resource: Resource): Promise<void> {
    return Promise.reject(noLinks(resource));
  }

  setAttributes(): Promise<void> {
    return Promise.resolve();
  }

  rename(from: Resource, to: Resource): Promise<void> {
    if (originOf(from) !== originOf(to)) return Promise.reject(diskError('EXDEV', to));
    return through(to, (fs, uri) => fs.rename(toUri(from), uri, { overwrite: true }));
  }

  copy(from: Resource, to: Resource): Promise<void> {
    return through(to, (fs, uri) => fs.copy(toUri(from), uri));
  }

  async remove(resource: Resource): Promise<void> {
    if (await this.stat(resource)) await through(resource, (fs, uri) => fs.delete(uri, { recursive: true }));
  }

  async removeIfEmpty(resource: Resource): Promise<boolean> {
    if ((await this.stat(resource))?.type !== 'directory' || (await this.readDirectory(resource)).length > 0)
      return false;
    await this.remove(resource);
    return true;
  }

  freeSpace(): Promise<number> {
    return Promise.resolve(Infinity);
  }
}

async function through<T>(
  resource: Resource,
  work: (fs: vscode.FileSystem, uri: vscode.Uri) => Thenable<T>,
): Promise<T> {
  try {
    return await work(vscode.workspace.fs, toUri(resource));
  } catch (error) {
    throw diskError(SYSTEM_CODES[codeOf(error) ?? ''], resource, error);
  }
}

function typeOf(type: vscode.FileType): EntryType {
  if (type & vscode.FileType.SymbolicLink) return 'symlink';
  if (type & vscode.FileType.Directory) return 'directory';
  return type & vscode.FileType.File ? 'file' : 'other';
}

function noLinks(resource: Resource): GatewayError {
  return new GatewayError('UNSUPPORTED', `${resource} is in a folder whose provider cannot read or make links.`);
}
