import { exec } from 'node:child_process';
import { chmod, cp, mkdir, readFile, rm } from 'node:fs/promises';
import nodePath from 'node:path';
import { promisify } from 'node:util';
import { extract } from 'tar';
import { temporaryFolder } from '../harness/programs';

export const OWN_TARGET = `${process.platform}-${process.arch}`;

/** Puts a platform's ripgrep in `dist/bin`, where the extension looks for it. */
export async function placeRipgrep(target = OWN_TARGET): Promise<void> {
  const name = `@vscode/ripgrep-${target}`;
  const binary = `bin/rg${target.startsWith('win32') ? '.exe' : ''}`;
  const temporary = await temporaryFolder();
  try {
    const folder = target === OWN_TARGET ? `node_modules/${name}` : await download(name, temporary);
    await rm('dist/bin', { recursive: true, force: true });
    await mkdir('dist/bin', { recursive: true });
    await cp(nodePath.join(folder, binary), `dist/${binary}`);
    await chmod(`dist/${binary}`, 0o755);
  } finally {
    await rm(temporary, { recursive: true });
  }
}

/** npm installs only this platform's package. The lock file pins the others too. */
async function download(name: string, folder: string): Promise<string> {
  const lock = JSON.parse(await readFile('package-lock.json', 'utf8')) as {
    packages: Record<string, { version: string; integrity: string } | undefined>;
  };
  const pinned = lock.packages[`node_modules/${name}`];
  if (!pinned) throw new Error(`There is no package ${name}.`);
  const { stdout } = await promisify(exec)(`npm pack --json ${name}@${pinned.version}`, { cwd: folder });
  const [packed] = JSON.parse(stdout) as { filename: string; integrity: string }[];
  if (packed?.integrity !== pinned.integrity) throw new Error(`${name} does not match package-lock.json.`);
  await extract({ file: nodePath.join(folder, packed.filename), cwd: folder });
  return nodePath.join(folder, 'package');
}
