import { mkdirSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import nodePath from 'node:path';
import { codeOf, messageOf } from '../../ports/errors';
import { FileSystem } from '../../ports/file-system';
import { Host } from '../../ports/host';
import { inject, service } from '../../ports/token';
import { journalError, readRecord, type Recorded, type RecordWriter } from './record';
import type { Summary } from './steps';

export const MAX_JOURNAL_BYTES = 2 * 1024 ** 3;
const MAX_AGE_MS = 7 * 24 * 60 * 60 * 1000;
const TRIM_EVERY = { bytes: 16 * 1024 * 1024, ms: 60 * 60 * 1000 };
const BLOCK_BYTES = 4096;

/** A finished change. All of this is in its record's name, so that trimming and finding open no file. */
export interface Filed {
  readonly name: string;
  readonly id: string;
  readonly timeMs: number;
  readonly recordBytes: number;
  readonly keptBytes: number;
  readonly undoes: string;
}

/** The finished changes of all the user's gateways, with what they replaced. */
@service()
export class Journal {
  /** Where the records of changes in progress are. */
  readonly pendingFolder: string;
  private readonly folder: string;
  private readonly summaries = new Map<string, Summary | undefined>();
  private lastStamp = 0;
  private sinceTrim = { bytes: 0, from: 0 };
  private trimming = Promise.resolve();

  constructor(
    @inject(Host) private readonly host: Host,
    @inject(FileSystem) private readonly files: FileSystem,
  ) {
    this.folder = nodePath.join(host.stateFolder, 'journal', 'v1');
    this.pendingFolder = nodePath.join(this.folder, 'pending');
  }

  keptFolder(id: string): string {
    return nodePath.join(this.folder, 'kept', id);
  }

  /** Makes a change stand, and releases its lock, in one rename. */
  file(id: string, record: RecordWriter, keptBytes: number, undoes = ''): void {
    this.lastStamp = Math.max(this.lastStamp + 1, Date.now() * 1000);
    const recordBytes = Math.ceil(record.size / BLOCK_BYTES) * BLOCK_BYTES;
    const path = this.pathOf({ name: [this.lastStamp, id, recordBytes, keptBytes, undoes || '-'].join('.') });
    try {
      mkdirSync(nodePath.dirname(path), { recursive: true, mode: 0o700 });
      record.moveTo(path);
    } catch (error) {
      throw journalError(error);
    }
    this.sinceTrim.bytes += recordBytes + keptBytes;
    if (this.sinceTrim.bytes > TRIM_EVERY.bytes || Date.now() - this.sinceTrim.from > TRIM_EVERY.ms) this.trim();
  }

  /** Newest first. */
  async list(): Promise<Filed[]> {
    await this.trimming;
    return (await this.all()).filter(({ timeMs }) => Date.now() - timeMs <= MAX_AGE_MS);
  }

  /** Undefined if it has been trimmed meanwhile. */
  async read(filed: Filed, options?: { summaryOnly: boolean }): Promise<Recorded | undefined> {
    return readRecord(this.pathOf(filed), options).catch(unlessMissing);
  }

  async summaryOf(filed: Filed): Promise<Summary | undefined> {
    const { name } = filed;
    if (!this.summaries.has(name)) this.summaries.set(name, (await this.read(filed, { summaryOnly: true }))?.summary);
    return this.summaries.get(name);
  }

  /** Drops what is past the limits, oldest first, in the background. */
  trim(): void {
    this.sinceTrim = { bytes: 0, from: Date.now() };
    this.trimming = this.trimming
      .then(() => this.dropOldest())
      .catch((error: unknown) => this.host.log(`The undo journal could not be trimmed: ${messageOf(error)}`));
  }

  dispose(): Promise<void> {
    return this.trimming;
  }

  private async dropOldest(): Promise<void> {
    const all = await this.all();
    const undone = new Set(all.map(({ undoes }) => undoes));
    let total = 0;
    for (const [index, filed] of all.entries()) {
      total += filed.recordBytes + (undone.has(filed.id) ? 0 : filed.keptBytes);
      if ((total <= MAX_JOURNAL_BYTES || index === 0) && Date.now() - filed.timeMs <= MAX_AGE_MS) continue;
      this.summaries.delete(filed.name);
      // One that cannot be removed must not keep the rest.
      await this.files
        .remove(this.keptFolder(filed.id))
        .then(() => this.files.remove(this.pathOf(filed)))
        .catch((error: unknown) => this.host.log(`A change could not be trimmed: ${messageOf(error)}`));
    }
  }

  private async all(): Promise<Filed[]> {
    const names = (await readdir(nodePath.join(this.folder, 'done')).catch(unlessMissing)) ?? [];
    return names
      .sort()
      .reverse()
      .flatMap((name) => {
        const [, stamp, id, recordBytes, keptBytes, undoes = ''] =
          /^(\d+)\.([\w-]+)\.(\d+)\.(\d+)\.([\w-]+)$/.exec(name) ?? [];
        const sizes = { recordBytes: Number(recordBytes), keptBytes: Number(keptBytes) };
        return id === undefined ? [] : [{ name, id, timeMs: Number(stamp) / 1000, ...sizes, undoes }];
      });
  }

  private pathOf({ name }: Pick<Filed, 'name'>): string {
    return nodePath.join(this.folder, 'done', name);
  }
}

function unlessMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT') throw error;
}
