import { existsSync, readdirSync } from 'node:fs';
import { chmod, link, rm, stat, symlink } from 'node:fs/promises';
import nodePath from 'node:path';
import { diskError } from '../../../src/hosts/node/disk-errors';
import { Folder } from '../../../src/scripts/harness/folder';
import { Changes, Paths, Scratch } from '../../../src/sdk';
import { intercept, useOtherVolume } from '../../support/faults';
import { describe, expect, test } from '../../support/gateway';
import { snapshot } from '../../support/snapshot';

const access = { audience: 'agent', readOnly: false, tool: 'test' };

async function start(sandbox, options) {
  const { kernel, url } = await sandbox.startKernel(options);
  const changes = kernel.get(Changes);
  const at = (path, more) => kernel.get(Paths).locate(path, { ...access, ...more });
  const place = async (tree, to, overwrite) => {
    const staged = await kernel.get(Scratch).reserve();
    await new Folder(staged).writeAll(tree);
    return changes.apply([{ kind: 'place', staged, to: await at(to), overwrite }]);
  };
  return { kernel, changes, at, place, gateway: await sandbox.connect(url) };
}

test.for(['one volume', 'two volumes'])(
  'a disk that fills up at any write, on %s, leaves all as it was',
  async (volumes, { sandbox, files }) => {
    await files.writeAll({ a: 'x\n', b: 'x\n', gone: 'x\n', moved: 'x\n' });
    await link(files.path('b'), files.path('twin'));
    const { kernel, gateway } = await start(sandbox);
    if (volumes === 'two volumes') useOtherVolume(kernel, sandbox.stateFolder);
    let room;
    intercept(kernel, ['writeFile', 'overwrite', 'copy', 'createDirectory'], async (method, [path, bytes], proceed) => {
      // Writing over a file takes room only if the file grows.
      if (method === 'overwrite' && bytes.length <= (await stat(path)).size) return proceed();
      if (room-- > 0 || (method === 'copy' && path.startsWith(sandbox.stateFolder))) return proceed();
      if (bytes instanceof Buffer) await proceed(path, bytes.subarray(0, 2));
      throw diskError('ENOSPC', path);
    });
    const sections = [
      'Update File: a\n-x\n+longer',
      'Update File: b\n-x\n+longer',
      'Delete File: gone',
      'Add File: new/c\n+c',
      'Update File: moved\n*** Move to: there/moved',
    ];
    const patch = `*** Begin Patch\n${sections.map((section) => `*** ${section}\n`).join('')}*** End Patch`;
    const before = snapshot(files.root);
    let failures = 0;
    for (room = 0; ; room = ++failures) {
      const { text, isError } = await gateway.attempt('apply_patch', { patch });
      if (!isError) break;
      expect(text).toMatch(/^NO_SPACE: .*the disk is full.*Nothing was changed\.$/);
      expect(snapshot(files.root)).toEqual(before);
    }
    expect(failures).toBeGreaterThan(6);
  },
);

test('a change that is cancelled halfway is taken back', async ({ sandbox, files }) => {
  const { kernel, changes, at } = await start(sandbox);
  const cancel = new AbortController();
  intercept(kernel, ['rename'], (_, __, proceed) => (cancel.abort(), proceed()));
  const write = async (path) => ({ kind: 'write', path: await at(path), content: 'x', overwrite: false });
  const applying = changes.apply([await write('dir/a'), await write('dir/b')], { signal: cancel.signal });
  await expect(applying).rejects.toMatchObject({ code: 'CANCELLED' });
  expect(await files.list()).toEqual([]);
});

test('what another program writes during an edit is not lost', async ({ sandbox, files }) => {
  await files.write('a', 'one');
  const { changes, at } = await start(sandbox);
  const edit = async () => (await files.write('a', 'theirs'), [{ start: 0, end: 3, text: 'mine' }]);
  await expect(changes.apply([{ kind: 'edit', path: await at('a'), edit }])).rejects.toMatchObject({
    code: 'CONFLICT',
  });
  expect(await files.read('a')).toBe('theirs');
});

