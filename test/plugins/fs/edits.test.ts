import { chmod, chown, link, lstat, readdir, stat, symlink, truncate } from 'node:fs/promises';
import iconv from 'iconv-lite';
import { serve } from '../../../src/scripts/harness/serve';
import { describe, expect, test } from '../../support/gateway';

const edit = (path, oldText, newText, more = {}) => ({ path, edits: [{ oldText, newText, ...more }] });

describe('line ends', () => {
  test.for([
    ['CRLF', 'red\r\ngreen\r\nblue\r\n', 'red\r\nlime\r\nmint\r\nblue\r\n'],
    ['CR', 'red\rgreen\rblue\r', 'red\rlime\rmint\rblue\r'],
    ['mixed', 'red\ngreen\r\nblue\r\n', 'red\nlime\r\nmint\r\nblue\r\n'],
    ['no final', 'red\ngreen', 'red\nlime\nmint'],
  ])('an edit and a write with LF text keep %s line ends', async ([, before, after], { gateway, files }) => {
    await files.writeAll({ 'a.txt': before, 'b.txt': before });
    await gateway.call('apply_text_edits', edit('a.txt', 'red\ngreen', 'red\nlime\nmint'));
    await gateway.call('write_text_file', { path: 'b.txt', content: after.replace(/\r\n?/g, '\n') });
    expect([await files.read('a.txt'), await files.read('b.txt')]).toEqual([after, after]);
  });

  test('an edit that strips CRs does not join the lines', async ({ gateway, files }) => {
    await files.write('a.txt', 'a\r\nb\r\n');
    expect(await gateway.fail('apply_text_edits', edit('a.txt', '\r', '', { replaceAll: true }))).toMatch(/^NO_MATCH/);
  });
});

describe('encodings', () => {
  const stored = {
    GBK: (text) => iconv.encode(`// 你好\n${text}`, 'gbk'),
    'Shift-JIS': (text) => iconv.encode(`// こんにちは、世界\n${text}`, 'shift_jis'),
    'Latin-1': (text) => Buffer.from(`café\n${text}`, 'latin1'),
    'UTF-16 with a BOM': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'UTF-8 with a BOM': (text) => Buffer.from(`\ufeff${text}`),
    'UTF-8 with stray bytes': (text) =>
      Buffer.concat([Buffer.from('größer süß\n'), Buffer.of(0xff, 10), Buffer.from(text)]),
  };
  test.for(Object.entries(stored))(
    'an edit and a write of %s change one byte',
    async ([, save], { gateway, files }) => {
      await files.write('a.txt', save('n = 1\n'));
      await gateway.call('apply_text_edits', edit('a.txt', 'n = 1', 'n = 2'));
      expect(await files.bytes('a.txt')).toEqual(save('n = 2\n'));
      const { content } = await gateway.json('read_text_file', { path: 'a.txt', withLineNumbers: false });
      await gateway.call('write_text_file', { path: 'a.txt', content: content.replace(/n = 2\n?/, 'n = 3\n') });
      expect(await files.bytes('a.txt')).toEqual(save('n = 3\n'));
    },
  );

  test('text that the encoding cannot hold is refused', async ({ gateway, files }) => {
    await files.write('a.txt', stored['Latin-1']('n = 1\n'));
    expect(await gateway.fail('apply_text_edits', edit('a.txt', '1', '一'))).toMatch(
      /^UNSUPPORTED: .*windows-1252.*"一"/,
    );
    expect(await gateway.fail('write_text_file', { path: 'a.txt', content: '一' })).toMatch(/^UNSUPPORTED/);
    expect(await files.bytes('a.txt')).toEqual(stored['Latin-1']('n = 1\n'));
  });
});

