import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { freePort } from '../../src/scripts/harness/programs';
import { describe, expect, test } from '../support/gateway';
import { withProbe } from '../support/probe';

const initialize = {
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
};
const calling = (name, input = {}) => ({ method: 'tools/call', params: { name, arguments: input } });

function post(url, message, headers = {}, signal = undefined) {
  return fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...headers },
    body: typeof message === 'string' ? message : JSON.stringify({ jsonrpc: '2.0', id: 1, ...message }),
    signal,
  });
}

async function newSession(url) {
  return { 'mcp-session-id': (await post(url, initialize)).headers.get('mcp-session-id') };
}

const revisions = {
  '2025-11-25': async (sandbox, url) => {
    const { mcp } = await sandbox.connect(url);
    return { client: mcp, call: (params, options) => mcp.callTool(params, undefined, options) };
  },
  '2026-07-28': async (sandbox, url) => {
    const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
    await client.connect(new StreamableHTTPClientTransport(new URL(url)));
    sandbox.defer(() => client.close());
    return { client, call: (params, options) => client.callTool(params, options) };
  },
};

describe.each(Object.entries(revisions))('revision %s', (_, connect) => {
  test('introduces the server briefly, and lists tools with titles and hints', async ({ sandbox }) => {
    const { client } = await connect(sandbox, (await sandbox.startKernel()).url);
    expect(client.getServerVersion().name).toBe('vscode-filesystem-ext-mcp');
    expect(client.getInstructions()).toContain('workspaceId');
    expect(client.getInstructions().length).toBeLessThan(1500);
    const { tools } = await client.listTools();
    const named = (name) => tools.find((tool) => tool.name === name);
    expect(named('list_workspaces')).toMatchObject({ title: 'List workspaces', annotations: { readOnlyHint: true } });
    expect(named('rename_entry').annotations).toEqual({ openWorldHint: false });
  });

  test('reads a file as a resource, and says when there is none', async ({ sandbox, files }) => {
    await files.write('a.txt', 'one\r\ntwo\r\n');
    const { client } = await connect(sandbox, (await sandbox.startKernel()).url);
    const [{ uri }] = (await client.listResources()).resources;
    expect((await client.readResource({ uri: `${uri}a.txt` })).contents[0].text).toBe('one\r\ntwo\r\n');
    await expect(client.readResource({ uri: `${uri}b.txt` })).rejects.toThrow('NOT_FOUND');
  });

  test('progress reaches a client that asks for it, before the result', async ({ sandbox }) => {
    const { plugins, calls } = withProbe();
    const { call } = await connect(sandbox, (await sandbox.startKernel({ plugins })).url);
    const seen = [];
    const result = call({ name: 'hold', arguments: { label: 'done' } }, { onprogress: (step) => seen.push(step) });
    await expect.poll(() => seen).toMatchObject([{ progress: 1, message: 'one' }, { progress: 2 }]);
    calls[0].release();
    expect((await result).content).toEqual([{ type: 'text', text: 'done' }]);
  });

  test('cancelling reaches the running call', async ({ sandbox }) => {
    const { plugins, calls } = withProbe();
    const { call } = await connect(sandbox, (await sandbox.startKernel({ plugins })).url);
    const controller = new AbortController();
    const result = call({ name: 'hold' }, { signal: controller.signal });
    await expect.poll(() => calls.length).toBe(1);
    controller.abort();
    await expect(result).rejects.toThrow();
    await expect.poll(() => calls[0].signal.aborted).toBe(true);
  });
});

test('a client that asks for no progress gets plain JSON', async ({ sandbox }) => {
  const { plugins, calls } = withProbe();
  const response = post((await sandbox.startKernel({ plugins })).url, calling('hold'));
  await expect.poll(() => calls.length).toBe(1);
  calls[0].release();
  expect((await response).headers.get('content-type')).toBe('application/json');
  expect(calls[0].signal.aborted).toBe(false);
});

test('dropping the connection cancels the call', async ({ sandbox }) => {
  const { plugins, calls } = withProbe();
  const controller = new AbortController();
  const response = post((await sandbox.startKernel({ plugins })).url, calling('hold'), {}, controller.signal);
  await expect.poll(() => calls.length).toBe(1);
  controller.abort();
  await expect(response).rejects.toThrow();
  await expect.poll(() => calls[0].signal.aborted).toBe(true);
});

