import { expect, test } from 'vitest';
import { useWindow } from '../support/editor';

const shared = useWindow({ files: { 'a.txt': 'hi' } });

test('the gateway starts by itself and serves the folder', async () => {
  const { workspaces } = await shared.gateway.json('list_workspaces');
  expect(workspaces).toMatchObject([{ name: 'demo', source: 'workspace' }]);
});

test('startMcpServer copies the URL', async () => {
  await shared.window.command('workspaceWebGateway.startMcpServer');
  expect(await shared.window.evaluate((vscode) => vscode.env.clipboard.readText())).toBe(shared.editor.mcpUrl);
});
