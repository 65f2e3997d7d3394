import nodePath, { type PlatformPath } from 'node:path';

/**
 * Where a file is: an absolute path for the disk, or `scheme://authority/path` for a folder of another scheme.
 * The path is literal in both forms, never percent-encoded.
 */
export type Resource = string;

const ORIGIN = /^[a-z][a-z\d+.-]+:\/\/[^/]*/i;

/** `scheme://authority`, or nothing for the disk. */
export function originOf(resource: Resource): string {
  return ORIGIN.exec(resource)?.[0] ?? '';
}

export function isOnDisk(resource: Resource): boolean {
  return !ORIGIN.test(resource);
}

/** Appends a relative path, and folds `.` and `..`. */
export function joinResource(base: Resource, relative: string): Resource {
  const origin = originOf(base);
  return origin
    ? origin + nodePath.posix.resolve('/', base.slice(origin.length), `./${relative}`)
    : nodePath.resolve(base, `./${relative}`);
}

export function parentOf(resource: Resource): Resource {
  return joinResource(resource, '..');
}

export function nameOf(resource: Resource): string {
  return (isOnDisk(resource) ? nodePath : nodePath.posix).basename(resource);
}

/** The path from `root` down to `resource` with `/` between names: `.` for the root, undefined outside it. */
export function relativeWithin(root: Resource, resource: Resource, disk: PlatformPath = nodePath): string | undefined {
  const origin = originOf(root);
  if (origin !== originOf(resource)) return undefined;
  const rules = origin ? nodePath.posix : disk;
  const relative = rules.relative(root.slice(origin.length) || '/', resource.slice(origin.length) || '/');
  if (relative === '..' || relative.startsWith(`..${rules.sep}`) || rules.isAbsolute(relative)) return undefined;
  return relative.replaceAll(rules.sep, '/') || '.';
}
