import type { Readable } from 'node:stream';
import type { Resource } from './resource';
import { token } from './token';

/** `other` is a FIFO, a socket or a device. */
export type EntryType = 'file' | 'directory' | 'symlink' | 'other';

export interface DirectoryEntry {
  readonly name: string;
  readonly type: EntryType;
}

export interface Stat {
  readonly type: EntryType;
  readonly size: number;
  readonly mtimeMs: number;
  /** Permission bits. */
  readonly mode: number;
  /** How many names the file has. */
  readonly links: number;
  /** For a file with several names: the same under each of them. */
  readonly identity?: string;
  /** True if a new file renamed over it would be its equal. Otherwise that loses its other names, or its owner. */
  readonly replaceable?: boolean;
}

/** A regular file, open for reading. */
export interface OpenFile {
  readonly stat: Stat;
  /** Gives fewer bytes than asked for only at the end of the file. */
  read(position: number, length: number): Promise<Buffer>;
  /** Streams the bytes from `start` to `end`, both included, then closes the file. */
  stream(range?: { start: number; end: number }): Readable;
  close(): Promise<void>;
}

/**
 * Files, with no policy: callers pass resources that `Paths` has checked, and write to a workspace only through
 * `Changes`. Every failure is a `GatewayError` that names the resource.
 */
export interface FileSystem {
  /** Resolves every link, dangling ones too. The names at the end need not exist. */
  resolve(resource: Resource): Promise<{ resource: Resource; exists: boolean }>;
  /** Describes the entry itself, not what it links to. Undefined if there is none. */
  stat(resource: Resource): Promise<Stat | undefined>;
  /** Like `stat`, for many paths below one folder. Undefined for one that is gone or cannot be described. */
  statAll(folder: Resource, names: readonly string[]): Promise<(Stat | undefined)[]>;
  readDirectory(resource: Resource): Promise<DirectoryEntry[]>;
  readLink(resource: Resource): Promise<string>;
  /** Refuses anything but a regular file, without waiting on it. */
  open(resource: Resource): Promise<OpenFile>;
  /** Many small files whose sizes are known. Undefined for one that cannot be read, or has another size. */
  readAll(files: readonly { resource: Resource; size: number }[]): Promise<(Buffer | undefined)[]>;

  writeFile(resource: Resource, content: Uint8Array | AsyncIterable<Uint8Array>, mode?: number): Promise<void>;
  /** Writes over an existing file, which stays the same file. It needs no more space than the file grows by. */
  overwrite(resource: Resource, content: Uint8Array): Promise<void>;
  /** Creates missing parents too. */
  createDirectory(resource: Resource): Promise<void>;
  createLink(resource: Resource, target: string): Promise<void>;
  setAttributes(resource: Resource, attributes: { mode?: number; mtimeMs?: number }): Promise<void>;
  /** Replaces a file at `to`. Fails with `UNSUPPORTED` if that is on another volume. */
  rename(from: Resource, to: Resource): Promise<void>;
  /** Recursive, to a free name. Modes and times are kept, and links are not followed. */
  copy(from: Resource, to: Resource, signal?: AbortSignal): Promise<void>;
  /** Recursive; a missing entry is fine. */
  remove(resource: Resource): Promise<void>;
  /** Removes a folder only if it is empty, and says whether it did. */
  removeIfEmpty(resource: Resource): Promise<boolean>;
  /** The bytes that can still be written on the volume of an existing resource. */
  freeSpace(resource: Resource): Promise<number>;
}
export const FileSystem = token<FileSystem>('FileSystem');
