import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { rename, symlink, utimes } from 'node:fs/promises';
import fc from 'fast-check';
import { inListingOrder } from '../../../plugins/fs/listing/order';
import { describe, expect, test } from '../../support/gateway';

function fill(files, count, nameOf) {
  const names = Array.from({ length: count }, (_, n) => nameOf(n));
  for (const name of names) writeFileSync(files.path(name), '');
  return names;
}

/** The lines of every page of a text result, less notes and footers. */
async function allLines(gateway, tool, input) {
  const lines = [];
  for (let offset = 1; offset;) {
    const text = await gateway.call(tool, { ...input, offset });
    lines.push(...text.split('\n').filter((line) => !/^[[(]/.test(line)));
    offset = Number(/nextOffset=(\d+)/.exec(text)?.[1]);
  }
  return lines;
}

describe('list_directory', () => {
  test('folders come first, then names in natural order', async ({ gateway, files }) => {
    await files.writeAll({ 'p/b10.txt': '', 'p/B9.txt': 'four', 'p/a.txt': '', 'p/z/': '' });
    await utimes(files.path('p/B9.txt'), 0, new Date('2020-02-03T04:05:06Z'));
    expect(await gateway.call('list_directory', { path: 'p' })).toBe('z/\na.txt 0\nB9.txt 4\nb10.txt 0');
    expect(await gateway.json('list_directory', { path: 'p', offset: 3, limit: 1 })).toMatchObject({
      items: [{ name: 'B9.txt', path: 'p/B9.txt', type: 'file', size: 4, mtime: '2020-02-03T04:05:06.000Z' }],
      totalItems: 4,
      nextOffset: 4,
    });
  });

  test('the order does not depend on the order in which the system gives names', async () => {
    const names = fc.uniqueArray(fc.string({ unit: fc.constantFrom(...'aA01.é') }));
    const order = (list) =>
      inListingOrder(
        list.map((name) => ({ name })),
        () => false,
      );
    await fc.assert(
      fc.asyncProperty(names, async (list) => {
        expect(await order(list.toReversed())).toEqual(await order(list));
      }),
    );
    const many = Array.from({ length: 30_000 }, (_, n) => `f${n}`);
    expect((await order(many.toSorted())).map(({ name }) => name)).toEqual(many);
  });

  test('a link says what it leads to only when that is within reach', async ({ sandbox, files }) => {
    await files.writeAll({ 'real/': '', 'a.txt': 'hi', 'secret/': '', '../other/': '' });
    const links = { in: 'real', file: 'a.txt', out: '../other', broken: 'gone', loop: 'loop', denied: 'secret' };
    for (const [name, target] of Object.entries(links)) await symlink(target, files.path(name));
    execFileSync('mkfifo', [files.path('pipe')]);
    const gateway = await sandbox.start({ settings: { deny: ['secret'] } });
    expect(await gateway.call('list_directory')).toBe(
      'in@/\nreal/\na.txt 2\nbroken@\ndenied@\nfile@\nloop@\nout@\npipe|',
    );
    const { items } = await gateway.json('list_directory');
    expect(items.filter(({ leadsTo }) => leadsTo)).toMatchObject([{ leadsTo: 'directory' }, { leadsTo: 'file' }]);
  });

  test('a name cannot pass for other lines', async ({ gateway, files }) => {
    await files.writeAll({ 'a\nb.txt': '', ' c': '' });
    expect(await gateway.call('list_directory')).toBe('" c" 0\n"a\\nb.txt" 0');
  });

  test('pages that the budget cuts lose and repeat nothing', async ({ gateway, files }) => {
    const names = fill(files, 1200, (n) => `${'名'.repeat(20)}${n}`);
    expect(await allLines(gateway, 'list_directory', { limit: 1e6 })).toEqual(names.map((name) => `${name} 0`));
  });

  test('polling a large folder sees every change at once', async ({ gateway, files }) => {
    fill(files, 1200, (n) => `f${n}`);
    await utimes(files.root, 0, 1000);
    const poll = () => gateway.json('list_directory', { limit: 1 });
    const { version } = await poll();
    await files.write('f0', 'grown');
    expect(await poll()).toMatchObject({ version, items: [{ size: 5 }] });
    await rename(files.path('f1199'), files.path('g'));
    expect((await poll()).version).not.toBe(version);
  });
});

describe('directory_tree', () => {
  test('ignored folders and links are shown and not entered', async ({ gateway, files }) => {
    await files.writeAll({
      '.git/HEAD': '',
      'pkg/.gitignore': 'out/\n',
      'pkg/out/deep/x.js': '',
      'pkg/a/b/c.js': '',
      'out/y.js': '',
    });
    await symlink('.', files.path('self'));
    expect((await gateway.call('directory_tree')).split('\n')).toEqual([
      '.git/ (ignored)',
      'out/',
      '  y.js',
      'pkg/',
      '  a/',
      '    b/ …',
      '  out/ (ignored)',
      '  .gitignore',
      'self@',
    ]);
    expect(await gateway.call('directory_tree', { path: 'pkg/out' })).toBe('deep/\n  x.js');
  });

  test('pages join into the whole tree, and each says where it starts', async ({ gateway, files }) => {
    for (let n = 0; n < 40; n++) await files.write(`d${n}/e/${'名'.repeat(80)}/${'字'.repeat(80)}/${'文'.repeat(80)}`);
    const whole = (await gateway.json('directory_tree', { maxDepth: 9 })).content.split('\n');
    expect(whole).toHaveLength(200);
    for (const limit of [7, 200])
      expect(await allLines(gateway, 'directory_tree', { maxDepth: 9, limit })).toEqual(whole);
    expect(await gateway.call('directory_tree', { offset: 3 })).toMatch(/^\(In d0\/e\/\)\n/);
  });
});

test.for(['list_directory', 'directory_tree'])('%s never shows what is denied', async (tool, { sandbox, files }) => {
  await files.writeAll({ 'p/hidden.env': '', 'p/hidden/a': '', 'p/ok.txt': '', 'p/q/hidden.env': '' });
  await symlink('p', files.path('link'));
  const gateway = await sandbox.start({ settings: { deny: ['*.env', 'p/hidden', 'link/ok.txt'] } });
  expect(await gateway.call(tool, { path: 'p' })).toMatch(/^q\/\nok.txt( 0)?$/);
  expect(await gateway.call(tool, { path: 'link' })).toBe('q/');
});

test.for(['list_directory', 'directory_tree'])('%s refuses what is not a folder', async (tool, { gateway, files }) => {
  await files.write('a.txt');
  execFileSync('mkfifo', [files.path('pipe')]);
  for (const path of ['a.txt', 'pipe'])
    expect(await gateway.fail(tool, { path })).toMatch(/^INVALID_INPUT.*a folder is needed/);
  expect(await gateway.fail(tool, { path: 'gone' })).toMatch(/^NOT_FOUND/);
});
