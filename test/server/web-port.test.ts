import { homedir } from 'node:os';
import { pathToFileURL } from 'node:url';
import { WebService } from '../../src/server/web/web-service';
import { expect, test as base } from '../support/gateway';
import { rawRequest } from '../support/http';

const test = base.extend({
  web: async ({ sandbox }, use) => {
    const { kernel, url: mcpUrl } = await sandbox.startKernel({ settings: { toolSets: [['core']], deny: ['.env'] } });
    const service = kernel.get(WebService);
    const url = new URL(await service.start());
    const entry = await rawRequest(url);
    const Cookie = entry.headers['set-cookie'][0].split(';')[0];
    const call = (tool, input, headers = { Cookie }) =>
      rawRequest(new URL(`api/tools/${tool}`, url), headers, { method: 'POST', body: JSON.stringify(input) });
    await use({ service, url, mcpUrl, entry, Cookie, call });
  },
});

test('the URL trades its token for an HttpOnly cookie that holds only below a random path', async ({ web }) => {
  expect(web.url.pathname).toMatch(/^\/[\da-f]{24}\/$/);
  expect(web.entry).toMatchObject({ status: 303, headers: { location: './' } });
  expect(web.entry.headers['set-cookie'][0]).toMatch(/; HttpOnly; SameSite=Lax$/);
  expect(web.Cookie).not.toContain(web.url.searchParams.get('token'));
  expect((await web.call('list_workspaces', {})).status).toBe(200);
  expect((await rawRequest(new URL('/api/tools', web.url), { Cookie: web.Cookie })).status).toBe(403);
});

test('without the token nothing is served, and nothing gives it or the path away', async ({ web }) => {
  for (const path of ['/', './', './?token=wrong', '/healthz', '/api/tools', 'api/session']) {
    const reply = await rawRequest(new URL(path, web.url));
    expect(reply.status).toBe(403);
    expect(JSON.stringify(reply)).not.toMatch(new RegExp(`${web.url.searchParams.get('token')}|${web.url.pathname}`));
  }
});

test('a program sends the token as a bearer', async ({ web }) => {
  const Authorization = `Bearer ${web.url.searchParams.get('token')}`;
  expect((await rawRequest(new URL('/api/tools', web.url), { Authorization })).status).toBe(200);
  const unknown = await rawRequest(new URL('/.well-known/oauth-protected-resource', web.url), { Authorization });
  expect([unknown.status, JSON.parse(unknown.body).error.code]).toEqual([404, 'NOT_FOUND']);
});

test('other origins are refused, cookie or not', async ({ web }) => {
  for (const mark of [{ Origin: 'http://127.0.0.1:1' }, { Origin: 'null' }, { 'Sec-Fetch-Site': 'same-site' }]) {
    expect((await web.call('list_workspaces', {}, { Cookie: web.Cookie, ...mark })).status).toBe(403);
  }
  expect((await web.call('list_workspaces', {}, { Cookie: web.Cookie, Origin: web.url.origin })).status).toBe(200);
});

test('each start has a new token', async ({ web }) => {
  await web.service.stop();
  const again = new URL(await web.service.start());
  expect((await rawRequest(new URL(web.url.search, again))).status).toBe(403);
});

test('a person reaches the whole machine with every tool, but no denied path; an agent does not', async ({
  web,
  sandbox,
}) => {
  const { workspaces } = JSON.parse((await web.call('list_workspaces', {})).body);
  expect(workspaces.map(({ uri }) => uri)).toContain(pathToFileURL(homedir()).href);
  const path = sandbox.folder.path('beside.txt');
  expect((await web.call('create_file', { path })).status).toBe(200);
  expect((await web.call('create_file', { path: sandbox.files.path('.env') })).status).toBe(403);
  expect(await (await sandbox.connect(web.mcpUrl)).fail('read_text_file', { path })).toMatch(/^OUTSIDE_WORKSPACE/);
});
