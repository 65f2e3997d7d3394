import { stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { version } from '../../../package.json';
import type { PluginModules } from '../../kernel/discovery';
import { Kernel } from '../../kernel/kernel';
import { checkToolNames } from '../../kernel/policy';
import { pluginModules } from '../../plugins';
import { Editor } from '../../ports/editor';
import { GatewayError } from '../../ports/errors';
import type { Subscription } from '../../ports/events';
import { FileSystem } from '../../ports/file-system';
import { Host } from '../../ports/host';
import { Languages } from '../../ports/languages';
import { Roots } from '../../ports/roots';
import { DEFAULT_SETTINGS, Settings, type SettingValues } from '../../ports/settings';
import { Shells } from '../../ports/shells';
import { diskRoot } from '../../workspace/workspaces';
import { Disk } from './disk';
import { installFolder } from './install-folder';
import { parseLaunch } from './languages/launch';
import { LanguageServerFlags, StdioLanguages } from './languages/stdio-languages';
import { noEditor } from './no-editor';
import { ProcessShells } from './shells/process-shells';
import { prepareStateFolder } from './state-folder';

export interface HeadlessOptions {
  readonly folders: readonly string[];
  readonly settings?: Partial<SettingValues>;
  readonly languageServers?: readonly string[];
  readonly stateFolder?: string;
  readonly plugins?: PluginModules;
  readonly log?: (line: string) => void;
}

const neverChanges = (): Subscription => ({ dispose: () => undefined });

/** Composes a gateway with no editor. It serves nothing until one of its ports is started. */
export async function createHeadlessKernel(options: HeadlessOptions): Promise<Kernel> {
  options.languageServers?.forEach(parseLaunch);
  const roots = options.folders.map((folder) => diskRoot(folder));
  for (const { resource } of roots) {
    const found = await stat(resource).catch(() => undefined);
    if (!found?.isDirectory())
      throw new GatewayError('NOT_FOUND', `${resource} is not a folder. Name one that exists.`);
  }
  const require = createRequire(import.meta.url);
  const ripgrep = `@vscode/ripgrep-${process.platform}-${process.arch}/bin/rg${process.platform === 'win32' ? '.exe' : ''}`;
  const host: Host = {
    kind: 'headless',
    version,
    stateFolder: await prepareStateFolder(options.stateFolder),
    installFolder: await installFolder(),
    get ripgrepPath() {
      return createRequire(require.resolve('@vscode/ripgrep')).resolve(ripgrep);
    },
    remote: process.env.SSH_CONNECTION !== undefined,
    log: options.log ?? (() => undefined),
  };
  const settings = { ...DEFAULT_SETTINGS, ...options.settings };
  const kernel = new Kernel(options.plugins ?? pluginModules, (provide) => {
    provide(Host, host);
    provide(Settings, { current: settings, onChange: neverChanges });
    provide(Roots, { list: () => roots, onChange: neverChanges });
    provide(FileSystem, new Disk());
    provide(Editor, noEditor);
    provide(Shells, ProcessShells);
    provide(Languages, StdioLanguages);
    provide(LanguageServerFlags, options.languageServers ?? []);
  });
  checkToolNames(settings.toolSets.flat(), kernel.catalogue);
  return kernel;
}
