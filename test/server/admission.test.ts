import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { pidInNetstat, uidInLsof, uidInSocketTable } from '../../src/server/access/peer';
import { userToken } from '../../src/server/access/token';
import { describe, expect, test } from '../support/gateway';
import { rawRequest } from '../support/http';

const health = (gateway, headers) => rawRequest(new URL('/healthz', gateway.url), headers);

test("the user's own programs need only the URL", async ({ gateway }) => {
  expect(JSON.parse((await health(gateway)).body)).toMatchObject({ ready: true, version: expect.any(String) });
  expect((await health(gateway, { Host: 'localhost:1', 'Sec-Fetch-Site': 'none' })).status).toBe(200);
});

for (const [headers, reason] of [
  [{ Origin: 'https://example.com' }, 'A web page'],
  [{ Origin: 'http://127.0.0.1:1' }, 'A web page'],
  [{ Origin: 'null' }, 'A web page'],
  [{ 'Sec-Fetch-Site': 'cross-site' }, 'A web page'],
  [{ Host: 'example.com' }, 'Host is not a loopback name'],
  [{ Host: '127.0.0.1.example.com' }, 'Host is not a loopback name'],
  [{ 'X-Forwarded-For': '127.0.0.1' }, 'through a proxy'],
  [{ Forwarded: 'for=127.0.0.1' }, 'through a proxy'],
]) {
  test(`a request with ${JSON.stringify(headers)} needs the token`, async ({ gateway, sandbox }) => {
    expect(await health(gateway, headers)).toMatchObject({ status: 403, body: expect.stringContaining(reason) });
    expect((await rawRequest(gateway.url, headers, { method: 'POST', body: '{}' })).status).toBe(403);
    expect((await health(gateway, { ...headers, Authorization: 'Bearer wrong' })).status).toBe(403);
    const Authorization = `Bearer ${await userToken(sandbox.stateFolder)}`;
    expect((await health(gateway, { ...headers, Authorization })).status).toBe(200);
  });
}

test('requireToken asks everyone', async ({ sandbox }) => {
  const { url } = await sandbox.startKernel({ settings: { requireToken: true } });
  await expect(sandbox.connect(url)).rejects.toThrow(/token/);
  const gateway = await sandbox.connect(url, { Authorization: `Bearer ${await userToken(sandbox.stateFolder)}` });
  expect(await gateway.call('list_workspaces')).toContain('demo');
});

for (const path of ['/mcp', '/api/tools/list_workspaces']) {
  test(`malformed JSON and a body over the limit are refused at ${path}, and the next call works`, async ({
    gateway,
  }) => {
    const url = new URL(path, gateway.url);
    const headers = { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' };
    expect(await rawRequest(url, headers, { method: 'POST', body: '{"a":' })).toMatchObject({
      status: 400,
      body: expect.stringContaining('JSON'),
    });

    const large = await rawRequest(url, headers, { method: 'POST', body: `["${'é'.repeat(2_000_000)}"` });
    expect(large).toMatchObject({ status: 400, body: expect.stringContaining('is not JSON') });

    const huge = request(url, {
      method: 'POST',
      agent: false,
      headers: { ...headers, 'Content-Length': 65 * 1024 * 1024 },
    });
    huge.flushHeaders();
    const [response] = await once(huge, 'response');
    expect([response.statusCode, await text(response)]).toEqual([413, expect.stringContaining('64 MiB')]);
    huge.destroy();
    expect(await gateway.call('list_workspaces')).toContain('demo');
  });
}

describe("a connection's owner", () => {
  const v4 = { remoteAddress: '127.0.0.1', remotePort: 50000, localAddress: '127.0.0.1', localPort: 21080 };
  const v6 = { ...v4, remoteAddress: '::1', localAddress: '::1' };
  const row = (from, to, uid, inode) =>
    `   1: ${from} ${to} 01 00000000:00000000 00:00000000 00000000 ${uid} 0 ${inode} 1`;

  test("on Linux is that of the client's socket, not the server's, and never of a closed one", () => {
    const server = row('0100007F:5258', '0100007F:C350', 1000, 7);
    expect(uidInSocketTable(`${server}\n${row('0100007F:C350', '0100007F:5258', 1001, 8)}`, v4)).toBe(1001);
    expect(uidInSocketTable(`${server}\n${row('0100007F:C350', '0100007F:5258', 0, 0)}`, v4)).toBeUndefined();
    expect(uidInSocketTable(row('0200007F:C350', '0100007F:5258', 1000, 8), v4)).toBeUndefined();
    const [loopback, mapped] = ['00000000000000000000000001000000', '0000000000000000FFFF00000100007F'];
    expect(uidInSocketTable(row(`${loopback}:C350`, `${loopback}:5258`, 5, 8), v6)).toBe(5);
    expect(uidInSocketTable(row(`${mapped}:C350`, `${mapped}:5258`, 6, 8), v4)).toBe(6);
  });

  test("on macOS is read from lsof's fields", () => {
    const server = 'p1\nu501\nf9\nn127.0.0.1:21080->127.0.0.1:50000\n';
    expect(uidInLsof(`${server}p2\nu502\nf3\nn127.0.0.1:50000->127.0.0.1:21080\n`, v4)).toBe(502);
    expect(uidInLsof('p2\nu502\nf3\nn[::1]:50000->[::1]:21080\n', v6)).toBe(502);
    expect(uidInLsof(server, v4)).toBeUndefined();
  });

  test("on Windows starts from netstat's process id, in any display language", () => {
    const table =
      '  TCP  127.0.0.1:21080  127.0.0.1:50000  HERGESTELLT  11\r\n  TCP  127.0.0.1:50000  127.0.0.1:21080  HERGESTELLT  22\r\n';
    expect(pidInNetstat(table, v4)).toBe(22);
    expect(pidInNetstat('  TCP  127.0.0.1:50000  127.0.0.1:21080  TIME_WAIT  0\r\n', v4)).toBeUndefined();
  });
});
