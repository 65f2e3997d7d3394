import * as vscode from 'vscode';
import type { Kernel } from '../../kernel/kernel';
import { McpEndpoint } from '../../server/mcp-endpoint';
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
  for (const [name, run] of Object.values(commands).flatMap((group) => Object.entries(group))) {
    context.subscriptions.push(vscode.commands.registerCommand(`workspaceWebGateway.${name}`, () => run(window)));
  }
  if (settings.autoStart) await kernel.get(McpEndpoint).start();
}

export async function deactivate(): Promise<void> {
  await kernel?.dispose();
}
