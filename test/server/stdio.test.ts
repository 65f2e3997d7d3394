import { execFile } from 'node:child_process';
import { PassThrough } from 'node:stream';
import { promisify } from 'node:util';
import { Client as NewerClient } from '@modelcontextprotocol/client';
import { StdioClientTransport as NewerTransport } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import fc from 'fast-check';
import { installBridge, refreshBridge } from '../../src/hosts/node/install-bridge';
import { Host } from '../../src/ports/host';
import { CLI } from '../../src/scripts/harness/serve';
import { fromLine, onLines, toLine } from '../../src/server/json-lines';
import { describe, expect } from '../support/gateway';
import { test } from '../support/windows';

const home = ({ stateFolder }) => ({ WORKSPACE_GATEWAY_HOME: stateFolder });

async function launch(sandbox, args, { env = home(sandbox), newer = false } = {}) {
  const info = { name: 'test', version: '1' };
  const client = newer
    ? new NewerClient(info, { versionNegotiation: { mode: { pin: '2026-07-28' } } })
    : new Client(info);
  const Transport = newer ? NewerTransport : StdioClientTransport;
  await client.connect(new Transport({ command: process.execPath, args, env, stderr: 'ignore' }));
  sandbox.defer(() => client.close());
  return {
    client,
    text: async (name, input = {}) => (await client.callTool({ name, arguments: input })).content[0].text,
    tools: async () => (await client.listTools()).tools.map(({ name }) => name),
  };
}

describe('with a folder', () => {
  test.for([false, true])('serves it under the flags (newest revision: %s)', async (newer, { sandbox, files }) => {
    await files.write('a.txt', 'one\u2028two');
    const { text, tools } = await launch(sandbox, [CLI, 'stdio', files.root, '--read-only'], { newer });
    expect(await text('read_text_file', { path: 'a.txt' })).toContain('one\u2028two');
    expect(await tools()).not.toContain('write_text_file');
  });

  test('answers all that was piped in, bad lines too, and then ends', async ({ sandbox, files }) => {
    const running = promisify(execFile)(process.execPath, [CLI, 'stdio', files.root], { env: home(sandbox) });
    running.child.stdin.end('oops\n\r\n{"jsonrpc":"2.0","id":1,"method":"resources/list"}\r\n');
    expect((await running).stdout.trim().split('\n').map(fromLine)).toMatchObject([
      { id: null, error: { code: -32700 } },
      { id: 1, result: { resources: [{ name: 'demo' }] } },
    ]);
  });
});

describe('the bridge', () => {
  test('says when no window runs, finds one that starts, and outlives it', async ({ sandbox, open, port }) => {
    const args = [CLI, 'stdio', '--port', String(port)];
    const { client, text, tools } = await launch(sandbox, args);
    let changes = 0;
    client.setNotificationHandler(ToolListChangedNotificationSchema, () => void changes++);
    expect(await tools()).toEqual(['list_workspaces']);
    expect(await text('list_workspaces')).toMatch(/^UNAVAILABLE: No VS Code window is running/);

    const first = await open('alpha');
    await expect.poll(() => changes).toBe(1);
    expect(await tools()).toContain('read_text_file');
    const cutOff = expect(text('hold')).rejects.toThrow('closed before it answered');
    await expect.poll(() => first.calls.length).toBe(1);
    await first.endpoint.stop();
    await cutOff;
    expect(await text('read_text_file', { path: 'who.txt' })).toMatch(/^UNAVAILABLE/);
    expect(await (await launch(sandbox, args)).tools()).toContain('read_text_file');

    const second = await open('beta');
    expect(await text('read_text_file', { path: 'who.txt' })).toContain('beta');
    expect(second.calls).toEqual([]);
  });

  test.for([false, true])(
    'reaches every window, and cancels (newest revision: %s)',
    async (newer, { sandbox, open, port }) => {
      const [, b] = [await open('alpha'), await open('beta', { requireToken: true })];
      const { client } = await launch(sandbox, [CLI, 'stdio', '--port', String(port)], { newer });
      const controller = new AbortController();
      const params = { name: 'hold', arguments: { workspaceId: 'beta' } };
      const result = client.callTool(params, ...(newer ? [] : [undefined]), { signal: controller.signal });
      await expect.poll(() => b.calls.length).toBe(1);
      controller.abort();
      await expect(result).rejects.toThrow();
      await expect.poll(() => b.calls[0].signal.aborted).toBe(true);
    },
  );

  test('names the port that windows do use', async ({ sandbox, open, port }) => {
    await open('alpha');
    const { text } = await launch(sandbox, [CLI, 'stdio', '--port', '1']);
    expect(await text('list_workspaces')).toContain(`--port ${port}`);
  });

  test('refuses a limit that it would not apply', async ({ sandbox }) => {
    const running = promisify(execFile)(process.execPath, [CLI, 'stdio', '--read-only'], { env: home(sandbox) });
    await expect(running).rejects.toThrow('INVALID_INPUT');
  });

  test('runs from the state folder by itself, and is refreshed only if installed', async ({ sandbox, open, port }) => {
    const host = (await open('alpha')).kernel.get(Host);
    await refreshBridge(host);
    expect(sandbox.folder.exists('state/bridge.cjs')).toBe(false);
    const path = await installBridge(host);
    await sandbox.folder.write('state/bridge.cjs', 'throw "an older release"');
    await refreshBridge(host);
    const { text } = await launch(sandbox, [path, '--port', String(port)], { env: { HOME: sandbox.folder.root } });
    expect(await text('read_text_file', { path: 'who.txt' })).toContain('alpha');
  });
});

test.for(['a folder', 'the bridge'])(
  '%s refuses a line over 64 MiB, and goes on',
  async (kind, { sandbox, files, port }) => {
    const args = kind === 'a folder' ? [files.root] : ['--port', String(port)];
    const running = promisify(execFile)(process.execPath, [CLI, 'stdio', ...args], { env: home(sandbox) });
    const call = {
      jsonrpc: '2.0',
      method: 'tools/call',
      params: { id: 7, text: 'x'.repeat(2 ** 26), more: { id: 8 } },
    };
    for (const message of [{ id: 'first', ...call }, { ...call, id: 2 }, call])
      running.child.stdin.write(toLine(message));
    running.child.stdin.end(toLine({ jsonrpc: '2.0', id: 3, method: 'ping' }));
    const error = { message: expect.stringMatching(/^TOO_LARGE/) };
    expect((await running).stdout.trim().split('\n').map(fromLine)).toMatchObject([
      { id: 'first', error },
      { id: 2, error },
      { id: null, error },
      { id: 3, result: {} },
    ]);
  },
);

test('messages survive being cut into chunks anywhere', async () => {
  const values = fc.array(fc.string({ unit: 'binary' }));
  await fc.assert(
    fc.asyncProperty(values, fc.integer({ min: 1, max: 9 }), async (sent, size) => {
      const [stream, heard] = [new PassThrough(), []];
      onLines(stream, (line) => heard.push(fromLine(line)));
      const bytes = Buffer.from(sent.map(toLine).join(''));
      for (let at = 0; at < bytes.length; at += size) stream.write(bytes.subarray(at, at + size));
      await new Promise((resolve) => stream.once('end', resolve).end());
      expect(heard).toEqual(sent);
    }),
  );
});
