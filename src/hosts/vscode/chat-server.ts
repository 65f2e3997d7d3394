import { createHash } from 'node:crypto';
import * as vscode from 'vscode';
import type { Kernel } from '../../kernel/kernel';
import { userToken } from '../../server/access/token';
import { Host } from '../../ports/host';
import { McpEndpoint } from '../../server/mcp-endpoint';
import { Router } from '../../server/windows/router';
import { Workspaces } from '../../workspace/workspaces';

/** Lets the editor's own chat find the gateway with no configuration. */
export function offerToChat(kernel: Kernel): vscode.Disposable {
  // Some editors that are built on VS Code lack this API.
  if (!('registerMcpServerDefinitionProvider' in vscode.lm)) return vscode.Disposable.from();
  const changed = new vscode.EventEmitter<void>();
  const sources = [kernel.get(McpEndpoint), kernel.get(Router), kernel.get(Workspaces)];
  return vscode.Disposable.from(
    changed,
    ...sources.map((source) => source.onChange(() => changed.fire())),
    vscode.lm.registerMcpServerDefinitionProvider('workspaceWebGateway.mcp', {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions: () => definitions(kernel),
      // The editor stores definitions, but not what this adds to one just before it connects.
      async resolveMcpServerDefinition(server: vscode.McpHttpServerDefinition) {
        if (!('url' in kernel.get(McpEndpoint).status)) return undefined;
        if (needsToken(kernel))
          server.headers.Authorization = `Bearer ${await userToken(kernel.get(Host).stateFolder)}`;
        return server;
      },
    }),
  );
}

async function definitions(kernel: Kernel): Promise<vscode.McpHttpServerDefinition[]> {
  const all = await kernel.get(Workspaces).list({ audience: 'agent' });
  const { status } = kernel.get(McpEndpoint);
  if (!('url' in status)) return [];
  // A window's chat means that window's folder, however many other windows are open.
  const [folder, another] = all.filter(({ source }) => source === 'workspace');
  const uri = vscode.Uri.parse(status.url).with({ query: folder && !another ? `workspace=${folder.id}` : '' });
  // The editor keeps a server's tools, and its connection, until the version changes.
  const tools = kernel.get(Router).tools({ audience: 'agent', trusted: true });
  const state = JSON.stringify([needsToken(kernel), tools.map(({ name }) => name)]);
  const version = `${kernel.get(Host).version}+${createHash('sha256').update(state).digest('hex').slice(0, 8)}`;
  return [new vscode.McpHttpServerDefinition('Workspace Gateway', uri, {}, version)];
}

function needsToken(kernel: Kernel): boolean {
  return kernel.get(Router).limits.some(({ requireToken }) => requireToken);
}
