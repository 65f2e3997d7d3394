import * as vscode from 'vscode';
import { McpEndpoint } from '../../../server/mcp-endpoint';
import type { WindowCommands } from '../window';

export default {
  async startMcpServer({ kernel }) {
    const status = await kernel.get(McpEndpoint).start();
    if (status.state === 'failed') void vscode.window.showErrorMessage(status.reason);
    if (!('url' in status)) return undefined;
    await vscode.env.clipboard.writeText(status.url);
    void vscode.window.showInformationMessage(vscode.l10n.t('Copied the MCP URL: {0}', status.url));
    return status.url;
  },
  stopMcpServer: ({ kernel }) => kernel.get(McpEndpoint).stop(),
  showLog: ({ log }) => log.show(),
} satisfies WindowCommands;
