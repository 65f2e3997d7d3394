import { symlink } from 'node:fs/promises';
import nodePath from 'node:path';
import fc from 'fast-check';
import { joinResource, relativeWithin } from '../../src/ports/resource';
import { describe, expect, test } from '../support/gateway';

const read = (gateway, path, more = {}) =>
  gateway.attempt('read_text_file', { path, ...more }).then(({ text }) => text);

test('a workspace opened through a link is reached under either name, and any other', async ({ sandbox, files }) => {
  await files.write('a.txt', 'hello');
  for (const name of ['alias', 'third']) await symlink(files.root, sandbox.folder.path(name));
  const gateway = await sandbox.start({ folders: [sandbox.folder.path('alias')] });
  for (const path of ['a.txt', ...['alias', 'demo', 'third'].map((name) => sandbox.folder.path(`${name}/a.txt`))]) {
    expect(await read(gateway, path)).toContain('hello');
  }
});

test('no spelling of a path reads outside the workspace, or a denied file', async ({ sandbox, files }) => {
  await sandbox.folder.writeAll({ 'other/a.txt': 'LEAK', 'demo-twin/a.txt': 'LEAK', 'a.txt': 'LEAK' });
  await files.writeAll({ 'a.txt': 'fine', 'sub/a.txt': 'fine', 'private/a.txt': 'LEAK' });
  const links = { out: '../other', up: '..', self: '.', hidden: 'private', loop: 'loop', 'sub/back': '../up/other' };
  for (const [name, target] of Object.entries(links)) await symlink(target, files.path(name));
  const gateway = await sandbox.start({ settings: { deny: ['private'] } });
  const step = fc.constantFrom(
    '..',
    '.',
    '',
    'sub',
    'back',
    'demo',
    'demo-twin',
    'other',
    'private',
    '\0',
    'é',
    ...Object.keys(links),
  );
  await fc.assert(
    fc.asyncProperty(fc.constantFrom('', `${files.root}/`), fc.array(step, { maxLength: 4 }), async (start, steps) => {
      const text = await read(gateway, start + [...steps, 'a.txt'].join('/'));
      expect(text).toMatch(/^(1: fine|(OUTSIDE_WORKSPACE|DENIED|NOT_FOUND|INVALID_INPUT): )/);
    }),
    { numRuns: 400 },
  );
});

test('deny globs work as in .gitignore', async ({ sandbox, files }) => {
  const denied = ['.env', 'pkg/.env', 'keys/a.pem', 'secrets/deep/x', 'top.txt', 'build/x', 'line\nbreak/.env'];
  const allowed = ['.envrc', 'pkg/secrets/x', 'pkg/top.txt'];
  await files.writeAll(Object.fromEntries([...denied, ...allowed].map((name) => [name, 'x'])));
  const gateway = await sandbox.start({ settings: { deny: ['.env', '*.pem', 'secrets/**', '/top.txt', 'build/'] } });
  for (const path of denied) expect(await read(gateway, path)).toMatch(/^DENIED/);
  for (const path of allowed) expect(await read(gateway, path)).toMatch(/^1: x/);
});

test('a file denied through one workspace is denied through a nested one', async ({ sandbox, files }) => {
  await files.write('pkg/key.txt', 'x');
  const gateway = await sandbox.start({
    folders: [files.root, files.path('pkg')],
    settings: { deny: ['pkg/key.txt'] },
  });
  expect(await read(gateway, 'key.txt', { workspaceId: 'pkg' })).toMatch(/^DENIED/);
});

test('an agent never reaches the state folder, even inside its workspace', async ({ sandbox }) => {
  const gateway = await sandbox.start({ folders: [sandbox.folder.root] });
  await sandbox.folder.write('state/note.txt', 'kiwi');
  expect(await read(gateway, 'state/note.txt')).toMatch(/^DENIED/);
  expect(await gateway.call('search_text', { query: 'kiwi', includeIgnored: true })).not.toContain('note.txt');
  expect(await gateway.call('directory_tree')).not.toContain('note.txt');
});

test('a workspace is the named one, else the one that holds the path, else that of the URL', async ({
  sandbox,
  files,
}) => {
  await sandbox.folder.writeAll({ 'demo/who.txt': 'A', 'second/who.txt': 'B' });
  const folders = [files.root, sandbox.folder.path('second')];
  const gateway = await sandbox.start({ folders });
  const { workspaces } = await gateway.json('list_workspaces');
  expect(await read(gateway, 'who.txt')).toMatch(
    new RegExp(`^AMBIGUOUS_WORKSPACE: .*${workspaces[0].id}.*${workspaces[1].id}`),
  );
  for (const workspaceId of ['second', workspaces[1].id])
    expect(await read(gateway, 'who.txt', { workspaceId })).toMatch(/^1: B/);
  expect(await read(gateway, 'who.txt', { workspaceId: 'third' })).toMatch(/^NOT_FOUND/);

  const bound = await sandbox.connect(`${gateway.url}?workspace=${encodeURIComponent(folders[1])}`);
  expect(await read(bound, 'who.txt')).toMatch(/^1: B/);
  expect(await read(bound, files.path('who.txt'))).toMatch(/^1: A/);
  expect((await (await sandbox.start({ folders })).json('list_workspaces')).workspaces).toEqual(workspaces);
});

test('extra roots are reached, and relative paths still mean the opened folder', async ({ sandbox }) => {
  await sandbox.folder.writeAll({ 'demo/who.txt': 'A', 'notes/who.txt': 'B' });
  const gateway = await sandbox.start({ settings: { extraRoots: [sandbox.folder.path('notes')] } });
  expect(await read(gateway, 'who.txt')).toMatch(/^1: A/);
  expect(await read(gateway, sandbox.folder.path('notes/who.txt'))).toMatch(/^1: B/);
});

describe('resources', () => {
  test('on Windows, drive letters and names match in any case, with either separator', () => {
    const within = (root, path) => relativeWithin(root, path, nodePath.win32);
    expect(within('d:\\demo', 'D:\\demo\\a.txt')).toBe('a.txt');
    expect(within('D:\\demo', 'd:/DEMO/src/a.txt')).toBe('src/a.txt');
    expect(within('\\\\server\\share\\demo', '\\\\SERVER\\share\\demo')).toBe('.');
    for (const path of ['e:\\demo\\a.txt', 'd:\\demo2\\a.txt', 'd:\\demo\\..\\a.txt'])
      expect(within('d:\\demo', path)).toBeUndefined();
  });

  test('of another scheme stay within their own origin', () => {
    expect(joinResource('vfs://host/a', '../../b c')).toBe('vfs://host/b c');
    expect(relativeWithin('vfs://host/a', 'vfs://host/a/..b')).toBe('..b');
    for (const other of ['vfs://else/a/b', '/a/b']) expect(relativeWithin('vfs://host/a', other)).toBeUndefined();
  });
});
