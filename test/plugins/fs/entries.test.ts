import { execFileSync } from 'node:child_process';
import { chmod, stat, symlink, truncate } from 'node:fs/promises';
import { expect, test } from '../../support/gateway';
import { snapshot } from '../../support/snapshot';

test.for([
  ['move_entry', 'a.txt', 'b.txt', false, /^EXISTS/],
  ['copy_entry', 'a.txt', 'dir', false, /^EXISTS/],
  ['move_entry', 'dir', 'dir/sub/inner', true, /^INVALID_INPUT: .*lies inside dir/],
  ['copy_entry', 'dir', 'alias/inner', true, /^INVALID_INPUT: .*lies inside dir/],
  ['copy_entry', 'a.txt', './a.txt', true, /^INVALID_INPUT: .*is the same as/],
  ['move_entry', 'dir/sub', 'dir', true, /^INVALID_INPUT: dir holds dir\/sub/],
  ['move_entry', 'a.txt', 'b.txt/c', true, /^INVALID_INPUT: .*not a folder/],
  ['rename_entry', 'a.txt', `new/${'x'.repeat(300)}`, false, /^INVALID_INPUT: .*too long/],
])('%s from %s to %s is refused', async ([tool, fromPath, toPath, overwrite, error], { gateway, files }) => {
  await files.writeAll({ 'a.txt': 'A', 'b.txt': 'B', 'dir/sub/c.txt': 'C' });
  await symlink('dir', files.path('alias'));
  const before = snapshot(files.root);
  expect(await gateway.fail(tool, { fromPath, toPath, overwrite })).toMatch(error);
  expect(snapshot(files.root)).toEqual(before);
});

test('a copy keeps modes, links and empty folders, and replaces what it overwrites', async ({ gateway, files }) => {
  await files.writeAll({ 'one/go.sh': 'ls', 'one/empty/': '', 'two/stale.txt': '' });
  await Promise.all([chmod(files.path('one/go.sh'), 0o750), chmod(files.path('one/empty'), 0o700)]);
  await symlink('../nowhere', files.path('one/link'));
  await gateway.call('copy_entry', { fromPath: 'one', toPath: 'two', overwrite: true });
  expect(snapshot(files.path('two'))).toEqual(snapshot(files.path('one')));
});

test('a pipe is neither written to nor copied', async ({ gateway, files }) => {
  await files.write('dir/a.txt');
  execFileSync('mkfifo', [files.path('dir/pipe')]);
  expect(await gateway.fail('write_text_file', { path: 'dir/pipe', content: 'x' })).toMatch(/^UNSUPPORTED/);
  expect(await gateway.fail('copy_entry', { fromPath: 'dir', toPath: 'copy' })).toMatch(/^UNSUPPORTED: .*pipe/);
  expect(await files.list()).toEqual(['dir', 'dir/a.txt', 'dir/pipe']);
});

test('an entry moves between workspaces, and back', async ({ sandbox, files }) => {
  await sandbox.folder.writeAll({ 'demo/a.txt': 'A', 'second/': '' });
  const gateway = await sandbox.start({ folders: [files.root, sandbox.folder.path('second')] });
  const input = { fromWorkspaceId: 'demo', fromPath: 'a.txt', toWorkspaceId: 'second', toPath: 'in/a.txt' };
  const { changeId } = await gateway.json('move_entry', input);
  expect(await sandbox.folder.read('second/in/a.txt')).toBe('A');
  await gateway.call('undo_change', { changeId });
  expect([await files.read('a.txt'), sandbox.folder.exists('second/in')]).toEqual(['A', false]);
});

test('a workspace folder is never deleted or moved, nor a folder that holds one', async ({ sandbox, files }) => {
  await files.write('packages/inner/');
  const gateway = await sandbox.start({ folders: [files.root, files.path('packages/inner')] });
  for (const path of ['.', 'packages', 'packages/inner']) {
    expect(await gateway.fail('delete_entry', { workspaceId: 'demo', path, permanent: true })).toMatch(/^DENIED/);
  }
  expect(await gateway.fail('rename_entry', { workspaceId: 'demo', fromPath: 'packages', toPath: 'p' })).toMatch(
    /^DENIED/,
  );
});

test('a folder with a denied path in it, or that would get one, is left alone', async ({ sandbox, files }) => {
  await files.writeAll({ 'app/deep/.env': 'secret', 'plain/key': '' });
  const gateway = await sandbox.start({ settings: { deny: ['.env', 'vault/key'] } });
  const before = snapshot(files.root);
  for (const [tool, input] of [
    ['delete_entry', { path: 'app' }],
    ['delete_entry', { path: 'app', permanent: true }],
    ['move_entry', { fromPath: 'app', toPath: 'b' }],
    ['copy_entry', { fromPath: 'app', toPath: 'b' }],
    ['copy_entry', { fromPath: 'plain', toPath: 'app', overwrite: true }],
    ['move_entry', { fromPath: 'plain', toPath: 'vault' }],
  ]) {
    expect(await gateway.fail(tool, input)).toMatch(/^DENIED: (?!.*\.env)/);
  }
  expect(snapshot(files.root)).toEqual(before);
});

test('a deleted folder is moved, not copied', async ({ gateway, files }) => {
  await files.write('dir/a.txt');
  const { ino } = await stat(files.path('dir/a.txt'));
  await gateway.call('undo_change', { changeId: (await gateway.json('delete_entry', { path: 'dir' })).changeId });
  expect(await stat(files.path('dir/a.txt'))).toMatchObject({ ino });
});

test('what is too large to keep is not overwritten, and is deleted only for good', async ({ gateway, files }) => {
  await files.write('disk.img');
  await truncate(files.path('disk.img'), 3 * 1024 ** 3);
  expect(await gateway.fail('delete_entry', { path: 'disk.img' })).toMatch(/^TOO_LARGE: .*2 GiB.*permanent/);
  expect(await gateway.fail('write_text_file', { path: 'disk.img', content: '' })).toMatch(/^TOO_LARGE/);
  const { changeId } = await gateway.json('delete_entry', { path: 'disk.img', permanent: true });
  expect(await files.list()).toEqual([]);
  expect(await gateway.fail('undo_change', { changeId })).toMatch(/^UNSUPPORTED: .*permanent/);
});

test('a folder that exists is fine, and a file in its place is not', async ({ gateway, files }) => {
  await files.write('dir/a.txt');
  expect(await gateway.json('create_directory', { path: 'dir' })).toMatchObject({ created: false });
  expect(await gateway.fail('create_directory', { path: 'dir/a.txt' })).toMatch(/^EXISTS/);
});
