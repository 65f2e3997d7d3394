import { chmod, readdir, rm, stat, symlink, truncate } from 'node:fs/promises';
import fc from 'fast-check';
import { vi } from 'vitest';
import { Folder } from '../../../src/scripts/harness/folder';
import { describe, expect } from '../../support/gateway';
import { useOtherVolume } from '../../support/faults';
import { snapshot } from '../../support/snapshot';
import { test } from '../../support/windows';

const as =
  (kernel, audience) =>
  (tool, input = {}) =>
    kernel.call(tool, input, { caller: { audience, trusted: true }, format: 'json' });

test.for(['one volume', 'two volumes'])(
  'any changes on %s, undone in reverse, restore every byte and mode',
  { timeout: 180_000 },
  async (volumes, { sandbox, files }) => {
    const { kernel } = await sandbox.startKernel();
    if (volumes === 'two volumes') useOtherVolume(kernel, sandbox.stateFolder);
    const call = as(kernel, 'agent');
    const path = fc.constantFrom('a', 'b', 'd', 'd/a', 'd/e', 'd/e/a', 'n', 'n/a', 'n/e/a', 'link');
    const tool = (name, fields) => fc.record(fields).map((input) => [name, input]);
    const transfer = { fromPath: path, toPath: path, overwrite: fc.constant(true) };
    const section = fc
      .tuple(fc.nat(3), path, path)
      .map(
        ([kind, one, other]) =>
          [
            `*** Add File: ${one}\n+x`,
            `*** Delete File: ${one}`,
            `*** Update File: ${one}\n+y`,
            `*** Update File: ${one}\n*** Move to: ${other}\n+z`,
          ][kind],
      );
    const change = fc.oneof(
      tool('write_text_file', { path, content: fc.constantFrom('', 'x\ny\n', 'x'.repeat(20_000)) }),
      tool('write_binary_file', { path, contentBase64: fc.base64String() }),
      tool('apply_text_edits', { path, edits: fc.constant([{ oldText: 'x', newText: 'w', replaceAll: true }]) }),
      tool('apply_patch', {
        patch: fc
          .array(section, { minLength: 1, maxLength: 3 })
          .map((all) => `*** Begin Patch\n${all.join('\n')}\n*** End Patch`),
      }),
      tool('create_directory', { path }),
      tool('delete_entry', { path }),
      tool('copy_entry', transfer),
      tool('move_entry', transfer),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(change, { minLength: 6, maxLength: 12 }), async (changes) => {
        for (const name of await readdir(files.root)) await rm(files.path(name), { recursive: true });
        await files.writeAll({ a: 'x\r\n', b: Buffer.from('caf\xe9 x', 'latin1'), 'd/a': 'x', 'd/e/a': 'xx\n' });
        await Promise.all([chmod(files.path('a'), 0o755), chmod(files.path('d/e'), 0o700)]);
        await symlink('b', files.path('link'));
        const done = [];
        for (const [name, input] of changes) {
          const before = snapshot(files.root);
          const result = await call(name, input).catch((error) => void expect(error.code).not.toBe('INTERNAL'));
          if (result) done.unshift({ changeId: result.changeId, before, after: snapshot(files.root) });
          else expect(snapshot(files.root)).toEqual(before);
        }
        const undos = [];
        for (const { changeId, before, after } of done) {
          undos.unshift({ ...(await call('undo_change', { changeId })), after });
          expect(snapshot(files.root)).toEqual(before);
        }
        for (const { changeId, after } of undos) {
          await call('undo_change', { changeId });
          expect(snapshot(files.root)).toEqual(after);
        }
      }),
      { numRuns: Number(process.env.RUNS ?? 30) },
    );
  },
);

test('an undo works after a restart, can be undone, and made again', async ({ sandbox, files }) => {
  await files.write('dir/a.txt', 'A');
  const first = await sandbox.startKernel();
  const { changeId } = await as(first.kernel, 'agent')('delete_entry', { path: 'dir' });
  await first.kernel.dispose();
  const gateway = await sandbox.start();
  const undo = await gateway.json('undo_change', { changeId });
  expect(await files.read('dir/a.txt')).toBe('A');
  expect(await gateway.fail('undo_change', { changeId })).toMatch(/^CONFLICT: .*already undone/);
  expect((await gateway.json('list_changes')).items).toMatchObject([
    { tool: 'undo_change', undone: false },
    { id: changeId, tool: 'delete_entry', by: 'agent', paths: ['dir'], undone: true },
  ]);
  await gateway.call('undo_change', { changeId: undo.changeId });
  expect(await files.list()).toEqual([]);
  await gateway.call('undo_change', { changeId });
  expect(await files.read('dir/a.txt')).toBe('A');
});

