import { rm, symlink } from 'node:fs/promises';
import { vi } from 'vitest';
import { isAlive, pidsIn } from '../../ports/shells-contract';
import { describe, expect, test } from '../../support/gateway';

vi.stubEnv('SHELL', '/bin/sh');
const ASKS = 'printf "pid $$? "; read answer';

test('the streams come apart in JSON, and once in text', async ({ gateway }) => {
  const command = 'echo out; echo err >&2';
  expect(await gateway.json('terminal_execute', { command })).toMatchObject({ stdout: 'out\n', stderr: 'err\n' });
  expect(await gateway.call('terminal_execute', { command })).toMatch(/^(out\nerr|err\nout)\n\[[^\n]*\]$/);
});

test('a character that is split between two writes stays whole', async ({ gateway }) => {
  const command = String.raw`printf '\344\275'; sleep 0.1; printf '\240'`;
  expect(await gateway.json('terminal_execute', { command })).toMatchObject({ stdout: '你' });
});

test('commands for a named tab take turns, and a cancelled one never runs', async ({ gateway }) => {
  const { tabId } = await gateway.json('new_terminal_tab');
  const start = (command) => gateway.json('start_terminal_execution', { command, tabId });
  const [first, second, third] = [await start('read a; printf $a'), await start('echo never'), await start('exit 3')];
  expect(third.status).toBe('queued');
  await gateway.call('cancel_terminal_execution', { executionId: second.executionId });
  await gateway.call('send_terminal_input', { executionId: first.executionId, text: 'one' });
  await gateway.call('get_terminal_execution_output', { executionId: third.executionId, waitMs: 60_000 });
  expect(await gateway.json('show_terminal_tab_content', { tabId })).toMatchObject({
    content: '$ read a; printf $a\none\n$ exit 3\n[exit code 3]\n',
    totalLines: 4,
  });
  expect(await gateway.call('show_terminal_tab_content', { tabId, offset: -1 })).toBe('[exit code 3]\n');
});

test('commands at the same time each get a tab, in the default tab’s folder', async ({ gateway, files }) => {
  await files.write('sub/');
  const named = await gateway.json('new_terminal_tab');
  await gateway.call('terminal_execute', { command: 'cd sub' });
  const all = await Promise.all([1, 2, 3].map(() => gateway.json('terminal_execute', { command: ASKS })));
  expect(new Set([named, ...all].map(({ tabId }) => tabId)).size).toBe(4);
  expect(all.map(({ cwd }) => cwd)).toEqual(Array(3).fill(files.path('sub')));
});

test('each workspace has its own default tab', async ({ sandbox }) => {
  await sandbox.folder.write('other/');
  const gateway = await sandbox.start({ folders: [sandbox.files.root, sandbox.folder.path('other')] });
  for (const workspaceId of ['demo', 'other']) {
    const { stdout } = await gateway.json('terminal_execute', { command: 'pwd', workspaceId });
    expect(stdout).toBe(`${sandbox.folder.path(workspaceId)}\n`);
  }
  expect(await gateway.json('list_terminal_tabs')).toMatchObject({ tabs: { length: 2 }, defaultTabId: null });
});

test('an agent cannot see or use a tab that a person opened outside its workspaces', async ({ sandbox }) => {
  await sandbox.folder.write('private/');
  const { kernel, url } = await sandbox.startKernel();
  const options = { caller: { audience: 'person', trusted: true }, format: 'json' };
  const input = { command: 'echo secret', cwdPath: sandbox.folder.path('private') };
  const { tabId, executionId } = await kernel.call('terminal_execute', input, options);
  const gateway = await sandbox.connect(url);
  expect(await gateway.call('list_terminal_tabs')).toBe('No tabs are open.');
  expect(await gateway.fail('show_terminal_tab_content', { tabId })).toMatch(/^NOT_FOUND/);
  expect(await gateway.fail('get_terminal_execution_output', { executionId })).toMatch(/^NOT_FOUND/);
  expect(await gateway.fail('terminal_execute', { command: 'true', tabId })).toMatch(/^NOT_FOUND/);
  expect((await gateway.json('terminal_execute', { command: 'true' })).tabId).not.toBe(tabId);
});

test('read-only mode offers no terminal tool', async ({ sandbox }) => {
  const { tools } = await (await sandbox.start({ settings: { readOnly: true } })).mcp.listTools();
  expect(tools.filter(({ name }) => name.includes('terminal'))).toEqual([]);
});

test('a client gets progress, and cancelling its call ends the command', async ({ gateway }) => {
  const stopper = new AbortController();
  const pids = [];
  const onprogress = ({ message }) => pids.push(...pidsIn(message)) && stopper.abort();
  const request = { name: 'terminal_execute', arguments: { command: 'echo "pid $$"; sleep 600' } };
  await expect(gateway.mcp.callTool(request, undefined, { signal: stopper.signal, onprogress })).rejects.toThrow();
  await expect.poll(() => pids.slice(0, 1).map(isAlive)).toEqual([false]);
});

test('commands end with the gateway', async ({ sandbox }) => {
  const { stdout } = await (await sandbox.start()).json('terminal_execute', { command: ASKS });
  await sandbox.dispose();
  await expect.poll(() => pidsIn(stdout).map(isAlive)).toEqual([false]);
});

describe('bad input', () => {
  test('gets a clear answer', async ({ gateway, files }) => {
    await files.write('file.txt', '');
    const fail = (input) => gateway.fail('terminal_execute', { command: 'true', ...input });
    expect(await fail({ cwdPath: 'file.txt' })).toMatch(/^INVALID_INPUT: file.txt is not a folder/);
    expect(await fail({ command: ' ' })).toMatch(/^INVALID_INPUT/);
    expect(await fail({ tabId: 'tab9' })).toMatch(/^NOT_FOUND/);
    for (let count = 0; count < 32; count++) await gateway.call('new_terminal_tab');
    expect(await fail({})).toMatch(/^TOO_LARGE: A window has at most 32 tabs/);
  });

  test('a command does not run elsewhere when its tab’s folder is gone', async ({ gateway, files }) => {
    await files.write('real/');
    await symlink('real', files.path('link'));
    await gateway.call('terminal_execute', { command: 'cd link' });
    expect(await gateway.json('terminal_execute', { command: 'true' })).toMatchObject({ exitCode: 0 });
    await rm(files.path('real'), { recursive: true });
    expect(await gateway.call('terminal_execute', { command: 'echo ran' })).toMatch(/is gone.*\n\[status=failed/);
    expect(await gateway.json('terminal_execute', { command: 'true', cwdPath: '.' })).toMatchObject({ exitCode: 0 });
  });
});
