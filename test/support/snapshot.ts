import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import nodePath from 'node:path';

/** Everything below a folder, with its mode and its bytes or the target of its link. */
export function snapshot(root, below = '', into = {}) {
  for (const name of readdirSync(nodePath.join(root, below))) {
    const key = below ? `${below}/${name}` : name;
    const path = nodePath.join(root, key);
    const stats = lstatSync(path);
    const mode = (stats.mode & 0o777).toString(8);
    if (stats.isSymbolicLink()) into[key] = `link to ${readlinkSync(path)}`;
    else into[key] = stats.isDirectory() ? `${mode} folder` : `${mode} ${readFileSync(path, 'latin1')}`;
    if (stats.isDirectory()) snapshot(root, key, into);
  }
  return into;
}