test.for([
  ['write_text_file', { path: 'dir/a.txt', content: 'B' }, 'dir/a.txt'],
  ['create_file', { path: 'new.txt' }, 'new.txt'],
  ['create_directory', { path: 'new' }, 'new/mine.txt'],
  ['delete_entry', { path: 'dir/a.txt' }, 'dir/a.txt'],
  ['copy_entry', { fromPath: 'dir', toPath: 'copy' }, 'copy/mine.txt'],
  ['move_entry', { fromPath: 'dir', toPath: 'moved' }, 'moved/a.txt'],
])('%s is not undone over what the user wrote since', async ([tool, input, written], { gateway, files }) => {
  await files.write('dir/a.txt', 'A');
  const { changeId } = await gateway.json(tool, input);
  await files.write(written, 'mine');
  const before = snapshot(files.root);
  expect(await gateway.fail('undo_change', { changeId })).toMatch(/^CONFLICT: .* has changed since/);
  expect(snapshot(files.root)).toEqual(before);
});

test('an undo leaves a parent folder that holds other files now', async ({ gateway, files }) => {
  const { changeId } = await gateway.json('create_file', { path: 'dir/deep/a.txt' });
  await files.write('dir/mine.txt');
  await gateway.call('undo_change', { changeId });
  expect(await files.list()).toEqual(['dir', 'dir/mine.txt']);
});

test('an undo does not follow a link that has taken the place of a folder', async ({ gateway, files, sandbox }) => {
  await sandbox.folder.writeAll({ 'demo/dir/a.txt': 'A', 'other/': '' });
  const { changeId } = await gateway.json('delete_entry', { path: 'dir/a.txt' });
  await rm(files.path('dir'), { recursive: true });
  await symlink('../other', files.path('dir'));
  expect(await gateway.fail('undo_change', { changeId })).toMatch(/^OUTSIDE_WORKSPACE/);
});

test("an agent sees a person's changes in the workspace, but not elsewhere or to denied paths", async ({
  sandbox,
  files,
}) => {
  const { kernel } = await sandbox.startKernel();
  const person = as(kernel, 'person');
  await files.write('leaving.txt');
  const hidden = [
    await person('create_file', { path: sandbox.folder.path('private.txt') }),
    await person('create_file', { path: '.env' }),
    await person('move_entry', { fromPath: files.path('leaving.txt'), toPath: sandbox.folder.path('left.txt') }),
    await person('move_entry', { fromPath: sandbox.folder.path('left.txt'), toPath: files.path('back.txt') }),
  ];
  await person('create_file', { path: 'shared.txt' });
  expect(await person('list_changes')).toMatchObject({ totalItems: 5 });
  const agent = await sandbox.start({ settings: { deny: ['.env'] } });
  expect((await agent.json('list_changes')).items).toMatchObject([{ by: 'person', paths: ['shared.txt'] }]);
  for (const { changeId } of hidden) expect(await agent.fail('undo_change', { changeId })).toMatch(/^NOT_FOUND/);
});

test('the list pages through the changes of all windows, newest first', async ({ sandbox, open }) => {
  const [{ url }] = [await open('alpha'), await open('beta'), await open('beta')];
  const gateway = await sandbox.connect(url);
  for (let n = 1; n <= 5; n++) {
    await gateway.call('create_file', { path: `${n}`, workspaceId: n % 2 ? 'alpha' : 'beta' });
  }
  const seen = [];
  for (let offset = 1; offset;) {
    const { items, nextOffset } = await gateway.json('list_changes', { offset, limit: 2 });
    seen.push(...items.flatMap(({ paths }) => paths));
    offset = nextOffset;
  }
  expect(seen).toEqual(['5', '4', '3', '2', '1']);
});

describe('the journal', () => {
  const keptIn = (sandbox) => new Folder(`${sandbox.stateFolder}/journal/v1/kept`).list();

  test('is private to the user', async ({ gateway, sandbox }) => {
    await gateway.call('create_file', { path: 'a.txt' });
    expect((await stat(`${sandbox.stateFolder}/journal`)).mode & 0o777).toBe(0o700);
  });

  test('drops its oldest changes past 2 GiB', async ({ gateway, files, sandbox }) => {
    for (const path of ['first', 'second', 'third']) {
      await files.write(path);
      await truncate(files.path(path), (0.9 * 1024 ** 3) | 0);
      await gateway.call('delete_entry', { path });
    }
    expect((await gateway.json('list_changes')).items).toMatchObject([{ paths: ['third'] }, { paths: ['second'] }]);
    expect(await keptIn(sandbox)).toHaveLength(4);
  });

  test('drops changes after 7 days', async ({ gateway, files, sandbox }) => {
    await files.write('a.txt');
    const { changeId } = await gateway.json('delete_entry', { path: 'a.txt' });
    vi.setSystemTime(Date.now() + 8 * 24 * 60 * 60 * 1000);
    sandbox.defer(() => vi.useRealTimers());
    await gateway.call('create_file', { path: 'b.txt' });
    expect(await gateway.fail('undo_change', { changeId })).toMatch(/^NOT_FOUND/);
    expect(await keptIn(sandbox)).toEqual([]);
  });
});
