import * as vscode from 'vscode';
import type { Kernel } from '../../kernel/kernel';
import { McpEndpoint } from '../../server/mcp-endpoint';
import type { WebService } from '../../server/web/web-service';
import { describeEndpoint } from './status-text';

/** The status bar item: the state of both ports. A click opens the menu. */
export class StatusItem {
  private readonly item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Right);
  private web?: WebService;

  constructor(private readonly kernel: Kernel) {
    this.item.name = 'Workspace Gateway';
    this.item.command = 'workspaceWebGateway.showMenu';
    kernel.get(McpEndpoint).onChange(() => this.render());
    this.render();
    this.item.show();
  }

  /** The web port's code is not loaded at activation, and only a command starts that port. */
  async followWebPort(): Promise<void> {
    const { WebService } = await import('../../server/web/web-service');
    if (this.web) return;
    this.web = this.kernel.get(WebService);
    this.web.onChange(() => this.render());
    this.render();
  }

  dispose(): void {
    this.item.dispose();
  }

  private render(): void {
    const { status } = this.kernel.get(McpEndpoint);
    const { icon, brief, full } = describeEndpoint(status);
    const isWebRunning = this.web?.url !== undefined;
    const tooltip = [full, ...(isWebRunning ? [vscode.l10n.t('The web file manager is running.')] : [])].join('\n');
    this.item.text = `$(${icon}) ${brief}${isWebRunning ? ' $(globe)' : ''}`;
    this.item.tooltip = tooltip;
    this.item.accessibilityInformation = { label: `Workspace Gateway: ${tooltip}`, role: 'button' };
    this.item.backgroundColor =
      status.state === 'failed' ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
  }
}
