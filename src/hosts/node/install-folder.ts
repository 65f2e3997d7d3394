import { stat } from 'node:fs/promises';
import nodePath from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of the package's manifest. This module is at one depth in the source tree and at another in the bundle. */
export async function installFolder(from = nodePath.dirname(fileURLToPath(import.meta.url))): Promise<string> {
  const parent = nodePath.dirname(from);
  const manifest = await stat(nodePath.join(from, 'package.json')).catch(() => undefined);
  return manifest || parent === from ? from : installFolder(parent);
}