describe('matching', () => {
  test('a miss in whitespace says so, and shows the real text', async ({ gateway, files }) => {
    await files.write('Makefile', 'go:\n\trun fast\n');
    expect(await gateway.fail('apply_text_edits', edit('Makefile', 'go:\n    run fast', 'x'))).toBe(
      'NO_MATCH: edits[0].oldText is not in Makefile. Only whitespace differs from:\n1: go:\n2: \trun fast\nCopy the text exactly.',
    );
  });

  test('a miss shows the nearest text, deep in a large file', async ({ gateway, files }) => {
    await files.write('a.js', Array.from({ length: 50_000 }, (_, n) => `const value${n} = compute(${n});\n`).join(''));
    const text = await gateway.fail('apply_text_edits', edit('a.js', 'let value41234 = compute(41234);', 'x'));
    expect(text).toContain('The nearest text is:\n41235: const value41234 = compute(41234);\n');
  });

  test('several matches are named by line, and replaceAll takes them all', async ({ gateway, files }) => {
    await files.write('a.txt', 'on\noff\non\n');
    expect(await gateway.fail('apply_text_edits', edit('a.txt', 'on', 'x'))).toMatch(
      /^AMBIGUOUS_MATCH: .*lines 1 and 3 /,
    );
    await gateway.call('apply_text_edits', edit('a.txt', 'on', '$&', { replaceAll: true }));
    expect(await files.read('a.txt')).toBe('$&\noff\n$&\n');
  });

  test('a dry run, or a later edit that fails, changes nothing', async ({ gateway, files }) => {
    await files.write('a.txt', 'one\n');
    const { edits } = edit('a.txt', 'one', 'two');
    expect(await gateway.call('apply_text_edits', { path: 'a.txt', edits, dryRun: true })).toBe(
      'Would modify a.txt\n@@ -1 +1 @@\n-one\n+two\nDry run: nothing was changed.',
    );
    expect(await gateway.fail('apply_text_edits', { path: 'a.txt', edits: [...edits, ...edits] })).toContain(
      'edits[1]',
    );
    expect(await files.read('a.txt')).toBe('one\n');
  });

  test('a great many replacements give a short result', async ({ gateway, files }) => {
    await files.write('a.txt', `${'长'.repeat(300)} kiwi\n`.repeat(5000));
    expect(await gateway.call('apply_text_edits', edit('a.txt', 'kiwi', 'fig', { replaceAll: true }))).toContain(
      'more changes follow',
    );
    expect((await files.read('a.txt')) === `${'长'.repeat(300)} fig\n`.repeat(5000)).toBe(true);
  });

  test('a folder, or a file over the limit, is refused', async ({ gateway, files }) => {
    await files.writeAll({ 'dir/': '', 'big.log': '' });
    await truncate(files.path('big.log'), 65 * 1024 * 1024);
    expect(await gateway.fail('apply_text_edits', edit('dir', 'a', 'b'))).toMatch(/^INVALID_INPUT: dir is a folder/);
    expect(await gateway.fail('apply_text_edits', edit('big.log', 'a', 'b'))).toMatch(/^TOO_LARGE/);
  });
});

test('the version of a write is that of the next read, and a stale one is refused', async ({ gateway, files }) => {
  await files.write('a.txt', '\ufeffone\r\n');
  const { version } = await gateway.json('write_text_file', { path: 'a.txt', content: 'two\nthree\n' });
  expect(await gateway.json('read_text_file', { path: 'a.txt' })).toMatchObject({ version });
  await gateway.call('write_text_file', { path: 'a.txt', content: 'four\n', ifVersion: version });
  expect(await gateway.fail('write_text_file', { path: 'a.txt', content: 'x', ifVersion: version })).toMatch(
    /^CONFLICT/,
  );
  expect(await files.read('a.txt')).toBe('\ufefffour\r\n');
});

test.for(['AAE', 'AA\nEC\n', 'AA-_', ''])('Base64 such as %j is taken', async (contentBase64, { gateway, files }) => {
  await gateway.call('write_binary_file', { path: 'a.bin', contentBase64 });
  expect(await files.bytes('a.bin')).toEqual(Buffer.from(contentBase64, 'base64'));
});

