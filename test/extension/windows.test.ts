import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, test } from 'vitest';
import { freePort } from '../../src/scripts/harness/programs';
import { useWindow } from '../support/editor';
import { namedFolder } from '../support/windows';

const names = async (client) => (await client.json('list_workspaces')).workspaces.map(({ name }) => name).sort();
const who = (workspaceId) => ({ workspaceId, path: 'who.txt' });
const statusItem = ({ page }) => page.locator('[id="workspace-gateway.workspace-gateway.status"]');
const statusOf = (window) => statusItem(window).getAttribute('aria-label');

describe('five windows', () => {
  const shared = useWindow({ files: { 'who.txt': 'demo' } });
  const windows = {};
  const folders = {};
  const holder = async () => {
    for (const [name, window] of Object.entries(windows)) {
      if (/Serving MCP at \S+$/.test(await statusOf(window))) return name;
    }
  };

  test('opened at once are all reached on one port, with no pop-up', async () => {
    [windows.demo, folders.demo] = [shared.window, shared.files];
    await shared.window.command('workspaceWebGateway.stopMcpServer');
    for (const name of ['a', 'b', 'c', 'd']) folders[name] = await namedFolder(shared.sandbox, name);
    await Promise.all(
      ['a', 'b', 'c', 'd'].map(async (name) => (windows[name] = await shared.editor.open(folders[name].root))),
    );
    await shared.window.command('workspaceWebGateway.startMcpServer');
    expect(await names(shared.gateway)).toEqual(['a', 'b', 'c', 'd', 'demo']);
    for (const [name, window] of Object.entries(windows)) {
      expect(await shared.gateway.call('read_text_file', who(name))).toContain(`1: ${name}`);
      await expect.poll(() => statusOf(window)).toContain(shared.editor.mcpUrl);
      expect(await window.page.locator('.notification-toast .codicon-error').count()).toBe(0);
    }
  });

  test("a bound client gets its own window's unsaved text and files, whichever has the focus", async () => {
    await windows.demo.evaluate(async (vscode, path) => {
      const editor = await vscode.window.showTextDocument(vscode.Uri.file(path));
      await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'unsaved '));
    }, folders.demo.path('who.txt'));
    await windows.a.page.bringToFront();
    expect(await shared.gateway.call('read_text_file', who('demo'))).toContain('unsaved demo');
    await windows.demo.command('workbench.action.revertAndCloseActiveEditor');
    const bound = await shared.sandbox.connect(`${shared.editor.mcpUrl}?workspace=b`);
    expect(await bound.call('read_text_file', who())).toContain('1: b');
    await bound.call('write_text_file', { path: 'who.txt', content: 'b, changed' });
    expect([await folders.a.read('who.txt'), await folders.b.read('who.txt')]).toEqual(['a', 'b, changed']);
  });

  test("a window's own settings hold behind another's port", async () => {
    await windows.demo.configure('workspaceWebGateway.mcp.readOnly', true, 'workspace');
    const write = (workspaceId) => shared.gateway.attempt('write_text_file', { workspaceId, path: 'x', content: '' });
    await expect.poll(async () => (await write('demo')).text).toMatch(/^DENIED/);
    expect((await write('a')).isError).toBe(false);
    await windows.demo.configure('workspaceWebGateway.mcp.readOnly', undefined, 'workspace');
    await expect.poll(async () => (await write('demo')).isError).toBe(false);
  });

  test('two clients with the same request id get their own answers', async () => {
    const [slow, quick] = await Promise.all([1, 2].map(() => shared.sandbox.connect(shared.editor.mcpUrl)));
    const command = 'touch waiting; until [ -e go ]; do sleep 0.1; done; echo slow';
    const waiting = slow.call('terminal_execute', { workspaceId: 'c', command, mode: 'compatibility' });
    await expect.poll(() => folders.c.exists('waiting')).toBe(true);
    expect(await quick.call('read_text_file', who('d'))).toContain('1: d');
    await folders.c.write('go');
    expect(await waiting).toContain('slow');
  });

  test.for(['close', 'kill', 'kill'])("after the holder's %s, the client and others' commands go on", async (end) => {
    const doomed = await holder();
    const survivor = Object.keys(windows).find((name) => name !== doomed);
    const signal = `${doomed}-gone`;
    const { executionId } = await shared.gateway.json('start_terminal_execution', {
      workspaceId: survivor,
      command: `until [ -e ${signal} ]; do sleep 0.1; done; echo outlived`,
    });
    await windows[doomed][end]();
    delete windows[doomed];
    await expect.poll(() => names(shared.gateway)).toEqual(Object.keys(windows).sort());
    expect(await shared.gateway.fail('read_text_file', who(doomed))).toMatch(/^NOT_FOUND.*closed/);
    await folders[survivor].write(signal);
    const output = await shared.gateway.call('get_terminal_execution_output', { executionId, waitMs: 40_000 });
    expect(output).toMatch(/outlived[^]*exitCode=0/);
    expect(await names(await shared.sandbox.connect(shared.editor.mcpUrl))).not.toContain(doomed);
  });
});

