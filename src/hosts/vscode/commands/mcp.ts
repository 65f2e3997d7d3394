import * as vscode from 'vscode';
import { McpEndpoint } from '../../../server/mcp-endpoint';
import { openEndpointSettings, showMenu } from '../status-menu';
import { describeEndpoint } from '../status-text';
import type { WindowCommands } from '../window';

export default {
  async startMcpServer({ kernel }) {
    const status = await kernel.get(McpEndpoint).start();
    if (!('url' in status)) {
      void vscode.window
        .showErrorMessage(describeEndpoint(status).full, vscode.l10n.t('Open the Settings'))
        .then((choice) => choice && openEndpointSettings());
      return undefined;
    }
    await vscode.env.clipboard.writeText(status.url);
    void vscode.window.showInformationMessage(vscode.l10n.t('Copied the MCP URL: {0}', status.url));
    return status.url;
  },
  stopMcpServer: ({ kernel }) => kernel.get(McpEndpoint).stop(),
  showLog: ({ log }) => log.show(),
  showMenu,
} satisfies WindowCommands;