test('clients that use the same request id get their own answers, and cancel only their own', async ({ sandbox }) => {
  const { plugins, calls } = withProbe();
  const { url } = await sandbox.startKernel({ plugins });
  const [first, second, third] = await Promise.all([newSession(url), newSession(url), newSession(url)]);
  const kept = post(url, calling('hold', { label: 'kept' }), first);
  const dropped = post(url, calling('hold', { label: 'dropped' }), second);
  await expect.poll(() => calls.length).toBe(2);
  expect(await (await post(url, calling('list_workspaces'), third)).text()).toContain('demo');

  const cancel = { id: undefined, method: 'notifications/cancelled', params: { requestId: 1 } };
  expect((await post(url, cancel, second)).status).toBe(202);
  expect(await (await dropped).text()).toBe('');
  expect(calls.filter(({ signal }) => signal.aborted)).toMatchObject([{ label: 'dropped' }]);
  for (const { release } of calls) release();
  expect(await (await kept).json()).toMatchObject({ id: 1, result: { content: [{ text: 'kept' }] } });
});

test('a session id from before a restart still works, and so does a new handshake', async ({ sandbox }) => {
  const settings = { port: await freePort() };
  const { kernel, url } = await sandbox.startKernel({ settings });
  const session = await newSession(url);
  await kernel.dispose();
  await sandbox.startKernel({ settings });
  expect(await (await post(url, calling('list_workspaces'), session)).text()).toContain('demo');
  expect(await (await post(url, initialize, session)).json()).toMatchObject({
    result: { protocolVersion: '2025-06-18' },
  });
});

test('a batch is answered as a batch', async ({ gateway }) => {
  const batch = [{ id: 1, method: 'ping' }, { method: 'notifications/initialized' }, { id: 2, method: 'tools/list' }];
  const response = await post(gateway.url, JSON.stringify(batch.map((message) => ({ jsonrpc: '2.0', ...message }))));
  expect(await response.json()).toMatchObject([{ id: 1, result: {} }, { id: 2 }]);
});

test.for([
  ['malformed JSON', '{"jsonrpc":', {}, 400, -32700],
  ['no body', '', {}, 400, -32600],
  ['JSON that is no message', '{"a":1}', {}, 400, -32600],
  ['an empty batch', '[]', {}, 400, -32600],
  ['an unknown method', { method: 'no/such' }, {}, 200, -32601],
  ['params that are no object', { method: 'tools/list', params: 5 }, {}, 200, -32600],
  ['a call with no name', { method: 'tools/call', params: null }, {}, 200, -32602],
  ['an unknown revision', { method: 'ping' }, { 'mcp-protocol-version': 'soon' }, 400, expect.any(Number)],
])('%s gets a JSON-RPC error, and the next call works', async ([, message, headers, status, code], { gateway }) => {
  const response = await post(gateway.url, message, headers);
  expect([response.status, (await response.json()).error.code]).toEqual([status, code]);
  expect(await gateway.call('list_workspaces')).toContain('demo');
});

test('every schema has a shape that all clients accept', async ({ sandbox, gateway }) => {
  const walk = (schema, where) => {
    if (typeof schema !== 'object' || schema === null) return;
    if ([schema.type].flat().includes('array')) expect(schema.items, where).toBeDefined();
    for (const [key, inner] of Object.entries(schema)) walk(inner, `${where}.${key}`);
  };
  expect((await gateway.mcp.listTools()).tools.filter((tool) => tool.outputSchema)).toEqual([]);
  const { mcp } = await sandbox.connect(`${gateway.url}?format=json`);
  for (const { name, inputSchema, outputSchema } of (await mcp.listTools()).tools) {
    for (const schema of [inputSchema, outputSchema]) {
      expect([schema.type, schema.oneOf ?? schema.anyOf ?? schema.allOf], name).toEqual(['object', undefined]);
      walk(schema, name);
    }
  }
  expect((await mcp.callTool({ name: 'list_workspaces' })).structuredContent.workspaces).toHaveLength(1);
});

test('OAuth discovery gets a JSON 404', async ({ gateway }) => {
  for (const name of ['oauth-protected-resource', 'oauth-authorization-server']) {
    for (const suffix of ['', '/mcp']) {
      const response = await gateway.fetch(`/.well-known/${name}${suffix}`, { redirect: 'manual' });
      expect([response.status, (await response.json()).error.code]).toEqual([404, 'NOT_FOUND']);
    }
  }
});