describe('one window', () => {
  const shared = useWindow({
    files: { 'who.txt': 'demo' },
    settings: { 'chat.disableAIFeatures': false },
    async prepare(sandbox) {
      await sandbox.folder.writeAll({ 'all.code-workspace': JSON.stringify({ folders: [{ path: 'demo' }] }) });
      return sandbox.folder.path('all.code-workspace');
    },
  });
  const set = (key, value) => shared.window.configure(`workspaceWebGateway.mcp.${key}`, value);
  const restorePort = async () => {
    await set('port', Number(new URL(shared.editor.mcpUrl).port));
    await expect.poll(() => statusOf(shared.window)).toContain(shared.editor.mcpUrl);
  };
  const choose = async (text) => {
    const menu = shared.window.page.locator('.quick-input-widget');
    await statusItem(shared.window).click();
    // The last menu's rows stay in the page until the new ones arrive, so the choice is typed.
    await menu.locator('input[type=text]').fill(text);
    await expect
      .poll(() => menu.locator('.monaco-list-row').allTextContents())
      .toEqual([expect.stringContaining(text)]);
    await shared.window.page.keyboard.press('Enter');
    await menu.waitFor({ state: 'hidden' });
  };

  test('the menu starts and stops both ports, and the status bar follows', async () => {
    await choose('Start the Web File Manager');
    await expect.poll(() => statusOf(shared.window)).toContain('web file manager is running');
    await choose('Stop the Web File Manager');
    await expect.poll(() => statusOf(shared.window)).not.toContain('web file manager');
    await choose('Stop the MCP Server');
    await expect.poll(() => statusOf(shared.window)).toContain('stopped');
    await expect(shared.gateway.mcp.ping()).rejects.toThrow();
    await choose('Start the MCP Server');
    await expect.poll(() => statusOf(shared.window)).toContain(shared.editor.mcpUrl);
    expect(await names(shared.gateway)).toEqual(['demo']);
  });

  test('a port that another program holds is named, with the way to change it', async () => {
    const other = createServer();
    await once(other.listen(0, '127.0.0.1'), 'listening');
    const { port } = other.address();
    await set('port', port);
    await expect.poll(() => statusItem(shared.window).textContent()).toContain(`port ${port} is taken`);
    expect(await statusOf(shared.window)).toMatch(/another program.*workspaceWebGateway\.mcp\.port/);
    other.close();
    await expect.poll(() => statusOf(shared.window)).toContain(`Serving MCP at http://127.0.0.1:${port}/mcp`);
    await restorePort();
  });

  test('follows the port, host and path settings', async () => {
    const port = await freePort();
    for (const [key, value] of Object.entries({ port, host: '127.0.0.2', path: 'agents' })) await set(key, value);
    const url = `http://127.0.0.2:${port}/agents`;
    await expect.poll(() => statusOf(shared.window)).toContain(url);
    expect(await names(await shared.sandbox.connect(url))).toEqual(['demo']);
    await expect(shared.gateway.mcp.ping()).rejects.toThrow();
    await set('host', '0.0.0.0');
    await expect.poll(() => statusOf(shared.window)).toContain('not a loopback address');
    for (const key of ['host', 'path']) await set(key, undefined);
    await restorePort();
  });

  test("the editor's chat finds the tools, with the token if need be, and follows them", async () => {
    const offered = async () => {
      await shared.window.command('workbench.mcp.startServer', '*', { waitForLiveTools: true });
      return shared.window.evaluate(({ lm }) => lm.tools.map(({ name }) => name).filter((name) => /^mcp_/.test(name)));
    };
    await expect.poll(offered).toContainEqual(expect.stringMatching(/write_text_file$/));
    await set('requireToken', true);
    await set('tools', 'read_text_file');
    await expect.poll(offered).toEqual([expect.stringMatching(/read_text_file$/)]);
    for (const key of ['requireToken', 'tools']) await set(key, undefined);
    await expect.poll(() => names(shared.gateway)).toEqual(['demo']);
  });

  test('follows the folders of a multi-root workspace', async () => {
    const added = await namedFolder(shared.sandbox, 'added');
    await shared.window.evaluate(
      ({ workspace, Uri }, path) => workspace.updateWorkspaceFolders(1, 0, { uri: Uri.file(path) }),
      added.root,
    );
    await expect.poll(() => names(shared.gateway)).toEqual(['added', 'demo']);
    expect(await shared.gateway.call('read_text_file', who('added'))).toContain('1: added');
    expect(await shared.gateway.fail('read_text_file', who())).toMatch(/^AMBIGUOUS_WORKSPACE/);
    await shared.window.evaluate(({ workspace }) => workspace.updateWorkspaceFolders(1, 1));
    await expect.poll(() => names(shared.gateway)).toEqual(['demo']);
  });
});
