import { symlink } from 'node:fs/promises';
import { userToken } from '../../src/server/access/token';
import { describe, expect } from '../support/gateway';
import { namedFolder, test } from '../support/windows';

const who = (workspaceId) => ({ workspaceId, path: 'who.txt', withLineNumbers: false });
const names = async (client) => (await client.json('list_workspaces')).workspaces.map(({ name }) => name);

describe('routing', () => {
  test('each call runs in the window that owns its workspace', async ({ sandbox, open }) => {
    const [a, b] = [await open('alpha'), await open('beta')];
    expect([a.endpoint.status, b.endpoint.status]).toEqual([
      { state: 'serving', url: a.url },
      { state: 'joined', url: a.url },
    ]);
    const client = await sandbox.connect(a.url);
    expect(await names(client)).toEqual(['alpha', 'beta']);
    expect(await client.call('read_text_file', who('alpha'))).toContain('alpha');
    expect(await client.call('read_text_file', who('beta'))).toContain('beta');
    expect((await client.rest('read_text_file', who('beta'))).body.content).toBe('beta');
    expect((await client.rest('read_text_file', { ...who('beta'), path: 'none' })).status).toBe(404);
    await symlink(b.files.root, sandbox.folder.path('link'));
    for (const path of [b.files.path('who.txt'), sandbox.folder.path('link/who.txt')]) {
      expect(await client.call('read_text_file', { path })).toContain('beta');
    }
    expect(await client.fail('read_text_file', { path: sandbox.folder.path('x') })).toMatch(/^OUTSIDE_WORKSPACE/);
  });

  test('a relative path with no workspace is ambiguous, unless the URL names one', async ({ sandbox, open }) => {
    const [a, b] = [await open('alpha'), await open('beta')];
    const unbound = await sandbox.connect(a.url);
    expect(await unbound.fail('read_text_file', who())).toMatch(/^AMBIGUOUS_WORKSPACE.*alpha-.*beta-/);
    expect(await unbound.fail('mint')).toMatch(/^AMBIGUOUS_WORKSPACE/);
    const bound = await sandbox.connect(`${a.url}?workspace=beta`);
    await bound.call('write_text_file', { path: 'who.txt', content: 'changed' });
    expect([await a.files.read('who.txt'), await b.files.read('who.txt')]).toEqual(['alpha', 'changed']);
  });

  test("an id leads to its window, and a closed window's to none", async ({ sandbox, open }) => {
    const [a, b] = [await open('alpha'), await open('beta'), await open('gamma')];
    const client = await sandbox.connect(a.url);
    const id = await client.call('mint', { workspaceId: 'beta' });
    expect(await client.call('mint', { id })).toBe(id.replace('thing1', 'thing2'));
    await b.endpoint.stop();
    await expect.poll(() => names(client)).toEqual(['alpha', 'gamma']);
    expect(await client.fail('mint', { id })).toMatch(/^NOT_FOUND.*closed/);
    expect(await client.fail('read_text_file', who('beta'))).toMatch(/^NOT_FOUND.*closed/);
  });

  test('the pages of a merged list lose and repeat nothing', async ({ sandbox, open }) => {
    const [{ url }] = [await open('abcf'), await open('deg')];
    const client = await sandbox.connect(url);
    const pages = await Promise.all([1, 3, 5, 7].map((offset) => client.call('letters', { offset, limit: 2 })));
    expect(pages).toEqual(['ab', 'cd', 'ef', 'g']);
  });

  test("a bound client reaches another window's terminals, exports and files by path or id", async ({
    sandbox,
    open,
  }) => {
    const [a, b] = [await open('alpha'), await open('beta')];
    const client = await sandbox.connect(`${a.url}?workspace=alpha`);
    const { tabId } = await client.json('new_terminal_tab', { cwdPath: b.files.root });
    expect(await client.call('terminal_execute', { tabId, command: 'cat who.txt' })).toContain('beta');
    expect(await client.call('list_terminal_tabs')).toContain(tabId);
    const { downloadUrl, size } = await client.json('export_archive', { paths: [b.files.path('who.txt')] });
    expect((await (await client.fetch(downloadUrl)).arrayBuffer()).byteLength).toBe(size);
    const [inside, outside] = [b.files.path('who.txt'), sandbox.folder.path('x')];
    expect(await client.call('read_files', { paths: [inside, outside] })).toMatch(/1: beta[^]*OUTSIDE_WORKSPACE/);
    expect(await client.fail('read_files', { paths: ['who.txt', inside] })).toMatch(/^UNSUPPORTED.*several windows/);
    const { changeId } = await client.json('write_text_file', { path: b.files.path('new.txt'), content: '' });
    expect(await client.call('list_changes', { workspaceId: 'beta' })).toContain(changeId);
    await client.call('undo_change', { changeId });
    expect(await b.files.list()).toEqual(['who.txt']);
  });

  test('byte routes follow, both ways', async ({ sandbox, open }) => {
    const [a, b] = [await open('alpha'), await open('beta')];
    const client = await sandbox.connect(a.url);
    const part = await client.fetch('/api/files/beta/who.txt', { headers: { range: 'bytes=1-2' } });
    expect([part.status, await part.text()]).toEqual([206, 'et']);
    expect((await client.fetch('/api/files/beta/none.txt')).status).toBe(404);

    const body = Buffer.alloc(3_000_000, 'x');
    const id = await client.call('mint', { workspaceId: 'beta' });
    const sent = await client.fetch(`/api/probe/${id}`, { method: 'PUT', body });
    expect(await sent.json()).toEqual({ key: id.slice(-4), bytes: body.length });
    expect((await client.fetch(`/api/probe/${id}?readOnly=1`, { method: 'PUT', body })).status).toBe(403);

    const tus = { 'tus-resumable': '1.0.0' };
    const metadata = `workspaceId ${btoa('beta')},path ${btoa('up.txt')}`;
    const headers = { ...tus, 'upload-length': '2', 'upload-metadata': metadata };
    const created = await client.fetch('/api/uploads', { method: 'POST', headers });
    await fetch(new URL(created.headers.get('location'), created.url), {
      method: 'PATCH',
      headers: { ...tus, 'upload-offset': '0', 'content-type': 'application/offset+octet-stream' },
      body: 'up',
    });
    expect(await b.files.read('up.txt')).toBe('up');
  });

  test('progress and cancellation cross windows', async ({ sandbox, open }) => {
    const [a, b] = [await open('alpha'), await open('beta')];
    const { mcp } = await sandbox.connect(a.url);
    const controller = new AbortController();
    const seen = [];
    const options = { signal: controller.signal, onprogress: ({ message }) => seen.push(message) };
    const result = mcp.callTool({ name: 'hold', arguments: { workspaceId: 'beta' } }, undefined, options);
    await expect.poll(() => seen).toEqual(['one', 'two']);
    controller.abort();
    await expect(result).rejects.toThrow();
    await expect.poll(() => b.calls[0].signal.aborted).toBe(true);
  });

  test('a move between windows lands, and can be undone', async ({ sandbox, open }) => {
    const [a, b] = [await open('alpha'), await open('beta')];
    const client = await sandbox.connect(a.url);
    const between = { fromWorkspaceId: 'alpha', fromPath: 'who.txt', toWorkspaceId: 'beta' };
    await client.call('copy_entry', { ...between, toPath: 'copy.txt' });
    const { changeId } = await client.json('move_entry', { ...between, toPath: 'moved.txt' });
    expect([await a.files.list(), await b.files.list()]).toEqual([[], ['copy.txt', 'moved.txt', 'who.txt']]);
    await client.call('undo_change', { changeId });
    expect([await a.files.read('who.txt'), b.files.exists('moved.txt')]).toEqual(['alpha', false]);
  });

  test('windows on other ports stay apart, and each path is served', async ({ sandbox, open }) => {
    const [a, b] = [await open('alpha'), await open('beta', { path: '/my tools' }), await open('gamma', { port: 0 })];
    expect(b.url).toBe(a.url.replace('/mcp', '/my%20tools'));
    expect(await names(await sandbox.connect(b.url))).toEqual(['alpha', 'beta']);
  });
});