test('a folder that became a link after its path was checked is not written through', async ({ sandbox, files }) => {
  await sandbox.folder.writeAll({ 'demo/dir/sub/': '', 'other/sub/': '' });
  const { changes, at } = await start(sandbox);
  const path = await at('dir/sub/a');
  await rm(files.path('dir'), { recursive: true });
  await symlink('../other', files.path('dir'));
  await expect(changes.apply([{ kind: 'write', path, content: '', overwrite: true }])).rejects.toMatchObject({
    code: 'CONFLICT',
  });
  expect(sandbox.folder.exists('other/sub/a')).toBe(false);
});

test('read-only access writes nothing', async ({ sandbox }) => {
  const { changes, at } = await start(sandbox);
  const path = await at('dir', { readOnly: true });
  await expect(changes.apply([{ kind: 'mkdir', path }])).rejects.toMatchObject({ code: 'DENIED' });
});

test('a rename can change case alone, where the volume ignores case', async ({ sandbox, files }) => {
  await files.write('readme.md', 'text');
  const { kernel, gateway } = await start(sandbox);
  intercept(kernel, ['stat'], (_, [path], proceed) => {
    const { dir, base } = nodePath.parse(path);
    const found = existsSync(dir) && readdirSync(dir).find((name) => name.toLowerCase() === base.toLowerCase());
    return proceed(nodePath.join(dir, found || base));
  });
  const { changeId } = await gateway.json('rename_entry', {
    fromPath: 'readme.md',
    toPath: 'README.md',
    overwrite: true,
  });
  expect(snapshot(files.root)).toEqual({ 'README.md': '644 text' });
  await gateway.call('undo_change', { changeId });
  expect(await files.list()).toEqual(['readme.md']);
});

describe('placing staged files', () => {
  test.for(['one volume', 'two volumes'])(
    'merges folders on %s, and can be undone',
    async (volumes, { sandbox, files }) => {
      await files.writeAll({ 'dir/keep': 'keep', 'dir/sub/a': 'old' });
      const { kernel, changes, place } = await start(sandbox);
      if (volumes === 'two volumes') useOtherVolume(kernel, sandbox.stateFolder);
      const before = snapshot(files.root);
      const tree = { 'sub/a': 'new', 'fresh/deep/b': 'b' };
      await expect(place(tree, 'dir', false)).rejects.toThrow('dir/sub/a already exists');
      const { id } = await place(tree, 'dir', true);
      expect(snapshot(files.path('dir'))).toMatchObject({
        keep: '644 keep',
        'sub/a': '644 new',
        'fresh/deep/b': '644 b',
      });
      await changes.undo(id, access);
      expect(snapshot(files.root)).toEqual(before);
    },
  );

  test('replaces a link in the way, and does not write through it', async ({ sandbox, files }) => {
    await sandbox.folder.write('other/a', 'theirs');
    await symlink('../other', files.path('out'));
    await (await start(sandbox)).place({ 'out/a': 'mine' }, '.', true);
    expect([await sandbox.folder.read('other/a'), await files.read('out/a')]).toEqual(['theirs', 'mine']);
  });

  test('refuses a tree with a denied path', async ({ sandbox, files }) => {
    const { place } = await start(sandbox, { settings: { deny: ['.env'] } });
    for (const name of ['.env', 'deep/.env'])
      await expect(place({ a: '', [name]: '' }, '.', true)).rejects.toMatchObject({ code: 'DENIED' });
    expect(await files.list()).toEqual([]);
  });

  test('keeps the mode of the one file that it replaces', async ({ sandbox, files }) => {
    await files.write('key', 'old');
    await chmod(files.path('key'), 0o600);
    const { gateway, changes, at } = await start(sandbox);
    await sandbox.folder.write('state/staged', 'new');
    await changes.apply([
      { kind: 'place', staged: sandbox.folder.path('state/staged'), to: await at('key'), overwrite: true },
    ]);
    expect(snapshot(files.root)).toEqual({ key: '600 new' });
    expect(await gateway.call('list_changes')).toContain('test key');
  });
});
