import { readFile, writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { createVSIX } from '@vscode/vsce';
import { description } from '../../package.json';
import build from './build';
import { sections } from './docs/markdown';
import { MANIFEST_TABLES } from './docs/settings-table';
import buildSite from './docs/site';
import { OWN_TARGET, placeRipgrep } from './package/ripgrep';

const TARGETS = ['linux', 'darwin', 'win32'].flatMap((system) => [`${system}-x64`, `${system}-arm64`]);
const EXTENSION_PAGE = 'dist/README.md';

/** Writes `dist/workspace-gateway.vsix`; with `--target`, `dist/workspace-gateway-<target>.vsix`. */
export default async function packageExtension(args: string[] = []): Promise<void> {
  const { target } = parseArgs({ args, options: { target: { type: 'string' } } }).values;
  if (target !== undefined && !TARGETS.includes(target))
    throw new Error(`Choose a target from: ${TARGETS.join(', ')}.`);
  await build();
  await buildSite();
  await writeFile(EXTENSION_PAGE, await extensionPage());
  try {
    await placeRipgrep(target);
    await createVSIX({
      packagePath: `dist/workspace-gateway${target ? `-${target}` : ''}.vsix`,
      target: target ?? OWN_TARGET,
      readmePath: EXTENSION_PAGE,
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
    });
  } finally {
    await placeRipgrep();
  }
}

/** The editor shows no relative link or picture on an extension's page, so the README would not do. */
async function extensionPage(): Promise<string> {
  const steps = /^1\. [^]*?(?=\n\n)/m.exec(await readFile('docs/getting-started.md', 'utf8'))?.[0];
  return sections(
    '# Workspace Gateway',
    description,
    steps?.replace(/\s+\(\[more\]\(.*?\)\)/, '').replace(/\[(.*?)\]\(.*?\)/g, '$1'),
    '**Workspace Gateway: Open the Tool Reference** opens the whole manual, offline.',
    '## Settings',
    MANIFEST_TABLES.settings,
    '## Commands',
    MANIFEST_TABLES.commands,
  );
}
