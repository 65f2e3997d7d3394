import type { DirectoryEntry } from '../../../src/sdk';

const SUFFIXES = { directory: '/', symlink: '@', other: '|', file: '' } as const;

/** An entry's name as `ls -F` marks it. A name that could be misread in a list of lines is quoted as in JSON. */
export function shownName({ name, type }: DirectoryEntry): string {
  return (/^[\s"[]|\p{Cc}|[\s@|]$/u.test(name) ? JSON.stringify(name) : name) + SUFFIXES[type];
}
