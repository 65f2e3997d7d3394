/** A file or folder. `path` uses `/`, and is empty for the workspace's own folder. */
export interface Place {
  readonly workspaceId: string;
  readonly path: string;
}

export interface Entry extends Place {
  readonly isFolder: boolean;
}

export function keyOf({ workspaceId, path }: Place): string {
  return path ? `${workspaceId}/${path}` : workspaceId;
}

export function placeOf(key: string): Place {
  const [workspaceId = '', ...names] = key.split('/');
  return { workspaceId, path: names.filter(Boolean).join('/') };
}

export function nameOf({ path }: Place): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function parentOf({ workspaceId, path }: Place): Place {
  return { workspaceId, path: path.slice(0, Math.max(0, path.lastIndexOf('/'))) };
}

export function childOf({ workspaceId, path }: Place, name: string): Place {
  return { workspaceId, path: path ? `${path}/${name}` : name };
}

/** From the workspace's folder down to the place itself. */
export function trailOf(place: Place): Place[] {
  return place.path ? [...trailOf(parentOf(place)), place] : [place];
}

export function isSame(a: Place, b: Place | undefined): boolean {
  return a.workspaceId === b?.workspaceId && a.path === b.path;
}

export function isWithin(place: Place, folder: Place): boolean {
  return `${keyOf(place)}/`.startsWith(`${keyOf(folder)}/`);
}

/** Follows a relative path, `..` included. It stops at the workspace's folder. */
export function resolveFrom(folder: Place, relative: string): Place {
  return relative
    .split('/')
    .filter((name) => name !== '' && name !== '.')
    .reduce((place, name) => (name === '..' ? parentOf(place) : childOf(place, name)), folder);
}

/** A name without its extension. A dotfile has none, and `.tar.gz` is one. */
export function stemOf(name: string): string {
  return name.replace(/(?<=.)(\.tar)?\.[^.]+$/su, '');
}

/** `report.pdf` as `report (2).pdf`. */
export function numbered(entry: Entry, number: number): Place {
  const name = nameOf(entry);
  const stem = entry.isFolder ? name : stemOf(name);
  return childOf(parentOf(entry), `${stem} (${number})${name.slice(stem.length)}`);
}
