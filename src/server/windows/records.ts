import { randomBytes } from 'node:crypto';
import { lstat, mkdir, readdir, readFile, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import nodePath from 'node:path';
import type { Limits } from '../../workspace/access';
import { isRunning } from '../../workspace/processes';
import type { Workspace } from '../../workspace/workspace-choice';

/** The version of the records, and of all that windows say to each other. Windows of another version are ignored. */
export const PROTOCOL = 1;

/** What a window, or a headless gateway, tells the others. */
export interface WindowFacts {
  /** What the ids that it gives out end in. */
  readonly key: string;
  readonly hasEditor: boolean;
  readonly started: number;
  readonly workspaces: readonly Workspace[];
  readonly limits: Limits;
  /** Its path for MCP, which the port's holder serves too. */
  readonly path: string;
  readonly holdsPort: boolean;
}

/** Where a window is reached. */
export interface Address {
  /** Names the record. It is new at each start, so that clearing away a dead window never hits a live one. */
  readonly name: string;
  readonly port: number;
  readonly socket: string;
  /** Opens the socket: a named pipe, unlike a file in the state folder, is not private by itself. */
  readonly secret: string;
  readonly machine: string;
  readonly pid: number;
}

export interface WindowRecord extends Address {
  readonly version: typeof PROTOCOL;
  readonly facts: WindowFacts;
}

/** The files in the state folder by which windows, and the stdio bridge, find each other. */
export class Records {
  readonly folder: string;

  constructor(stateFolder: string) {
    this.folder = nodePath.join(stateFolder, 'windows');
  }

  async prepare(): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
  }

  static newName(): string {
    return randomBytes(6).toString('hex');
  }

  async write(record: WindowRecord): Promise<void> {
    const file = this.fileOf(record);
    await writeFile(`${file}.draft`, JSON.stringify(record), { mode: 0o600 });
    await rename(`${file}.draft`, file);
  }

  /** The windows that may be running, oldest first. Only connecting tells for sure. */
  async list(): Promise<WindowRecord[]> {
    const names = (await readdir(this.folder).catch(() => [])).filter((name) => name.endsWith('.json'));
    const records = await Promise.all(names.map((name) => this.read(name).catch(() => undefined)));
    return records.filter((record) => record !== undefined).sort((a, b) => a.facts.started - b.facts.started);
  }

  async remove(address: Address): Promise<void> {
    // Machines can share a home folder, and a window of another is out of reach without being dead.
    if (address.machine !== hostname()) return;
    const ignore = (): void => undefined;
    await rm(this.fileOf(address)).catch(ignore);
    if (process.platform === 'win32') return;
    await rm(address.socket).catch(ignore);
    const folder = nodePath.dirname(address.socket);
    if (folder.endsWith(`-${address.name}`)) await rmdir(folder).catch(ignore);
  }

  private async read(name: string): Promise<WindowRecord | undefined> {
    const record = JSON.parse(await readFile(nodePath.join(this.folder, name), 'utf8')) as WindowRecord;
    if ((record.version as number) !== PROTOCOL) return undefined;
    if (await mayBeOurs(record)) return record;
    await this.remove(record);
    return undefined;
  }

  private fileOf({ name }: Address): string {
    return nodePath.join(this.folder, `${name}.json`);
  }
}

/** Once its window is dead, another OS user could take the name of a pipe, or of a folder among the temporary files. */
async function mayBeOurs({ pid, socket }: Address): Promise<boolean> {
  if (process.platform === 'win32') return isRunning(pid);
  const folder = await lstat(nodePath.dirname(socket)).catch(() => undefined);
  return folder !== undefined && folder.uid === process.getuid?.();
}
