import * as vscode from 'vscode';
import { version } from '../../../package.json';
import { Kernel } from '../../kernel/kernel';
import { pluginModules } from '../../plugins';
import { Editor } from '../../ports/editor';
import { FileSystem } from '../../ports/file-system';
import { Host } from '../../ports/host';
import { Languages } from '../../ports/languages';
import { Roots } from '../../ports/roots';
import { Settings } from '../../ports/settings';
import { Shells } from '../../ports/shells';
import { prepareStateFolder } from '../node/state-folder';
import { EditorLanguages } from './languages/editor-languages';
import { TerminalShells } from './shells/terminal-shells';
import { WindowEditor } from './window-editor';
import { windowFiles } from './window-files';
import { windowRoots } from './window-roots';

/** Composes this window's gateway. */
export async function createWindowKernel(
  context: vscode.ExtensionContext,
  settings: Settings,
  log: vscode.LogOutputChannel,
): Promise<Kernel> {
  const host: Host = {
    kind: 'vscode',
    version,
    stateFolder: await prepareStateFolder(),
    installFolder: context.extensionPath,
    ripgrepPath: context.asAbsolutePath(`dist/bin/rg${process.platform === 'win32' ? '.exe' : ''}`),
    remote: vscode.env.remoteName !== undefined,
    log: (line) => log.info(line),
  };
  return new Kernel(pluginModules, (provide) => {
    provide(Host, host);
    provide(Settings, settings);
    provide(Roots, windowRoots);
    provide(FileSystem, windowFiles());
    provide(Editor, WindowEditor);
    provide(Shells, TerminalShells);
    provide(Languages, EditorLanguages);
  });
}
