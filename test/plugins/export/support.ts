import { lstat, readdir, readFile, readlink } from 'node:fs/promises';
import nodePath from 'node:path';
import JSZip from 'jszip';
import { Header } from 'tar';

export const ONE_PIXEL_PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC',
  'base64',
);

export async function download(gateway, { downloadUrl }) {
  const response = await gateway.fetch(downloadUrl);
  if (!response.ok) throw new Error(await response.text());
  return Buffer.from(await response.arrayBuffer());
}

export async function namesIn(zip) {
  return Object.keys((await JSZip.loadAsync(zip, { checkCRC32: true })).files).sort();
}

/** Every entry below a folder, with its content or target and its mode, and with `times` its time in seconds. */
export async function treeOf(root, { times = true } = {}, tree = new Map(), prefix = '') {
  for (const name of (await readdir(root)).sort()) {
    const path = nodePath.join(root, name);
    const stat = await lstat(path);
    const attributes = { mode: stat.mode & 0o777, ...(times && { time: Math.floor(stat.mtimeMs / 1000) }) };
    if (stat.isSymbolicLink()) tree.set(prefix + name, { target: await readlink(path) });
    else if (stat.isFile()) tree.set(prefix + name, { ...attributes, content: await readFile(path, 'base64') });
    else await treeOf(path, { times }, tree.set(prefix + name, attributes), `${prefix}${name}/`);
  }
  return tree;
}

/** What the gateway's scratch folders hold. */
export async function leftInScratch({ stateFolder }) {
  const all = await readdir(nodePath.join(stateFolder, 'scratch'), { recursive: true }).catch(() => []);
  return all.filter((name) => name.includes(nodePath.sep));
}

/** A ZIP of `name: content`, where `{ target }` is a symbolic link. */
export function zipOf(entries, options = {}) {
  const zip = new JSZip();
  for (const [name, content] of Object.entries(entries)) {
    zip.file(name, content.target ?? content, {
      createFolders: false,
      ...(content.target && { unixPermissions: 0o120777 }),
    });
  }
  return zip.generateAsync({ type: 'nodebuffer', platform: 'UNIX', ...options });
}

/** A tar of headers, each with an optional `content`. */
export function tarOf(...entries) {
  const blocks = entries.flatMap(({ content = '', ...fields }) => {
    const size = Buffer.byteLength(content);
    const block = Buffer.alloc(512);
    new Header({ type: 'File', mode: 0o644, size, ...fields }).encode(block);
    return [block, Buffer.from(content), Buffer.alloc((512 - (size % 512)) % 512)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}