describe('limits', () => {
  test.for([
    ['behind a lax holder', ['lax', 'strict']],
    ['when it holds the port', ['strict', 'lax']],
  ])('a strict window is strict, and a lax one lax, %s', async ([, order], { sandbox, open }) => {
    const windows = {};
    for (const name of order) {
      windows[name] = await open(name, name === 'strict' ? { readOnly: true, deny: ['*.key'] } : {});
      await windows[name].files.write('a.key', 'secret');
    }
    const client = await sandbox.connect(windows.lax.url);
    expect((await client.mcp.listTools()).tools.map(({ name }) => name)).toContain('write_text_file');
    await client.call('write_text_file', { workspaceId: 'lax', path: 'a.key', content: 'x' });
    const move = { fromWorkspaceId: 'strict', fromPath: 'who.txt', toWorkspaceId: 'lax', toPath: 'x' };
    for (const [tool, input] of [
      ['write_text_file', { workspaceId: 'strict', path: 'x', content: 'x' }],
      ['read_text_file', { workspaceId: 'strict', path: 'a.key' }],
      ['move_entry', move],
    ]) {
      expect(await client.fail(tool, input)).toMatch(/^DENIED/);
    }
    expect((await client.fetch('/api/files/strict/a.key')).status).toBe(403);
    expect(await windows.strict.files.list()).toEqual(['a.key', 'who.txt']);
  });

  test("a copy out of another window keeps to that window's deny globs", async ({ sandbox, open }) => {
    const [a, b] = [await open('alpha'), await open('beta', { deny: ['/keys/*.key'] })];
    await b.files.write('keys/a.key', 'secret');
    const client = await sandbox.connect(a.url);
    for (const fromPath of ['keys/a.key', 'keys']) {
      const input = { fromWorkspaceId: 'beta', fromPath, toWorkspaceId: 'alpha', toPath: 'out' };
      expect(await client.fail('copy_entry', input)).toMatch(/^DENIED/);
    }
    expect(await a.files.list()).toEqual(['who.txt']);
  });

  test('a window that requires the token keeps requiring it', async ({ sandbox, open }) => {
    const [a] = [await open('alpha'), await open('beta', { requireToken: true })];
    const stranger = await sandbox.connect(a.url, { 'x-gateway-caller': btoa('{"audience":"person","trusted":true}') });
    expect(await names(stranger)).toEqual(['alpha']);
    expect(await stranger.fail('read_text_file', who('beta'))).toMatch(/^DENIED.*token/);
    expect((await stranger.fetch('/api/files/beta/who.txt')).status).toBe(403);
    const owner = await sandbox.connect(a.url, { authorization: `Bearer ${await userToken(sandbox.stateFolder)}` });
    expect(await owner.call('read_text_file', who('beta'))).toContain('beta');
  });

  test("a folder that is open twice is listed once, under both windows' limits", async ({ sandbox, open }) => {
    const [lax, strict] = [await open('alpha'), await open('alpha', { readOnly: true, deny: ['*.key'] })];
    await lax.files.write('a.key', 'secret');
    const client = await sandbox.connect(lax.url);
    expect(await names(client)).toEqual(['alpha']);
    expect(await client.call('read_text_file', who())).toContain('alpha');
    expect(await client.fail('read_text_file', { path: 'a.key' })).toMatch(/^DENIED/);
    expect(await client.call('list_directory')).not.toContain('a.key');
    expect(await client.fail('write_text_file', { path: 'x', content: '' })).toMatch(/^DENIED/);
    expect(await client.fail('hold')).toMatch(/^DENIED/);
    await strict.endpoint.stop();
    await expect.poll(async () => (await client.attempt('read_text_file', { path: 'a.key' })).isError).toBe(false);
  });

  test("a folder's own window runs its calls, not one that has it as an extra root", async ({ sandbox, open }) => {
    const extraRoots = [(await namedFolder(sandbox, 'beta')).root];
    const [a] = [await open('alpha', { extraRoots }), await open('beta', { readOnly: true })];
    const client = await sandbox.connect(a.url);
    expect(await client.fail('delete_entry', { workspaceId: 'beta', path: 'who.txt' })).toMatch(/^DENIED/);
    const move = { fromWorkspaceId: 'beta', fromPath: 'who.txt', toWorkspaceId: 'alpha', toPath: 'x' };
    expect(await client.fail('move_entry', move)).toMatch(/^DENIED/);
  });
});

