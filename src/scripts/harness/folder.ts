import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import nodePath from 'node:path';

/** A folder on the disk, read and written behind the gateway's back. */
export class Folder {
  constructor(readonly root: string) {}

  path(name: string): string {
    return nodePath.join(this.root, name);
  }

  /** Creates parents too. A name that ends in `/` is a folder. */
  async write(name: string, content: string | Uint8Array = ''): Promise<void> {
    const isFolder = name.endsWith('/');
    await mkdir(isFolder ? this.path(name) : nodePath.dirname(this.path(name)), { recursive: true });
    if (!isFolder) await writeFile(this.path(name), content);
  }

  async writeAll(files: Readonly<Record<string, string | Uint8Array>>): Promise<void> {
    for (const [name, content] of Object.entries(files)) await this.write(name, content);
  }

  read(name: string): Promise<string> {
    return readFile(this.path(name), 'utf8');
  }

  bytes(name: string): Promise<Buffer> {
    return readFile(this.path(name));
  }

  exists(name: string): boolean {
    return existsSync(this.path(name));
  }

  /** Everything below the folder, sorted. */
  async list(): Promise<string[]> {
    return (await readdir(this.root, { recursive: true })).map((name) => name.replaceAll(nodePath.sep, '/')).sort();
  }
}