describe('links and modes', () => {
  test('a file keeps its mode and its other names', async ({ gateway, files }) => {
    await files.writeAll({ 'go.sh': 'echo one\n', 'solo.sh': 'echo one\n' });
    await Promise.all([chmod(files.path('go.sh'), 0o755), chmod(files.path('solo.sh'), 0o770)]);
    await link(files.path('go.sh'), files.path('twin.sh'));
    await symlink('solo.sh', files.path('alias.sh'));
    for (const path of ['go.sh', 'alias.sh']) await gateway.call('apply_text_edits', edit(path, 'one', 'two'));
    expect([await files.read('twin.sh'), await files.read('solo.sh')]).toEqual(['echo two\n', 'echo two\n']);
    await gateway.call('write_text_file', { path: 'go.sh', content: 'ls\n' });
    expect(await files.read('twin.sh')).toBe('ls\n');
    expect((await stat(files.path('go.sh'))).mode & 0o777).toBe(0o755);
    expect((await stat(files.path('solo.sh'))).mode & 0o777).toBe(0o770);
    expect((await lstat(files.path('alias.sh'))).isSymbolicLink()).toBe(true);
  });

  test('one change may edit a file under both its names, if the edits agree', async ({ gateway, files }) => {
    await files.write('a', 'x\n');
    await link(files.path('a'), files.path('b'));
    const patch = (line) => `*** Begin Patch\n*** Update File: a\n+y\n*** Update File: b\n+${line}\n*** End Patch`;
    expect(await gateway.fail('apply_patch', { patch: patch('z') })).toContain('hard links to one file');
    await gateway.call('apply_patch', { patch: patch('y') });
    expect(await files.read('b')).toBe('x\ny\n');
  });

  test('a file keeps its group', async ({ gateway, files }) => {
    const gid = process.getuid() === 0 ? 12345 : process.getgroups().at(-1);
    await files.write('a.txt', 'one');
    await chown(files.path('a.txt'), process.getuid(), gid);
    await gateway.call('apply_text_edits', edit('a.txt', 'one', 'two'));
    expect(await stat(files.path('a.txt'))).toMatchObject({ gid });
  });

  test('nothing is written through a link to outside', async ({ gateway, files, sandbox }) => {
    await sandbox.folder.write('other/file.txt', 'theirs');
    const links = { folder: '../other', file: '../other/file.txt', missing: '../other/missing.txt' };
    for (const [name, target] of Object.entries(links)) await symlink(target, files.path(name));
    for (const path of ['folder/new.txt', 'file', 'missing']) {
      expect(await gateway.fail('write_text_file', { path, content: 'mine' })).toMatch(/^OUTSIDE_WORKSPACE/);
    }
    const patch =
      '*** Begin Patch\n*** Add File: d/new.txt\n+x\n*** Update File: folder\n*** Move to: e\n*** Add File: e/x\n+x\n*** End Patch';
    expect(await gateway.fail('apply_patch', { patch })).toContain('not a folder');
    await gateway.call('delete_entry', { path: 'folder' });
    expect(await readdir(sandbox.folder.path('other'))).toEqual(['file.txt']);
    expect(await sandbox.folder.read('other/file.txt')).toBe('theirs');
  });
});

describe('edits at once', () => {
  const lines = (word) => Array.from({ length: 200 }, (_, n) => `${word} ${n};\n`);
  const editAll = (gateways, paths = ['a.txt']) =>
    Promise.all(
      lines('old').map((line, n) =>
        gateways[n % gateways.length].call('apply_text_edits', edit(paths[n % paths.length], line, `new ${n};\n`)),
      ),
    );

  test('200 all land, also through two names of the file', async ({ gateway, files }) => {
    await files.write('a.txt', lines('old').join(''));
    await link(files.path('a.txt'), files.path('twin.txt'));
    await editAll([gateway], ['a.txt', 'twin.txt']);
    expect(await files.read('a.txt')).toBe(lines('new').join(''));
  });

  test('200 all land through two processes', async ({ sandbox, files }) => {
    await files.write('a.txt', lines('old').join(''));
    const start = async () => {
      const served = await serve(sandbox.stateFolder, [files.root]);
      sandbox.defer(() => served.stop());
      return sandbox.connect(served.mcpUrl);
    };
    await editAll(await Promise.all([start(), start()]));
    expect(await files.read('a.txt')).toBe(lines('new').join(''));
    expect(await files.list()).toEqual(['a.txt']);
  });
});

test('old text that was copied with its line numbers is told so', async ({ gateway, files }) => {
  await files.write('a.txt', 'first\nsecond\n');
  const edits = [{ oldText: '1: first\n2: second', newText: '' }];
  expect(await gateway.fail('apply_text_edits', { path: 'a.txt', edits })).toContain('Leave out the line numbers.');
});

test.for([
  ['changes far apart', 60_000, 1],
  ['many changes', 1000, 250],
])('a write with %s keeps mixed line ends', async ([, pairs, changes], { gateway, files }) => {
  const text = (word) =>
    Array.from(
      { length: pairs },
      (_, n) => `line ${n}\r\n${n < changes || n === pairs - 1 ? word : 'same'} ${n}\n`,
    ).join('');
  await files.write('a.txt', text('old'));
  await gateway.call('write_text_file', { path: 'a.txt', content: text('new').replaceAll('\r', '') });
  expect((await files.read('a.txt')) === text('new')).toBe(true);
});
