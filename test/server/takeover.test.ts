import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import { Server } from 'node:net';
import { PassThrough, Duplex } from 'node:stream';
import { vi } from 'vitest';
import { createHeadlessKernel } from '../../src/hosts/node/headless';
import { McpEndpoint } from '../../src/server/mcp-endpoint';
import { Link } from '../../src/server/windows/link';
import { socketPaths } from '../../src/server/windows/private-socket';
import { Records } from '../../src/server/windows/records';
import { expect } from '../support/gateway';
import { test } from '../support/windows';

const names = async (client) => (await client.json('list_workspaces')).workspaces.map(({ name }) => name);

async function endpointOn(sandbox, port, options = {}) {
  const { files, stateFolder } = sandbox;
  const kernel = await createHeadlessKernel({ folders: [files.root], stateFolder, settings: { port }, ...options });
  sandbox.defer(() => kernel.dispose());
  return kernel.get(McpEndpoint);
}

test('of five that start at once, one holds the port and all are reached', async ({ sandbox, open }) => {
  const windows = await Promise.all(['a', 'b', 'c', 'd', 'e'].map((name) => open(name)));
  expect(windows.filter(({ endpoint }) => endpoint.status.state === 'serving')).toHaveLength(1);
  expect((await names(await sandbox.connect(windows[0].url))).sort()).toEqual(['a', 'b', 'c', 'd', 'e']);
});

test("when the holder closes, another takes over, and other windows' calls go on", async ({ sandbox, open }) => {
  const [a, b, c] = [await open('alpha'), await open('beta'), await open('gamma')];
  const states = [];
  for (const { endpoint } of [b, c]) endpoint.onChange(() => states.push(endpoint.status.state));
  const client = await sandbox.connect(a.url);
  const cutOff = expect(client.call('hold', { workspaceId: 'beta' })).rejects.toThrow();
  await expect.poll(() => b.calls.length).toBe(1);
  await a.kernel.dispose();
  await cutOff;
  await expect.poll(() => names(client)).toEqual(['beta', 'gamma']);
  expect(states).toEqual(['serving']);
  expect(b.calls.map(({ signal }) => signal.aborted)).toEqual([false]);
});

test('a call whose window closes fails, and is not sent elsewhere', async ({ sandbox, open }) => {
  const [a, first, twin] = [await open('alpha'), await open('beta'), await open('beta')];
  const failure = (await sandbox.connect(a.url)).fail('hold', { workspaceId: 'beta' });
  await expect.poll(() => first.calls.length).toBe(1);
  await first.endpoint.stop();
  expect(await failure).toMatch(/^UNAVAILABLE: The window of beta-\w+ closed/);
  expect([a.calls, twin.calls]).toEqual([[], []]);
});

test('a port that another program holds is reported, sent nothing, and taken once free', async ({ sandbox, port }) => {
  let connections = 0;
  const other = createServer().on('connection', () => connections++);
  await once(other.listen(port, '127.0.0.1'), 'listening');
  const endpoint = await endpointOn(sandbox, port);
  const status = await endpoint.start();
  expect(status).toMatchObject({ state: 'failed', cause: 'taken' });
  expect(status.reason).toMatch(new RegExp(`${port}.*another program.*--port`));
  await once(other.close(), 'close');
  await expect.poll(() => endpoint.status.state).toBe('serving');
  expect(connections).toBe(0);
});

test('a port that the system refuses is reported as that', async ({ sandbox, port }) => {
  const { listen } = Server.prototype;
  const refusing = vi.spyOn(Server.prototype, 'listen').mockImplementation(function (where) {
    if (where.port !== port) return listen.call(this, where);
    const error = Object.assign(new Error('listen EACCES'), { code: 'EACCES', syscall: 'listen', port });
    process.nextTick(() => this.emit('error', error));
    return this;
  });
  sandbox.defer(() => refusing.mockRestore());
  const status = await (await endpointOn(sandbox, port)).start();
  expect(status).toMatchObject({ state: 'failed', cause: 'forbidden' });
  expect(status.reason).toMatch(new RegExp(`not permit.*${port}.*--port`));
});

test('windows meet in a state folder too deep for a socket, and leave nothing', async ({ sandbox, port }) => {
  const stateFolder = sandbox.folder.path('deep'.repeat(30));
  const endpoints = [
    await endpointOn(sandbox, port, { stateFolder }),
    await endpointOn(sandbox, port, { stateFolder }),
  ];
  expect([(await endpoints[0].start()).state, (await endpoints[1].start()).state]).toEqual(['serving', 'joined']);
  const records = new Records(stateFolder);
  const [{ socket }] = await records.list();
  for (const endpoint of endpoints) await endpoint.stop();
  expect(await readdir(records.folder)).toEqual([]);
  await expect(readdir(socket.slice(0, -2))).rejects.toThrow('ENOENT');
});

test('damaged records and those of another version are passed over', async ({ sandbox, open, port }) => {
  await sandbox.folder.writeAll({
    'state/windows/a.json': '{"version":',
    'state/windows/b.json': JSON.stringify({ version: 99, port }),
    'state/windows/c.json': JSON.stringify({ version: 1, port }),
  });
  expect((await open('alpha')).endpoint.status.state).toBe('serving');
});

test('the private socket serves nobody without its secret', async ({ sandbox, open }) => {
  await open('alpha');
  const [{ socket: socketPath }] = await new Records(sandbox.stateFolder).list();
  const [response] = await once(request({ socketPath, path: '/healthz', agent: false }).end(), 'response');
  expect(response.resume().statusCode).toBe(403);
  const upgrade = request({ socketPath, headers: { connection: 'upgrade', upgrade: 'link' } }).end();
  await expect(once(upgrade, 'upgrade')).rejects.toThrow('hang up');
});

test('Windows uses a named pipe, and no socket path passes the limit', () => {
  expect(socketPaths('C:\\state', 'ab', 'win32')).toEqual(['\\\\.\\pipe\\workspace-gateway-ab']);
  const long = `/${'é'.repeat(60)}`;
  expect(socketPaths(long, 'ab', 'darwin', long)).toEqual(['/tmp/workspace-gateway-ab/s']);
});

test('a slow call is waited for, but a frozen window is given up on', async ({ sandbox }) => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  sandbox.defer(() => vi.useRealTimers());
  const [there, back] = [new PassThrough(), new PassThrough()];
  const events = { run: () => new Promise(() => undefined), changed: () => undefined };
  const near = new Link(Duplex.from({ readable: back, writable: there }), events);
  const far = Duplex.from({ readable: there, writable: back });
  new Link(far, events);
  let failure;
  near.call({}, {}).catch((error) => (failure = error.code));
  await vi.advanceTimersByTimeAsync(300_000);
  expect(failure).toBeUndefined();
  far.pause();
  await vi.advanceTimersByTimeAsync(40_000);
  expect(failure).toBe('TIMEOUT');
});
