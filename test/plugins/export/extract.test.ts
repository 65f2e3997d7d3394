import { lstat, readlink, symlink } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { pathOf } from '../../../plugins/export/unpack/names';
import { describe, expect, test } from '../../support/gateway';
import { leftInScratch, ONE_PIXEL_PNG, tarOf, zipOf } from './support';

const input = { path: 'archive', toPath: 'out' };
const below = async (files) => (await files.list()).filter((name) => name.startsWith('out/'));

describe('it reads', () => {
  const plain = { 'dir/a.txt': 'hello' };
  const cases = {
    'deflate with data descriptors': () => zipOf(plain, { compression: 'DEFLATE', streamFiles: true }),
    'backslashes from Windows': () => zipOf({ 'dir\\a.txt': 'hello' }, { platform: 'DOS' }),
    'a ZIP appended to a picture as it was': async () => Buffer.concat([ONE_PIXEL_PNG, await zipOf(plain)]),
    'a ZIP with a comment and padding': async () =>
      Buffer.concat([await zipOf(plain, { comment: 'note' }), Buffer.alloc(900)]),
    'a tar.gz': () =>
      gzipSync(tarOf({ path: './', type: 'Directory' }, { path: './dir/a.txt', content: 'hello', mode: 0o4755 })),
    'the last of two entries with one name': () =>
      tarOf({ path: 'dir/a.txt', content: 'older' }, { path: 'dir/a.txt', content: 'hello' }),
  };
  for (const [title, make] of Object.entries(cases)) {
    test(title, async ({ gateway, files }) => {
      await files.write('archive', await make());
      await gateway.call('extract_archive', input);
      expect([await below(files), await files.read('out/dir/a.txt')]).toEqual([['out/dir', 'out/dir/a.txt'], 'hello']);
      expect((await lstat(files.path('out/dir/a.txt'))).mode & 0o7000).toBe(0);
    });
  }

  test('links that stay inside, and a tar that ends in a ZIP', async ({ gateway, files }) => {
    const tar = tarOf(
      { path: 'lib/a.js', content: 'a' },
      { path: 'bin/a', type: 'SymbolicLink', linkpath: '../lib/a.js' },
      { path: 'b.js', type: 'Link', linkpath: 'lib/a.js' },
      { path: 'pipe', type: 'FIFO' },
      { path: 'inner.zip', content: await zipOf({ x: 'x' }) },
    );
    await files.write('archive', tar);
    expect(await gateway.call('extract_archive', input)).toContain('pipe (special)');
    expect([await readlink(files.path('out/bin/a')), await files.read('out/b.js')]).toEqual(['../lib/a.js', 'a']);
    expect(files.exists('out/inner.zip')).toBe(true);
  });

  test('names in a legacy code page, once told which', async ({ gateway, files }) => {
    // The second byte of 表 in Shift JIS is a backslash.
    const zip = await zipOf({ 'xx.txt': 'a' }, { platform: 'DOS' });
    const name = iconv.encode('表', 'shift_jis').toString('latin1');
    await files.write('archive', Buffer.from(zip.toString('latin1').replaceAll('xx.txt', `${name}.txt`), 'latin1'));
    expect(await gateway.fail('extract_archive', input)).toMatch(/^INVALID_INPUT: .*not UTF-8\. Pass encoding/);
    expect(await gateway.fail('extract_archive', { ...input, encoding: 'nope' })).toMatch(/^INVALID_INPUT: .*nope/);
    await gateway.call('extract_archive', { ...input, encoding: 'shift_jis' });
    expect(await below(files)).toEqual(['out/表.txt']);
  });
});