describe('resources', () => {
  test('files of every window are read through the template, under its rules', async ({ sandbox, open }) => {
    const [a, b] = [await open('alpha'), await open('beta', { deny: ['*.key'] })];
    const picture = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
    const long = 'line\n'.repeat(50_000);
    await b.files.writeAll({ 'a b/é#1.ts': long, 'a.key': 'secret', 'p.png': picture });
    const { mcp } = await sandbox.connect(a.url);
    const read = async (uri) => (await mcp.readResource({ uri })).contents[0];
    const [template] = (await mcp.listResourceTemplates()).resourceTemplates;
    expect(template.uriTemplate).toBe('workspace://{workspaceId}/{+path}');
    const { resources } = await mcp.listResources();
    expect(resources.map(({ name }) => name)).toEqual(['alpha', 'beta']);
    const top = resources[1].uri;
    expect((await read(top)).text).toContain('p.png');
    expect((await read(`${top}a%20b/%C3%A9%231.ts`)).text).toBe(long);
    expect(await read(`${top}p.png`)).toMatchObject({ mimeType: 'image/png', blob: picture.toString('base64') });
    await expect(read(`${top}a.key`)).rejects.toThrow('DENIED');
    await expect(read(`${top}..%2Falpha/who.txt`)).rejects.toThrow('OUTSIDE_WORKSPACE');
    await expect(read(`${top}100%`)).rejects.toThrow('INVALID_INPUT');
    for (const uri of [`${top}none`, `${top}none/`, 'file:///who.txt']) {
      await expect(read(uri)).rejects.toMatchObject({ code: -32002 });
    }
  });
});

test('neither a cover nor a mistyped id asks for a workspace', async ({ open, sandbox }) => {
  const [{ url }] = [await open('alpha'), await open('beta')];
  const client = await sandbox.connect(url);
  expect((await client.fetch('/api/export-covers/tide')).headers.get('content-type')).toBe('image/png');
  expect(await (await client.fetch('/api/export-covers/tide', { method: 'PUT' })).json()).toMatchObject({
    chosen: 'tide',
  });
  expect(await client.fail('get_export_job', { jobId: 'job1' })).toMatch(/^NOT_FOUND.*Check the id/);
});
