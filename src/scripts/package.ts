import { cp, mkdir, rm } from 'node:fs/promises';
import nodePath from 'node:path';
import { rgPath } from '@vscode/ripgrep';
import { createVSIX } from '@vscode/vsce';
import build from './build';

/** Writes `dist/workspace-gateway.vsix`. */
export default async function packageExtension(args: readonly string[] = []): Promise<void> {
  await build(args);
  await rm('dist/bin', { recursive: true, force: true });
  await mkdir('dist/bin');
  await cp(rgPath, `dist/bin/${nodePath.basename(rgPath)}`);
  await createVSIX({
    packagePath: 'dist/workspace-gateway.vsix',
    target: `${process.platform}-${process.arch}`,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
}