describe('it refuses, and leaves nothing of', () => {
  const good = { path: 'good.txt', content: 'x'.repeat(2000) };
  const link = (path, linkpath) => ({ path, linkpath, type: 'SymbolicLink' });
  /** A ZIP with one field of its last entry changed in the directory. */
  const altered = async (content, change, compression = 'DEFLATE') => {
    const zip = await zipOf({ 'good.txt': 'good', 'b.bin': content }, { compression });
    change(zip.subarray(zip.lastIndexOf('PK\x01\x02')));
    return zip;
  };
  const outside = /^OUTSIDE_WORKSPACE: .* leads outside toPath/;
  const cases = [
    ['an entry that climbs out', () => zipOf({ ok: 'a', '../evil': 'x' }), outside],
    ['one that climbs by backslashes', () => zipOf({ '..\\evil': 'x' }, { platform: 'DOS' }), outside],
    ['an absolute entry', () => tarOf(good, { path: '/nowhere/evil' }), outside],
    ['a link that climbs out', () => zipOf({ 'a/up': { target: '../..' } }), outside],
    ['an absolute link', () => tarOf(good, link('up', '/nowhere')), outside],
    ['a link that climbs through another', () => tarOf(link('here', '.'), link('up', 'here/..')), outside],
    ['a hard link to the outside', () => tarOf({ ...link('a', '../archive'), type: 'Link' }), outside],
    ['an entry below a link', () => tarOf(link('a', '.'), { path: 'a/b' }), /^BAD_ARCHIVE: .*below a,/],
    ['a cut ZIP', async () => (await zipOf({ a: 'abc' })).subarray(0, -30), /^BAD_ARCHIVE: .*cut short/],
    [
      'a ZIP cut just after another in it',
      async () => {
        const zip = await zipOf({ 'inner.zip': await zipOf({ a: 'abc' }) });
        return zip.subarray(0, zip.lastIndexOf('PK\x01\x02'));
      },
      /^BAD_ARCHIVE: .*cut short/,
    ],
    ['a tar cut in an entry', () => tarOf(good).subarray(0, 1000), /^BAD_ARCHIVE/],
    ['a tar cut between entries', () => tarOf(good, { path: 'b' }).subarray(0, 2560), /^BAD_ARCHIVE/],
    ['a cut tar.gz', () => gzipSync(tarOf(good)).subarray(0, -6), /^BAD_ARCHIVE/],
    ['a gzip of something else', () => gzipSync('text'), /^UNSUPPORTED: .*no tar/],
    ['an xz', () => Buffer.from('fd377a585a000004e6d6b446', 'hex'), /^UNSUPPORTED: .*packed as xz/],
    ['an empty file', () => '', /^BAD_ARCHIVE: archive is not an archive/],
    ['an encrypted ZIP', () => altered('b', (record) => (record[8] |= 1)), /^UNSUPPORTED: .*encrypted/],
    ['another packing method', () => altered('b', (record) => (record[10] = 14)), /^UNSUPPORTED: .*method 14/],
    ['a wrong checksum', () => altered('b', (record) => (record[16] ^= 1), 'STORE'), /^BAD_ARCHIVE: .*checksum/],
    ...[10, 300_000].map((size) => [
      `an entry larger than the ${size} bytes it declares`,
      () => altered(Buffer.alloc(1_000_000), (record) => record.writeUInt32LE(size, 24)),
      /^BAD_ARCHIVE: .*b.bin is larger than/,
    ]),
    ['more than the disk holds', () => tarOf({ path: 'a', size: 2 ** 52 }), /^TOO_LARGE: .*free on the disk/],
  ];
  for (const [title, make, message] of cases) {
    test(title, async ({ gateway, files, sandbox }) => {
      await files.write('archive', await make());
      expect(await gateway.fail('extract_archive', input)).toMatch(message);
      expect([await files.list(), await leftInScratch(sandbox)]).toEqual([['archive'], []]);
    });
  }

  test('a denied entry', async ({ sandbox, files }) => {
    await files.write('archive', await zipOf({ a: 'a', 'b/.env': 'KEY=1' }));
    const gateway = await sandbox.start({ settings: { deny: ['.env'] } });
    expect(await gateway.fail('extract_archive', input)).toMatch(/^DENIED: out\/b\/.env/);
    expect(await files.list()).toEqual(['archive']);
  });
});

test('it merges into a folder as one change, which can be undone', async ({ gateway, files }) => {
  const archive = await zipOf({ 'dir/a.txt': 'new', 'dir/b.txt': 'b' });
  await files.writeAll({ archive, 'out/dir/a.txt': 'old', 'out/mine.txt': 'mine' });
  for (const dryRun of [true, false]) {
    expect(await gateway.fail('extract_archive', { ...input, dryRun })).toMatch(/^EXISTS: out\/dir\/a.txt/);
  }
  const { changeId } = await gateway.json('extract_archive', { ...input, overwrite: true });
  expect(await below(files)).toEqual(['out/dir', 'out/dir/a.txt', 'out/dir/b.txt', 'out/mine.txt']);
  expect(await files.read('out/dir/a.txt')).toBe('new');
  await gateway.call('undo_change', { changeId });
  expect(await below(files)).toEqual(['out/dir', 'out/dir/a.txt', 'out/mine.txt']);
  expect(await files.read('out/dir/a.txt')).toBe('old');
});

test('it never writes through a link that is already in toPath', async ({ gateway, sandbox, files }) => {
  await sandbox.folder.write('outside/a.txt', 'kept');
  await files.writeAll({ archive: await zipOf({ 'dir/a.txt': 'new', 'b.txt': 'new' }), 'out/': '' });
  await symlink(sandbox.folder.path('outside'), files.path('out/dir'));
  await symlink(sandbox.folder.path('outside/a.txt'), files.path('out/b.txt'));
  await gateway.attempt('extract_archive', { ...input, overwrite: true });
  expect(await sandbox.folder.read('outside/a.txt')).toBe('kept');
});

test('a dry run lists every entry in pages, and writes nothing', async ({ gateway, files }) => {
  const names = Array.from({ length: 400 }, (_, index) => `${'long-name-'.repeat(20)}${index}`);
  await files.write('archive', await zipOf(Object.fromEntries(names.map((name) => [name, 'abc']))));
  const listed = [];
  for (let offset = 1; offset;) {
    const text = await gateway.call('extract_archive', { ...input, dryRun: true, offset });
    listed.push(...text.split('\n').slice(1, -1));
    offset = Number(/nextOffset=(\d+)/.exec(text)?.[1]);
  }
  expect(listed).toEqual(names.map((name) => `${name} 3`));
  expect(await files.list()).toEqual(['archive']);
});

test("names are held to Windows' rules there", () => {
  expect(pathOf('a\\b.txt', 'win32')).toBe('a/b.txt');
  expect(pathOf('a\\b:c', 'linux')).toBe('a\\b:c');
  for (const name of ['..\\a', 'C:\\a', '\\\\server\\a']) expect(() => pathOf(name, 'win32')).toThrow('leads outside');
  for (const name of ['C:a', 'a.txt:stream']) expect(() => pathOf(name, 'win32')).toThrow('does not allow');
});
