import * as vscode from 'vscode';
import type { EndpointFailure, EndpointStatus } from '../../server/mcp-endpoint';

export interface StatusText {
  readonly icon: string;
  /** For the status bar. */
  readonly brief: string;
  readonly full: string;
}

/** The MCP endpoint's state, in the user's language. */
export function describeEndpoint(status: EndpointStatus): StatusText {
  if (status.state === 'failed') return { icon: 'warning', ...describeFailure(status) };
  if (status.state === 'stopped') {
    const full = vscode.l10n.t('Agents cannot reach this window: its MCP server is stopped.');
    return { icon: 'debug-disconnect', brief: vscode.l10n.t('Gateway off'), full };
  }
  const full =
    status.state === 'serving'
      ? vscode.l10n.t('Serving MCP at {0}', status.url)
      : vscode.l10n.t('Serving MCP at {0}, through another window', status.url);
  return { icon: 'plug', brief: vscode.l10n.t('Gateway {0}', new URL(status.url).port || '80'), full };
}

function describeFailure({ cause, port, detail }: EndpointFailure): Omit<StatusText, 'icon'> {
  const remedy = vscode.l10n.t('Choose another in the setting {0}.', 'workspaceWebGateway.mcp.port');
  switch (cause) {
    case 'taken':
      return {
        brief: vscode.l10n.t('Gateway: port {0} is taken', port),
        full: `${vscode.l10n.t('Port {0} is held by another program.', port)} ${remedy}`,
      };
    case 'forbidden':
      return {
        brief: vscode.l10n.t('Gateway: port {0} is not permitted', port),
        full: `${vscode.l10n.t('The system does not permit listening on port {0}.', port)} ${remedy}`,
      };
    case 'other':
      return {
        brief: vscode.l10n.t('Gateway: port {0} failed', port),
        full: vscode.l10n.t(
          'Cannot listen on port {0}: {1}. Check the settings under {2}.',
          port,
          detail,
          'workspaceWebGateway.mcp',
        ),
      };
  }
}
