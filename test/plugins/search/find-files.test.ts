import { symlink, writeFile } from 'node:fs/promises';
import { describe, expect, test } from '../../support/gateway';

const find = async (gateway, pattern, more = {}) =>
  (await gateway.json('find_files', { pattern, ...more })).matches.map(({ path }) => path);
const empty = (...names) => Object.fromEntries(names.map((name) => [name, '']));

describe('globs', () => {
  const tree = empty(
    'a.ts',
    '.env',
    'src/b.ts',
    'src/b.test.ts',
    'src/ui/c.tsx',
    'app/(shop)/[id]/+page.js',
    'c++/é.h',
  );
  test.for([
    ['*.ts', ['a.ts', 'src/b.test.ts', 'src/b.ts']],
    ['./*.ts', ['a.ts']],
    ['/*.ts', ['a.ts']],
    ['src/*.ts', ['src/b.test.ts', 'src/b.ts']],
    ['src/**/?.{ts,tsx}', ['src/b.ts', 'src/ui/c.tsx']],
    ['{a.ts,src/ui/*}', ['a.ts', 'src/ui/c.tsx']],
    ['?.@(ts|tsx)', ['a.ts', 'src/b.ts', 'src/ui/c.tsx']],
    ['[!a].ts', ['src/b.ts']],
    ['src/ui/', ['src/ui/c.tsx']],
    ['*env', ['.env']],
    ['app/(shop)/[id]/+page.js', ['app/(shop)/[id]/+page.js']],
    ['c++/e\u0301.h', ['c++/é.h']],
    ['!src', ['.env', 'a.ts', 'app/(shop)/[id]/+page.js', 'c++/é.h']],
    ['--help', []],
  ])('%s', async ([pattern, expected], { gateway, files }) => {
    await files.writeAll(tree);
    expect(await find(gateway, pattern)).toEqual(expected);
  });

  test('a pattern counts from path, from the top, or from the root of the disk', async ({ gateway, files }) => {
    await files.writeAll(tree);
    for (const pattern of ['ui/*', 'src/ui/*', files.path('src/ui/*')]) {
      expect(await find(gateway, pattern, { path: 'src' })).toEqual(['src/ui/c.tsx']);
    }
  });

  test('a bad glob, or a file for path, is refused', async ({ gateway, files }) => {
    await files.write('a.ts');
    for (const pattern of ['*.{ts', 'a[b', `${'*a'.repeat(12)}*b`, '!', 'a'.repeat(3000)]) {
      expect(await gateway.fail('find_files', { pattern })).toMatch(/^INVALID_INPUT: .*not a valid glob/);
    }
    expect(await gateway.fail('find_files', { pattern: '*', path: 'a.ts' })).toMatch(/^INVALID_INPUT: a.ts is not/);
  });
});

describe('ignore files', () => {
  test('asking for an ignored file by name says why it is missing', async ({ gateway, files }) => {
    await files.writeAll({ 'pkg/.gitignore': 'out/', 'pkg/out/x.js': '' });
    expect(await gateway.call('find_files', { pattern: 'pkg/out/x.js' })).toMatch(/Ignore rules.*includeIgnored/);
    expect(await find(gateway, 'pkg/out/x.js', { includeIgnored: true })).toEqual(['pkg/out/x.js']);
  });

  test('those of parent folders count inside the workspace, and not above it', async ({ sandbox, gateway, files }) => {
    await sandbox.folder.write('.gitignore', '*');
    await files.writeAll({ '.gitignore': '*.log\r\n/a/b/top.js\r\n', 'a/.ignore': 'b/gen/\n!keep.log' });
    await files.writeAll(empty('a/b/x.js', 'a/b/x.log', 'a/b/keep.log', 'a/b/top.js', 'a/b/gen/y.js'));
    for (const path of ['.', 'a', 'a/b']) {
      expect(await find(gateway, '*.{js,log}', { path })).toEqual(['a/b/keep.log', 'a/b/x.js']);
    }
  });

  test('an ignored folder is entered when it is named as path', async ({ gateway, files }) => {
    await files.writeAll({ '.gitignore': 'node_modules', 'node_modules/p/index.js': '' });
    expect(await find(gateway, '*', { path: 'node_modules/p' })).toEqual(['node_modules/p/index.js']);
  });

  test('.git is skipped even with includeIgnored', async ({ gateway, files }) => {
    await files.writeAll(empty('.git/config', 'sub/.git', '.github/ci.yml'));
    expect(await find(gateway, '*', { includeIgnored: true })).toEqual(['.github/ci.yml']);
  });
});

test('denied files are neither listed nor counted, also through a link', async ({ sandbox, files }) => {
  await files.writeAll(empty('conf/a.txt', 'conf/secret/b.txt', 'id.pem'));
  await symlink(files.path('conf'), files.path('alias'));
  const gateway = await sandbox.start({ settings: { deny: ['conf/secret', '*.pem'] } });
  expect(await gateway.call('find_files', { pattern: '*' })).toBe('conf/a.txt\n[totalMatches=1 truncated=false]');
  expect(await find(gateway, '*', { path: 'alias' })).toEqual(['alias/a.txt']);
});

test('links are not followed out of the workspace', async ({ sandbox, gateway, files }) => {
  await sandbox.folder.write('other/a.txt');
  await symlink(sandbox.folder.path('other'), files.path('out'));
  expect(await find(gateway, '*')).toEqual([]);
});

test('a name with a line end is one quoted entry', async ({ gateway, files }) => {
  await writeFile(files.path('a\nb.txt'), '');
  expect(await gateway.call('find_files', { pattern: '*.txt' })).toContain('"a\\nb.txt"\n[totalMatches=1');
});

test('long names page within the budget, losing none', async ({ gateway, files }) => {
  const names = Array.from({ length: 200 }, (_, index) => `${String(index).padStart(3, '0')}${'é'.repeat(100)}`);
  await files.writeAll(empty(...names));
  const first = await gateway.call('find_files', { pattern: '*', limit: 1000 });
  const offset = Number(/nextOffset=(\d+)/.exec(first)[1]);
  const second = await gateway.call('find_files', { pattern: '*', limit: 1000, offset });
  expect([first, second].flatMap((text) => text.split('\n').slice(0, -1))).toEqual(names);
});
