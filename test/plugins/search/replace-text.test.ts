import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from '../../support/gateway';

const replace = (gateway, query, replacement, more = {}) =>
  gateway.json('replace_text', { query, replacement, ...more });
const regex = { isRegex: true };

test('it replaces where search_text looks, and nowhere else', async ({ sandbox, files }) => {
  const untouched = { '.gitignore': 'out', 'out/a.ts': 'kiwi', 'secret.ts': 'kiwi', 'b.md': 'kiwi', 'c.ts': 'kiwi\0' };
  await files.writeAll({ ...untouched, 'a.ts': 'Kiwi kiwi\n', 'src/b.ts': 'é😀 kiwi' });
  const gateway = await sandbox.start({ settings: { deny: ['secret.ts'] } });
  const result = await replace(gateway, 'kiwi', '$1 lime', { pathPattern: '*.ts' });
  expect(result).toMatchObject({ totalFiles: 2, totalReplacements: 3, truncated: false });
  expect([await files.read('a.ts'), await files.read('src/b.ts')]).toEqual(['$1 lime $1 lime\n', 'é😀 $1 lime']);
  for (const [name, text] of Object.entries(untouched)) expect(await files.read(name)).toBe(text);
});

test('with no match there is no change', async ({ gateway, files }) => {
  await files.write('a', 'lime');
  const text = await gateway.call('replace_text', { query: 'kiwi', replacement: '' });
  expect(text).toContain('includeIgnored');
  expect(text).not.toContain('changeId');
});

test.for([
  ['(\\w+)=(\\w+)', '$2_x=$1st', 'b_x=ast'],
  ['(?<key>\\w)=(\\w)', '$<key>${key}${2}$10', 'aaba0'],
  ['=', '[$&$0] $$1 $ `${value}` $name', 'a[==] $1 $ `${value}` $nameb'],
  ['(?<=a)([(]?)=', '-$1"start":1,"end":2}', 'a-"start":1,"end":2}b'],
  ['$', ';', 'a=b;'],
  ['\\A', '# top\n', '# top\na=b'],
])('the regex %s with the replacement %s', async ([query, replacement, expected], { gateway, files }) => {
  await files.write('a', 'a=b');
  await replace(gateway, query, replacement, regex);
  expect(await files.read('a')).toBe(expected);
});

test('it agrees with JavaScript on any text', async ({ gateway, files }) => {
  const text = fc.array(fc.constantFrom('a', 'b', 'é', '😀', ' ', '"', '\\', '\n'), { maxLength: 30 });
  const query = fc.constantFrom(
    '(a+)',
    '(.)b',
    '(?<=a)(.)',
    '^(.)',
    '(.)$',
    '(.)\\n(?=.)',
    '(.)\\1',
    '(\\n+)a',
    '(b*)é',
  );
  const property = fc.asyncProperty(text, query, async (characters, source) => {
    await files.write('a', characters.join(''));
    await replace(gateway, source, '<$1>', regex);
    expect(await files.read('a')).toBe(characters.join('').replace(new RegExp(source, 'gmu'), '<$1>'));
  });
  await fc.assert(property, { numRuns: 60 });
});

test('a long line with many matches, and a long group', async ({ gateway, files }) => {
  await files.writeAll({ many: 'é(a)'.repeat(20_000), long: `(${'é"'.repeat(100_000)})` });
  expect(await replace(gateway, '\\((.*?)\\)', '[$1]', regex)).toMatchObject({ totalReplacements: 20_001 });
  expect(await files.read('many')).toBe('é[a]'.repeat(20_000));
  expect(await files.read('long')).toBe(`[${'é"'.repeat(100_000)}]`);
});

test('offsets stay right far into a file', async ({ gateway, files }) => {
  const filler = `x${'😀'.repeat(200_000)}\n`;
  await files.write('a', `${filler}kiwi${filler}kiwi`);
  await replace(gateway, 'kiwi', 'fig');
  expect((await files.read('a')) === `${filler}fig${filler}fig`).toBe(true);
});

test('a match that ripgrep cannot place is refused, not passed over', async ({ gateway, files }) => {
  await files.write('a', `use\n${'filler\n'.repeat(100)}end\n`);
  const input = { query: 'use(?=[\\s\\S]*end)', replacement: 'x', ...regex };
  expect(await gateway.fail('replace_text', input)).toMatch(/^UNSUPPORTED: .*look-around/);
});

const sentence = '这是一个用来测试编码的句子，后面还有一些中文。';

test.for([
  ['utf-8', true],
  ['utf-16le', true],
  ['gbk', false],
])('a %s file keeps its encoding and line ends', async ([encoding, addBOM], { gateway, files }) => {
  const saved = (text) => iconv.encode(text, encoding, { addBOM });
  await files.write('a', saved(`${sentence} red\r\ngreen\r\n`));
  await replace(gateway, 'red\ngreen', '红\n绿');
  expect(await files.bytes('a')).toEqual(saved(`${sentence} 红\r\n绿\r\n`));
});

test('encoding serves legacy files, and does not spoil the UTF-8 ones beside them', async ({ gateway, files }) => {
  await files.writeAll({ old: iconv.encode('红 red', 'gbk'), new: '蓝色 red' });
  await replace(gateway, 'red', '绿', { encoding: 'gbk' });
  await replace(gateway, '红', '黄', { encoding: 'gbk' });
  expect([iconv.decode(await files.bytes('old'), 'gbk'), await files.read('new')]).toEqual(['黄 绿', '蓝色 绿']);
});

test('a dry run changes nothing, and pages through the files', async ({ gateway, files }) => {
  const names = Array.from({ length: 25 }, (_, index) => `f${10 + index}`);
  await files.writeAll(Object.fromEntries(names.map((name) => [name, 'kiwi\n'])));
  const first = await replace(gateway, 'kiwi', 'lime', { dryRun: true });
  const second = await replace(gateway, 'kiwi', 'lime', { dryRun: true, offset: first.nextOffset });
  expect([...first.files, ...second.files].map(({ path }) => path)).toEqual(names);
  expect(second).toMatchObject({
    changeId: '',
    totalFiles: 25,
    truncated: false,
    files: { 0: { diff: expect.stringContaining('lime') } },
  });
  expect(await gateway.fail('replace_text', { query: 'kiwi', replacement: '', offset: 21 })).toMatch(/^INVALID_INPUT/);
  expect(await files.read('f10')).toBe('kiwi\n');
});

test('one undo takes back every file', async ({ gateway, files }) => {
  await files.writeAll({ a: 'kiwi', b: 'a kiwi' });
  const { changeId } = await replace(gateway, 'kiwi', 'lime');
  await gateway.call('undo_change', { changeId });
  expect([await files.read('a'), await files.read('b')]).toEqual(['kiwi', 'a kiwi']);
});

test('replacements made at once in one file all land', async ({ gateway, files }) => {
  const words = ['one', 'two', 'three', 'four', 'five'];
  await files.write('a', words.join(' '));
  await Promise.all(words.map((word) => replace(gateway, word, `<${word}>`)));
  expect(await files.read('a')).toBe(words.map((word) => `<${word}>`).join(' '));
});

test('a file that the regex gives up on is named, and left as it was', async ({ gateway, files }) => {
  await files.writeAll({ hard: `${'a'.repeat(60)}!`, easy: 'aa' });
  const input = { query: '^(?=a)(\\w+\\s?)*$', replacement: 'b', ...regex };
  expect(await gateway.call('replace_text', input)).toContain('Not searched: hard');
  expect([await files.read('easy'), await files.read('hard')]).toEqual(['b', `${'a'.repeat(60)}!`]);
});
