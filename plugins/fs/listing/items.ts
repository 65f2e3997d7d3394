import { setImmediate } from 'node:timers/promises';
import { z, type FileSystem, type Located } from '../../../src/sdk';
import type { ListedEntry } from './listings';
import { shownName } from './names';

const BATCH = 500;

export const item = z.object({
  name: z.string(),
  path: z.string(),
  type: z.enum(['file', 'directory', 'symlink', 'other']).describe('`other` is a pipe, socket or device'),
  leadsTo: z.enum(['file', 'directory']).optional().describe('For a link, unless it is broken or leads out of reach'),
  size: z.number().describe('In bytes; 0 for anything but a file'),
  mtime: z.string().nullable().describe('ISO 8601; null if the system does not tell'),
});
export type Item = z.output<typeof item>;

export function lineOf(entry: Item): string {
  if (entry.type === 'file') return `${shownName(entry)} ${entry.size}`;
  return `${shownName(entry)}${entry.leadsTo === 'directory' ? '/' : ''}`;
}

/** Adds sizes and times in batches, so that a page that the budget cuts short costs no more than it holds. */
export async function* describe(
  files: FileSystem,
  folder: Located,
  entries: readonly ListedEntry[],
): AsyncGenerator<Item[]> {
  const prefix = folder.relative === '.' ? '' : `${folder.relative}/`;
  for (let from = 0; from < entries.length; from += BATCH) {
    if (from > 0) await setImmediate();
    const batch = entries.slice(from, from + BATCH);
    const names = batch.map(({ name }) => name);
    const stats = await files.statAll(folder.resource, names);
    yield batch.map(({ name, type, leadsTo }, index) => {
      const stat = stats[index];
      const size = type === 'file' ? (stat?.size ?? 0) : 0;
      return { name, path: prefix + name, type, leadsTo, size, mtime: stat ? new Date(stat.mtimeMs).toJSON() : null };
    });
  }
}
