import type * as vscode from 'vscode';
import type { Kernel } from '../../kernel/kernel';

/** What the extension's commands work with. */
export interface GatewayWindow {
  readonly context: vscode.ExtensionContext;
  readonly kernel: Kernel;
  readonly log: vscode.LogOutputChannel;
}

/** The default export of a file in `commands/`: its commands, by their names after `workspaceWebGateway.`. */
export type WindowCommands = Readonly<Record<string, (window: GatewayWindow) => unknown>>;
