import { createHash } from 'node:crypto';
import { GatewayError } from '../../ports/errors';
import type { FileSystem, Stat } from '../../ports/file-system';
import { joinResource, nameOf, parentOf, type Resource } from '../../ports/resource';
import { pace } from './pace';
import type { Surveyed, WriteStep } from './steps';

const HASHED_AT_ONCE = 2 * 1024 * 1024;
const NAMES_AT_ONCE = 500;

export async function hashOf(bytes: Uint8Array): Promise<string> {
  const hash = createHash('sha1');
  for (let from = 0; from < bytes.length; from += HASHED_AT_ONCE) {
    if (from > 0) await pace();
    hash.update(bytes.subarray(from, from + HASHED_AT_ONCE));
  }
  return hash.digest('base64url');
}

export async function hashOfFile(files: FileSystem, resource: Resource): Promise<string> {
  const hash = createHash('sha1');
  for await (const chunk of (await files.open(resource)).stream()) hash.update(chunk as Buffer);
  return hash.digest('base64url');
}

export async function readWhole(files: FileSystem, resource: Resource): Promise<{ bytes: Buffer; stat: Stat }> {
  const file = await files.open(resource);
  try {
    return { bytes: await file.read(0, file.stat.size), stat: file.stat };
  } finally {
    await file.close();
  }
}

/** The bytes that a file had before a step, from those that it had after it. */
export async function bytesBefore(files: FileSystem, step: WriteStep, after: Buffer): Promise<Buffer> {
  const { at, length, replaced } = step;
  const old =
    'kept' in replaced ? (await readWhole(files, replaced.kept)).bytes : Buffer.from(replaced.base64, 'base64');
  return Buffer.concat([after.subarray(0, at), old, after.subarray(at + length)]);
}

/** A real file or folder and all that is in it, each folder before its entries. */
export async function* walk(files: FileSystem, top: Resource, stat: Stat): AsyncGenerator<Surveyed[]> {
  const describe = (path: string, { type, size, mtimeMs }: Stat): Surveyed => ({ path, type, size, mtimeMs });
  yield [describe('', stat)];
  const folders = stat.type === 'directory' ? [''] : [];
  for (let prefix = folders.pop(); prefix !== undefined; prefix = folders.pop()) {
    const folder = joinResource(top, prefix);
    const all = (await files.readDirectory(folder)).map(({ name }) => name);
    while (all.length > 0) {
      const names = all.splice(-NAMES_AT_ONCE);
      const found = (await files.statAll(folder, names)).map((one, index) =>
        // An entry whose name is not valid Unicode cannot be described, but still moves with its folder.
        describe(prefix + (names[index] ?? ''), one ?? { type: 'other', size: 0, mtimeMs: 0, mode: 0, links: 1 }),
      );
      for (const { path, type } of found) if (type === 'directory') folders.push(`${path}/`);
      yield found;
      await pace();
    }
  }
}

/** Whether a name is in use. Where case is ignored, it is not when all that it finds is `other` spelt differently. */
export async function isTaken(files: FileSystem, resource: Resource, other: Resource): Promise<boolean> {
  if (!(await files.stat(resource))) return false;
  if (!differsInCase(resource, other)) return true;
  return (await files.readDirectory(parentOf(resource))).some(({ name }) => name === nameOf(resource));
}

export function differsInCase(a: Resource, b: Resource): boolean {
  return a !== b && parentOf(a) === parentOf(b) && a.normalize().toLowerCase() === b.normalize().toLowerCase();
}

export function changedMeanwhile(name: string): GatewayError {
  return new GatewayError('CONFLICT', `${name} changed while this call ran. Read it again, then repeat the call.`);
}
