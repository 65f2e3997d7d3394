import * as vscode from 'vscode';
import { McpEndpoint } from '../../server/mcp-endpoint';
import { describeEndpoint } from './status-text';
import type { GatewayWindow } from './window';

type Choice = vscode.QuickPickItem & { readonly run?: () => unknown };

interface Manifest {
  readonly contributes: { readonly commands: { command: string; title: string | { value: string } }[] };
}

export function openEndpointSettings(): Thenable<unknown> {
  return vscode.commands.executeCommand('workbench.action.openSettings', 'workspaceWebGateway.mcp');
}

/** Offers the commands that make sense now. Enter opens the web file manager, or the settings if the port failed. */
export async function showMenu({ context, kernel }: GatewayWindow): Promise<void> {
  const { status } = kernel.get(McpEndpoint);
  const web = kernel.get((await import('../../server/web/web-service')).WebService);
  const offer = (icon: string, name: string, description?: string): Choice => {
    const id = `workspaceWebGateway.${name}`;
    // The editor has translated the manifest's titles.
    const { commands } = (context.extension.packageJSON as Manifest).contributes;
    const title = commands.find(({ command }) => command === id)?.title ?? name;
    const label = `$(${icon}) ${typeof title === 'string' ? title : title.value}`;
    return { label, description, run: () => vscode.commands.executeCommand(id) };
  };
  const line: Choice = { label: '', kind: vscode.QuickPickItemKind.Separator };
  const settings = (label: string): Choice => ({ label: `$(gear) ${label}`, run: openEndpointSettings });

  const choices = [
    ...(status.state === 'failed' ? [settings(vscode.l10n.t('Change the Port')), line] : []),
    offer('globe', 'openWebUi'),
    offer('copy', 'copyAccessUrl'),
    web.url === undefined ? offer('play', 'startService') : offer('debug-stop', 'stopService'),
    line,
    offer('plug', 'connectClient'),
    'url' in status ? offer('copy', 'startMcpServer', status.url) : offer('play', 'startMcpServer'),
    ...(status.state === 'stopped' ? [] : [offer('debug-stop', 'stopMcpServer')]),
    line,
    offer('book', 'openToolReference'),
    offer('output', 'showLog'),
    settings(vscode.l10n.t('Open the Settings')),
  ];
  const placeHolder = describeEndpoint(status).full;
  await (await vscode.window.showQuickPick(choices, { title: 'Workspace Gateway', placeHolder }))?.run?.();
}
