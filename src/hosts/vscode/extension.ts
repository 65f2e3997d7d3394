import * as vscode from 'vscode';
import type { Kernel } from '../../kernel/kernel';
import { messageOf } from '../../ports/errors';
import { Host } from '../../ports/host';
import { McpEndpoint } from '../../server/mcp-endpoint';
import { refreshBridge } from '../node/install-bridge';
import { offerToChat } from './chat-server';
import { StatusItem } from './status-item';
import type { WindowCommands } from './window';
import { createWindowKernel } from './window-kernel';
import { WindowSettings } from './window-settings';

const commands = import.meta.glob<WindowCommands>('./commands/*.ts', { eager: true, import: 'default' });

let kernel: Kernel | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel('Workspace Gateway', { log: true });
  const settings = new WindowSettings();
  context.subscriptions.push(log, settings);
  kernel = await createWindowKernel(context, settings, log);
  const window = { context, kernel, log };
  const status = new StatusItem(kernel);
  for (const [name, run] of Object.values(commands).flatMap((group) => Object.entries(group))) {
    const command = vscode.commands.registerCommand(`workspaceWebGateway.${name}`, () => {
      void status.followWebPort();
      return run(window);
    });
    context.subscriptions.push(command);
  }

  const endpoint = kernel.get(McpEndpoint);
  let { autoStart } = settings;
  settings.onChange(() => {
    if (settings.autoStart && !autoStart) void endpoint.start();
    ({ autoStart } = settings);
  });
  if (autoStart) await endpoint.start();
  context.subscriptions.push(status, offerToChat(kernel));
  refreshBridge(kernel.get(Host)).catch((error: unknown) =>
    log.warn(`The bridge was not updated: ${messageOf(error)}`),
  );
}

export async function deactivate(): Promise<void> {
  await kernel?.dispose();
}
