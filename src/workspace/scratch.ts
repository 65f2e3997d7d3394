import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import nodePath from 'node:path';
import { Host } from '../ports/host';
import { inject, service } from '../ports/token';
import { Ids } from './ids';
import { isRunning } from './processes';

/** Private disk space for work in progress. It is emptied when the gateway stops, or after a crash by the next one. */
@service()
export class Scratch {
  private readonly folder: string;
  private ready?: Promise<void>;

  constructor(@inject(Host) host: Host, ids: Ids) {
    this.folder = nodePath.join(host.stateFolder, 'scratch', `${process.pid}-${ids.windowKey}`);
  }

  /** An unused path, with nothing at it yet, to write through `FileSystem`. */
  async reserve(extension = ''): Promise<string> {
    await (this.ready ??= this.prepare().catch((error: unknown) => {
      this.ready = undefined;
      throw error;
    }));
    return nodePath.join(this.folder, randomUUID() + extension);
  }

  /** Adds to the end of a file in this space. What arrived before a failure stays. */
  append(path: string, content: AsyncIterable<Uint8Array>): Promise<void> {
    return writeFile(path, content, { flag: 'a' });
  }

  release(path: string): Promise<void> {
    return rm(path, { recursive: true, force: true, maxRetries: 3 });
  }

  async dispose(): Promise<void> {
    if (this.ready) await this.release(this.folder);
  }

  private async prepare(): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const parent = nodePath.dirname(this.folder);
    const abandoned = (await readdir(parent)).filter((name) => !isRunning(Number.parseInt(name)));
    void Promise.allSettled(abandoned.map((name) => this.release(nodePath.join(parent, name))));
  }
}
