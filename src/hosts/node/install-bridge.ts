import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import nodePath from 'node:path';
import type { Host } from '../../ports/host';
import { Records } from '../../server/windows/records';

type Folders = Pick<Host, 'installFolder' | 'stateFolder'>;

const installedPath = ({ stateFolder }: Folders): string => nodePath.join(stateFolder, 'bridge.cjs');

/**
 * Copies the self-contained stdio bridge to the state folder, and gives its path. The extension's own folder is renamed
 * by every update, so a client's settings cannot point there.
 */
export async function installBridge(host: Folders): Promise<string> {
  const path = installedPath(host);
  // The bridge knows that it lies in a state folder by this.
  await new Records(host.stateFolder).prepare();
  const bridge = await readFile(nodePath.join(host.installFolder, 'dist/node/bridge.cjs'));
  if ((await readFile(path).catch(() => undefined))?.equals(bridge)) return path;
  // A client may be starting the bridge at this moment, and must not read half of it.
  const draft = `${path}.${randomUUID()}`;
  await writeFile(draft, bridge);
  await rename(draft, path);
  return path;
}

/** Brings an installed bridge up to this release. */
export async function refreshBridge(host: Folders): Promise<void> {
  if (existsSync(installedPath(host))) await installBridge(host);
}
