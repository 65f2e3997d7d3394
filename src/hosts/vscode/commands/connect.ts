import nodePath from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../../../ports/errors';
import { Host } from '../../../ports/host';
import { Settings } from '../../../ports/settings';
import { userToken } from '../../../server/access/token';
import { CLIENTS, TOKEN_VARIABLE, type Client } from '../../node/connect/clients';
import type { Connection } from '../../node/connect/connect';
import type { GatewayWindow, WindowCommands } from '../window';

async function pickClient({ context }: GatewayWindow): Promise<Client | undefined> {
  // Only the running editor knows where its profile is: it may be Insiders, a fork or a remote server.
  const userFile = (): string => nodePath.join(context.globalStorageUri.fsPath, '..', '..', 'mcp.json');
  const clients: Client[] = Object.values({ ...CLIENTS, vscode: { ...CLIENTS.vscode, userFile } });
  const items = clients.map((client) => ({ label: client.label, client }));
  return (await vscode.window.showQuickPick(items, { title: vscode.l10n.t('Which client?') }))?.client;
}

async function pickScope(client: Client): Promise<Pick<Connection, 'project'> | undefined> {
  const folders = client.projectFile ? (vscode.workspace.workspaceFolders ?? []) : [];
  const items = [
    ...folders
      .filter(({ uri }) => uri.scheme === 'file')
      .map(({ name, uri }) => ({
        label: name,
        description: client.projectFile,
        project: { name, folder: uri.fsPath },
      })),
    { label: vscode.l10n.t('All my projects'), description: client.userFile(), project: undefined },
  ];
  return items.length === 1
    ? items[0]
    : vscode.window.showQuickPick(items, { title: vscode.l10n.t('For which project?') });
}

async function offerToken(stateFolder: string): Promise<void> {
  const message = vscode.l10n.t(
    'The file does not hold the token. Give it when the client asks, or in {0}.',
    TOKEN_VARIABLE,
  );
  if (await vscode.window.showInformationMessage(message, vscode.l10n.t('Copy the token'))) {
    await vscode.env.clipboard.writeText(await userToken(stateFolder));
  }
}

export default {
  async connectClient(window) {
    const client = await pickClient(window);
    const scope = client && (await pickScope(client));
    if (!client || !scope) return;
    const { connect, fileOf } = await import('../../node/connect/connect');
    const host = window.kernel.get(Host);
    const connection = { client, project: scope.project, endpoint: window.kernel.get(Settings).current, host };
    try {
      const message = (await connect(connection))
        ? vscode.l10n.t('Wrote {0}. Restart {1} to use it.', fileOf(connection), client.label)
        : vscode.l10n.t('{0} is up to date.', fileOf(connection));
      void vscode.window.showInformationMessage(message);
      if (connection.project && connection.endpoint.requireToken) void offerToken(host.stateFolder);
    } catch (error) {
      void vscode.window.showErrorMessage(messageOf(error));
    }
  },
} satisfies WindowCommands;
