import * as vscode from 'vscode';
import { Listeners } from '../../ports/events';
import { DEFAULT_SETTINGS, nameList, type Settings, type SettingValues } from '../../ports/settings';

const SECTION = 'workspaceWebGateway.mcp';

/** The window's settings. An agent can edit a workspace's own, so those only ever narrow what the user's allow. */
export class WindowSettings implements Settings {
  current = read();
  private readonly changed = new Listeners();
  readonly onChange = this.changed.add;
  private readonly subscription = vscode.workspace.onDidChangeConfiguration((event) => {
    if (!event.affectsConfiguration(SECTION)) return;
    this.current = read();
    this.changed.notify();
  });

  get autoStart(): boolean {
    return !valuesOf('autoStart').includes(false);
  }

  dispose(): void {
    this.subscription.dispose();
  }
}

function read(): SettingValues {
  const settings = vscode.workspace.getConfiguration(SECTION);
  const [path = DEFAULT_SETTINGS.path] = texts(settings.get('path'));
  return {
    host: settings.get('host', DEFAULT_SETTINGS.host),
    port: settings.get('port', DEFAULT_SETTINGS.port),
    path: path.startsWith('/') ? path : `/${path}`,
    requireToken: valuesOf('requireToken').includes(true),
    readOnly: valuesOf('readOnly').includes(true),
    toolSets: valuesOf('tools').map((value) => nameList(texts(value))),
    extraRoots: texts(settings.inspect('extraRoots')?.globalValue),
    deny: valuesOf('deny').flatMap(texts),
  };
}

/** What the user set and what the workspace set, where either did. */
function valuesOf(key: string): unknown[] {
  const { globalValue, workspaceValue } = vscode.workspace.getConfiguration(SECTION).inspect(key) ?? {};
  return [globalValue, workspaceValue].filter((value) => value !== undefined);
}

/** Settings files are typed by hand, and may hold one text where a list belongs. */
function texts(value: unknown): string[] {
  return [value].flat().filter((item): item is string => typeof item === 'string' && item !== '');
}
