import { execFileSync } from 'node:child_process';
import { symlink } from 'node:fs/promises';
import iconv from 'iconv-lite';
import { describe, expect, test } from '../../support/gateway';

const numbered = (count, line = (n) => `line ${n}`) =>
  Array.from({ length: count }, (_, n) => `${line(n + 1)}\n`).join('');
const EXACT = { withLineNumbers: false, limit: 1e9 };

describe('text', () => {
  test.for(['utf-8', 'utf-16le', 'utf-16be'])(
    '%s with a mark reads as plain text',
    async (name, { gateway, files }) => {
      await files.write('a.txt', iconv.encode('\ufeffhello\n', name));
      const result = await gateway.json('read_text_file', { path: 'a.txt' });
      expect(result).toMatchObject({ content: '1: hello', encoding: name, editable: true, binary: false });
    },
  );

  test('tabs are kept, and line ends are not shown', async ({ gateway, files }) => {
    await files.write('a.txt', 'go:\r\n\trun fast\r\n');
    expect(await gateway.call('read_text_file', { path: 'a.txt' })).toMatch(/^1: go:\n2: \trun fast\n\[version=\w+]$/);
  });

  test.for(['', '\n', 'a', 'a\r\nb\nc\r', 'a\rb\r', '\n\n"\\\u2028\n'])(
    'without numbers, %j is exact',
    async (text, { gateway, files }) => {
      await files.write('a.txt', text);
      const { body } = await gateway.rest('read_text_file', { path: 'a.txt', ...EXACT });
      expect(body).toMatchObject({ content: text, version: expect.any(String) });
    },
  );

  test('saving what was read, with its version, leaves every byte', async ({ gateway, files }) => {
    const bytes = iconv.encode('\ufeffone\r\n你好\r\n', 'utf-16le');
    await files.write('a.txt', bytes);
    const { content, version } = (await gateway.rest('read_text_file', { path: 'a.txt', ...EXACT })).body;
    await gateway.call('write_text_file', { path: 'a.txt', content, ifVersion: version });
    expect(await files.bytes('a.txt')).toEqual(bytes);
  });

  test('a guessed encoding is named, and can be overridden', async ({ gateway, files }) => {
    await files.write('a.txt', iconv.encode('łódź\n', 'cp1250'));
    expect(await gateway.call('read_text_file', { path: 'a.txt' })).toContain('encoding=windows-1252');
    expect(await gateway.call('read_text_file', { path: 'a.txt', encoding: 'cp1250' })).toContain('1: łódź');
  });

  test('a binary file gives text, and does not suit editing', async ({ gateway, files }) => {
    await files.write('a.bin', Buffer.from('\x7fELF\x02\x01\x01\0\0\0\0\0\xff\xfename', 'latin1'));
    const result = await gateway.json('read_text_file', { path: 'a.bin' });
    expect(result).toMatchObject({ content: expect.stringContaining('name'), editable: false, binary: true });
  });

  test('a slice and a lossy read have no version', async ({ gateway, files }) => {
    await files.writeAll({ 'a.txt': 'a\nb\n', 'bad.txt': Buffer.concat([Buffer.from('é é '), Buffer.from([0xff])]) });
    for (const input of [
      { limit: 1 },
      { offset: 2 },
      { offset: -1 },
      { character: 1 },
      { offset: 3 },
      { path: 'bad.txt' },
    ]) {
      expect(await gateway.json('read_text_file', { path: 'a.txt', ...input })).toMatchObject({ version: null });
    }
    expect(await gateway.call('read_text_file', { path: 'bad.txt' })).toContain('lossless=false');
  });

  test('an empty answer says why', async ({ gateway, files }) => {
    await files.writeAll({ 'empty.txt': '', 'a.txt': 'a\nb\n' });
    expect(await gateway.call('read_text_file', { path: 'empty.txt' })).toContain('The file is empty');
    expect(await gateway.call('read_text_file', { path: 'a.txt', offset: 3 })).toMatch(
      /past the last line.*\n.*totalLines=2/,
    );
  });

  test('a 5 MB line is cut, and the reply says how to get the rest', async ({ gateway, files }) => {
    const json = JSON.stringify(Array.from({ length: 750_000 }, (_, n) => n));
    await files.write('big.json', json);
    const [, first, character] = /^1: (.*)\n\(The line is cut.*offset=1 character=(\d+)/.exec(
      await gateway.call('read_text_file', { path: 'big.json' }),
    );
    const [, second] = /^1: (.*)/.exec(
      await gateway.call('read_text_file', { path: 'big.json', character: Number(character) }),
    );
    expect(second.length).toBeGreaterThan(20_000);
    expect(json.startsWith(first + second)).toBe(true);
  });
});

describe('a file over 8 MiB', () => {
  const log = numbered(100_000, (n) => `entry ${n} `.padEnd(90, '.'));

  test.for(['utf-8', 'utf-16be'])('gives its first, middle and last lines in %s', async (name, { gateway, files }) => {
    await files.write('a.log', iconv.encode(`\ufeff${log}`, name));
    const read = (offset) => gateway.call('read_text_file', { path: 'a.log', offset, limit: 2 });
    expect(await read(1)).toMatch(/^1: entry 1 .*\n2: entry 2 .*\n\[truncated=true nextOffset=3/);
    for (const line of [70_000, 70_002, 500]) expect(await read(line)).toMatch(`${line}: entry ${line} `);
    expect(await read(-3)).toMatch(/^-3: entry 99998 .*\n-2: entry 99999 .*\n\[truncated=true nextOffset=-1/);
    expect(await read(-1)).toMatch(/^-1: entry 100000 \.+($|\n\[encoding)/);
    expect(await read(-200_000)).toMatch(/^1: entry 1 /);
    expect(await read(100_001)).toMatch(/past the last line.*\n\[totalLines=100000/);
  });

  test('finds the encoding of legacy text far from the top', async ({ gateway, files }) => {
    await files.write('a.log', iconv.encode(`${log}这是一个测试文件\n`, 'gbk'));
    expect(await gateway.call('read_text_file', { path: 'a.log', offset: -2 })).toContain('-1: 这是一个测试文件');
  });

  test('is read afresh after it changes', async ({ gateway, files }) => {
    await files.write('a.log', log);
    await gateway.call('read_text_file', { path: 'a.log', offset: 500, limit: 1 });
    await files.write('a.log', `new\n${log}`);
    expect(await gateway.call('read_text_file', { path: 'a.log', offset: 500, limit: 1 })).toMatch('500: entry 499 ');
  });

  test('comes whole through REST, with a version that a write accepts', async ({ gateway, files }) => {
    await files.write('a.log', log);
    const { content, version } = (await gateway.rest('read_text_file', { path: 'a.log', ...EXACT })).body;
    expect(content === log).toBe(true);
    await gateway.call('write_text_file', { path: 'a.log', content: 'short\n', ifVersion: version });
  });
});

describe('paths and bad input', () => {
  test('a workspace opened through a link is read under either name', async ({ sandbox, files }) => {
    await files.write('a.txt', 'hi');
    await symlink(files.root, sandbox.folder.path('alias'));
    const gateway = await sandbox.start({ folders: [sandbox.folder.path('alias')] });
    for (const path of ['a.txt', files.path('a.txt'), sandbox.folder.path('alias/a.txt')]) {
      expect(await gateway.call('read_text_file', { path })).toContain('1: hi');
    }
  });

  test.for([
    ['shot 3\u202fPM.png', 'shot 3 PM.png', '\\u202f'],
    ['a\u00a0b.txt', 'a b.txt', '\\u00a0'],
    ['cafe\u0301.txt', 'café.txt', '\\u0301'],
  ])('a look-alike of %j is named', async ([name, asked, escaped], { gateway, files }) => {
    await files.write(name, 'hi');
    const text = await gateway.fail('read_text_file', { path: asked });
    expect(text).toMatch(/^NOT_FOUND/);
    expect(text).toContain(escaped);
    const { items } = await gateway.json('list_directory');
    expect(await gateway.call('read_text_file', { path: items[0].path })).toContain('1: hi');
  });

  test('a wrong argument name lists the right ones', async ({ gateway, files }) => {
    await files.write('a.txt', numbered(50));
    expect(await gateway.fail('read_text_file', { path: 'a.txt', head: 2 })).toMatch(
      /^INVALID_INPUT.*head.*offset, limit/,
    );
  });

  test.for(['read_text_file', 'read_json_file', 'read_binary_file'])(
    '%s refuses what is not a file',
    async (tool, { gateway, files, sandbox }) => {
      await files.writeAll({ 'folder/': '', 'a.json': '1', '../outside.json': '2' });
      execFileSync('mkfifo', [files.path('pipe')]);
      await symlink('loop', files.path('loop'));
      await symlink(sandbox.folder.path('outside.json'), files.path('out'));
      expect(await gateway.fail(tool, { path: 'folder' })).toMatch(/^INVALID_INPUT.*is a folder/);
      expect(await gateway.fail(tool, { path: 'pipe' })).toMatch(/^UNSUPPORTED.*pipe/);
      expect(await gateway.fail(tool, { path: 'loop' })).toMatch(/^INVALID_INPUT.*loop/);
      expect(await gateway.fail(tool, { path: 'out' })).toMatch(/^OUTSIDE_WORKSPACE/);
      await gateway.call(tool, { path: 'a.json' });
    },
  );
});

describe('read_files', () => {
  test('one failure spoils no other, and small files come whole beside large ones', async ({ gateway, files }) => {
    await files.writeAll({ 'big.txt': numbered(9000, (n) => `${n}`.repeat(9)), 'small.txt': 'hi\n', 'folder/': '' });
    const text = await gateway.call('read_files', { paths: ['big.txt', 'gone.txt', '../out', 'folder', 'small.txt'] });
    expect(text).toMatch(
      /^==> big.txt\n1: [^]*nextOffset=\d+]\n==> gone.txt\nNOT_FOUND.*\n==> ..\/out\nOUTSIDE_WORKSPACE.*\n==> folder\nINVALID_INPUT.*\n==> small.txt\n1: hi\n/,
    );
    expect(text.length).toBeGreaterThan(20_000);
  });

  test('the most files, with long names and lines, stay within the budget', async ({ gateway, files }) => {
    const paths = Array.from({ length: 50 }, (_, n) => `${'文'.repeat(80)}/${'件'.repeat(80)}${n}`);
    for (const path of paths.slice(10)) await files.write(path, iconv.encode(`\ufeff${'字'.repeat(5000)}`, 'utf-16le'));
    expect((await gateway.call('read_files', { paths })).match(/^==> /gm)).toHaveLength(50);
  });
});

describe('read_binary_file', () => {
  const png = (size) => Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.alloc(size, 7)]);

  test('pages join into the file', async ({ gateway, files }) => {
    const bytes = Buffer.from(Array.from({ length: 50_000 }, (_, n) => n % 251));
    await files.write('a.bin', bytes);
    let base64 = '';
    for (let offset = 1; offset;) {
      const text = await gateway.call('read_binary_file', { path: 'a.bin', offset });
      base64 += text.split('\n')[0];
      offset = Number(/nextOffset=(\d+)/.exec(text)?.[1]);
    }
    expect(base64).toBe(bytes.toString('base64'));
    expect(await gateway.json('read_binary_file', { path: 'a.bin', offset: 60_000 })).toMatchObject({
      contentBase64: '',
      truncated: false,
    });
  });

  test('a picture goes to the model as one, by its bytes and not its name', async ({ gateway, files }) => {
    await files.writeAll({ 'shot.jpg': png(100_000), 'fake.png': 'text' });
    const read = async (path) =>
      (await gateway.mcp.callTool({ name: 'read_binary_file', arguments: { path } })).content;
    expect(await read('shot.jpg')).toEqual([
      { type: 'text', text: '[pictureType=image/png totalBytes=100008]' },
      { type: 'image', mimeType: 'image/png', data: png(100_000).toString('base64') },
    ]);
    expect(await read('fake.png')).toHaveLength(1);
  });

  test('a picture too large for a model is refused, but its bytes are not', async ({ gateway, files }) => {
    await files.write('a.png', png(4_000_000));
    expect(await gateway.fail('read_binary_file', { path: 'a.png' })).toMatch(/^TOO_LARGE.*3.75 MB/);
    expect(await gateway.call('read_binary_file', { path: 'a.png', limit: 3 })).toContain('iVBO');
    expect((await gateway.rest('read_binary_file', { path: 'a.png' })).body).toMatchObject({ truncated: false });
  });
});
