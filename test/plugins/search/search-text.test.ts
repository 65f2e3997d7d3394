import { execFileSync } from 'node:child_process';
import { readdir, writeFile } from 'node:fs/promises';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { vi } from 'vitest';
import { describe, expect, test } from '../../support/gateway';

const search = async (gateway, query, more = {}) => (await gateway.json('search_text', { query, ...more })).matches;
const places = async (...call) => (await search(...call)).map((m) => `${m.path}:${m.lineNumber}:${m.columnNumber}`);
const regex = { isRegex: true };

test('lines are grouped by file, and shared context is shown once', async ({ gateway, files }) => {
  await files.writeAll({ 'b.txt': 'Kiwi', 'a.txt': 'one\nkiwi kiwi\ntwo\nkiwi\nkiwi\nthree\nfour\n' });
  expect(await gateway.call('search_text', { query: 'kiwi' })).toBe(
    'a.txt\n1-one\n2:kiwi kiwi\n3-two\n4:kiwi\n5:kiwi\n6-three\nb.txt\n1:Kiwi\n[totalMatches=4 truncated=false]',
  );
  expect(await gateway.call('search_text', { query: 'kiwi', caseSensitive: true, filesOnly: true })).toBe(
    'a.txt (3)\n[totalMatches=1 truncated=false]',
  );
});

test('a glob never brings ignored files back, with or without git', async ({ gateway, files }) => {
  await files.writeAll({ 'pkg/.gitignore': 'out/', 'pkg/out/x.js': 'kiwi', 'pkg/y.js': 'kiwi' });
  for (const more of [{}, { '.git/HEAD': 'kiwi' }]) {
    await files.writeAll(more);
    for (const pathPattern of [undefined, '*', '**/*', '*.js']) {
      expect(await places(gateway, 'kiwi', { pathPattern })).toEqual(['pkg/y.js:1:1']);
    }
  }
  expect(await gateway.call('search_text', { query: 'kiwi', pathPattern: 'pkg/out/x.js' })).toContain('includeIgnored');
  expect(await search(gateway, 'kiwi', { includeIgnored: true })).toHaveLength(2);
});

test('denied files are not counted', async ({ sandbox, files }) => {
  await files.writeAll({ '.env': 'kiwi', 'a.txt': 'kiwi' });
  const gateway = await sandbox.start({ settings: { deny: ['.env'] } });
  expect(await gateway.json('search_text', { query: 'kiwi' })).toMatchObject({ totalMatches: 1 });
});

describe('paging', () => {
  test('a result says whether it is complete', async ({ gateway, files }) => {
    await files.write('a.txt', 'kiwi\n'.repeat(30));
    const [all, some] = await Promise.all(
      [100, 10].map((limit) => gateway.json('search_text', { query: 'kiwi', limit })),
    );
    expect(all).toMatchObject({ matches: { length: 30 }, totalMatches: 30, truncated: false, nextOffset: null });
    expect(some).toMatchObject({ matches: { length: 10 }, totalMatches: 30, truncated: true, nextOffset: 11 });
    expect(await gateway.call('search_text', { query: 'kiwi', offset: 31 })).toBe('[totalMatches=30 truncated=false]');
  });

  test('the pages together hold each match once, with its context', async ({ gateway, files }) => {
    const text = fc.array(fc.constantFrom('a', 'é a a', 'b', ''), { minLength: 1, maxLength: 8 });
    const paging = fc.record({ limit: fc.integer({ min: 2, max: 6 }), contextLines: fc.nat(3) });
    const property = fc.asyncProperty(fc.tuple(text, text, text), paging, fc.boolean(), async (texts, input, spans) => {
      await files.writeAll(Object.fromEntries(texts.map((lines, name) => [name, `${lines.join('\n')}\n`])));
      const expected = texts.flatMap((lines, name) => {
        const numbered = lines.map((lineText, index) => ({ lineNumber: index + 1, lineText }));
        const near = (line) => (other) =>
          other !== line && Math.abs(other.lineNumber - line.lineNumber) <= input.contextLines;
        return numbered
          .filter(({ lineText }) => lineText.includes('a'))
          .map((line) => ({
            path: String(name),
            ...line,
            columnNumber: line.lineText.indexOf('a') + 1,
            context: numbered.filter(near(line)),
          }));
      });
      const seen = [];
      for (let offset = 1; offset !== null;) {
        const result = await gateway.json('search_text', { query: spans ? 'a\\n?' : 'a', ...regex, ...input, offset });
        expect(result.totalMatches).toBe(expected.length);
        seen.push(...result.matches);
        offset = result.nextOffset;
      }
      expect(seen).toEqual(expected);
    });
    await fc.assert(property, { numRuns: 25 });
  });

  test('text pages keep to the budget, whatever the limit and context', async ({ gateway, files }) => {
    await files.write('a.txt', `${'字'.repeat(500)}\n${'字'.repeat(500)}kiwi\n`.repeat(110));
    for (const contextLines of [1, 100]) {
      const seen = [];
      for (let offset = contextLines === 1 ? 1 : 101; offset;) {
        const text = await gateway.call('search_text', { query: 'kiwi', limit: 1e6, contextLines, offset });
        seen.push(...text.match(/^\d+(?=:)/gm).map(Number));
        offset = Number(/nextOffset=(\d+)/.exec(text)?.[1]);
      }
      const all = Array.from({ length: 110 }, (_, index) => 2 * index + 2);
      expect(seen).toEqual(contextLines === 1 ? all : all.slice(100));
    }
  });

  test('a page may span more files than one command line can name', async ({ gateway, files }) => {
    const names = Array.from({ length: 150 }, (_, index) => `${100 + index}${'n'.repeat(200)}`);
    await files.writeAll(Object.fromEntries(names.map((name) => [name, 'kiwi'])));
    expect((await search(gateway, 'kiwi', { limit: 200 })).map(({ path }) => path)).toEqual(names);
  });
});

describe('queries', () => {
  test('plain text is never a regex or a flag', async ({ gateway, files }) => {
    await files.writeAll({ '-v': '--files\na.b[0] $x\\d\naxb0\n' });
    expect(await places(gateway, '--files')).toEqual(['-v:1:1']);
    expect(await places(gateway, 'a.b[0] $x\\d', { path: '-v' })).toEqual(['-v:2:1']);
    expect(await gateway.call('search_text', { query: 'files|axb' })).toContain('pass isRegex');
  });

  test("the user's ripgrep configuration changes nothing", async ({ sandbox, gateway, files, onTestFinished }) => {
    await sandbox.folder.write('ripgreprc', '--invert-match\n--glob=!*.txt\n');
    vi.stubEnv('RIPGREP_CONFIG_PATH', sandbox.folder.path('ripgreprc'));
    onTestFinished(() => void vi.unstubAllEnvs());
    await files.write('a.txt', 'kiwi\nlime');
    expect(await places(gateway, 'kiwi')).toEqual(['a.txt:1:1']);
  });

  test.for(['\n', '\r\n'])(
    'anchors, look-around and line ends work on lines ending in %j',
    async (end, { gateway, files }) => {
      await files.write('a', ['let a = 1;', 'if (a) {', '  go go', '}', ''].join(end));
      expect(await search(gateway, 'go$', regex)).toMatchObject([
        { lineText: '  go go', columnNumber: 6, context: [{ lineText: 'if (a) {' }, { lineText: '}' }] },
      ]);
      expect(await places(gateway, '(?<!let )a(?=.*\\{$)', regex)).toEqual(['a:2:5']);
      expect(await places(gateway, '(go) \\1$', regex)).toEqual(['a:3:3']);
      expect(await places(gateway, '\\s+$', regex)).toEqual([]);
      expect(await places(gateway, '{\n  go')).toEqual(['a:2:8']);
      for (const query of ['\\{\\n.*\\n\\}', '\\{[\\s\\S]*?\\}', '(?s)\\{.*\\}', '\\{[^\\n]*[\\n]+.*\\r?\\n\\}']) {
        expect(await search(gateway, query, { ...regex, contextLines: 0 })).toMatchObject([
          { lineNumber: 2, endLineNumber: 4, context: { length: 2 } },
        ]);
      }
    },
  );

  test('neighbouring multi-line matches count one each', async ({ gateway, files }) => {
    await files.write('a', 'a\nb\nxa\nb\n');
    expect(await places(gateway, 'a\nb')).toEqual(['a:1:1', 'a:3:2']);
  });

  test('a look-ahead may reach far, and \\A is the start of the file', async ({ gateway, files }) => {
    await files.write('a', `use\nuse\n${'filler\n'.repeat(100)}end\nuse\n`);
    expect(await places(gateway, 'use(?=[\\s\\S]*end)', regex)).toEqual(['a:1:1', 'a:2:1']);
    expect(await places(gateway, '\\Ause', regex)).toEqual(['a:1:1']);
  });

  test('bad input is refused, and the next call works', async ({ gateway, files }) => {
    await files.write('a', 'kiwi');
    execFileSync('mkfifo', [files.path('pipe')]);
    const refusal = (input) => gateway.fail('search_text', { query: 'kiwi', ...input });
    expect(await refusal({ query: 'a(', ...regex })).toMatch(/^INVALID_INPUT: .*missing closing parenthesis/);
    expect(await refusal({ query: 'a\0' })).toMatch(/^INVALID_INPUT: .*NUL/);
    expect(await refusal({ query: 'a'.repeat(200_000) })).toMatch(/^TOO_LARGE: /);
    expect(await refusal({ pathPattern: '[a' })).toMatch(/^INVALID_INPUT: .*glob/);
    expect(await refusal({ encoding: 'klingon' })).toMatch(/^INVALID_INPUT: klingon/);
    expect(await refusal({ path: 'pipe' })).toMatch(/^UNSUPPORTED: /);
    expect(await refusal({ path: 'missing' })).toMatch(/^NOT_FOUND: /);
    expect(await places(gateway, 'kiwi')).toEqual(['a:1:1']);
  });

  test('a repeated any-line group finds nothing, without backtracking', async ({ gateway, files }) => {
    await files.write('a.ts', 'const value = compute(input);\n'.repeat(2000));
    expect(await search(gateway, 'const(.*\\n?)*absent', regex)).toEqual([]);
  });

  test('a file on which the regex gives up is named, unless it is denied', async ({ sandbox, files }) => {
    const hard = `${'a'.repeat(60)}!`;
    await files.writeAll({ 'hard.txt': hard, 'secret.txt': hard, 'easy.txt': 'aa' });
    const gateway = await sandbox.start({ settings: { deny: ['secret.txt'] } });
    expect(await gateway.json('search_text', { query: '^(?=a)(\\w+\\s?)*$', ...regex })).toMatchObject({
      matches: [{ path: 'easy.txt' }],
      notes: ['Not searched: hard.txt (error matching: match limit exceeded).'],
    });
  });
});

describe('files as they are saved', () => {
  const text = 'first\r\n这是一个用来测试编码的句子 kiwi，后面还有一些中文。\r\n';
  const found = [
    { lineNumber: 2, columnNumber: 15, lineText: text.split('\r\n')[1], context: [{ lineText: 'first' }] },
  ];

  test.for(['utf-8', 'utf-16le', 'utf-16be'])('%s with a byte order mark', async (encoding, { gateway, files }) => {
    await files.write('a.txt', iconv.encode(text, encoding, { addBOM: true }));
    expect(await search(gateway, 'kiwi，')).toMatchObject(found);
    expect(await places(gateway, '^first$', regex)).toEqual(['a.txt:1:1']);
  });

  test('GBK is shown decoded, and takes encoding for a query that is not ASCII', async ({ gateway, files }) => {
    await files.write('a.txt', iconv.encode(text, 'gbk'));
    expect(await search(gateway, 'kiwi')).toMatchObject(found);
    expect(await gateway.call('search_text', { query: 'kiwi，' })).toContain('pass their encoding');
    expect(await search(gateway, 'kiwi，', { encoding: 'gbk' })).toMatchObject(found);
  });

  test('a very long line is cut around its match, and the column stays true', async ({ gateway, files }) => {
    const filler = 'é😀x'.repeat(300_000);
    await files.write('a.js', `${filler}\n${filler}kiwi${filler}kiwi\nend\n`);
    const [match, ...others] = await search(gateway, 'kiwi');
    expect(others).toEqual([]);
    expect(match).toMatchObject({ lineNumber: 2, columnNumber: filler.length + 1 });
    expect(match.lineText).toMatch(/^…[é😀x]{50,200}kiwi[é😀x]{50,300}…$/u);
    expect(match.context.map(({ lineText }) => lineText)).toEqual([`${filler.slice(0, 200)}…`, 'end']);
  });

  test('a binary file is searched only when it is named', async ({ gateway, files }) => {
    await files.write('a.bin', '\0\nkiwi\n');
    expect(await places(gateway, 'kiwi')).toEqual([]);
    expect(await places(gateway, 'kiwi', { path: 'a.bin' })).toEqual(['a.bin:2:1']);
  });

  test('names with line ends, colons or bytes that are not UTF-8', async ({ gateway, files }) => {
    await files.writeAll({ 'a\n1:b': 'kiwi', z: 'kiwi' });
    // Other systems refuse such names.
    const odd = process.platform === 'linux' ? [0xe8, 0xe9] : [];
    for (const byte of odd) await writeFile(Buffer.from([...Buffer.from(files.path('c')), byte]), `kiwi ${byte}`);
    expect(await gateway.call('search_text', { query: 'kiwi' })).toContain(
      `"a\\n1:b"\n1:kiwi\n${odd.map((byte) => `c\\x${byte.toString(16)}\n1:kiwi ${byte}\n`).join('')}z\n1:kiwi\n`,
    );
  });
});

test('a search leaves nothing in the state folder', async ({ sandbox, gateway, files }) => {
  await files.writeAll({ '.gitignore': '*.log', 'src/a': 'kiwi' });
  await gateway.call('search_text', { query: 'kiwi', path: 'src' });
  expect(await readdir(`${sandbox.stateFolder}/scratch`, { recursive: true })).toHaveLength(1);
});

test('a result says when its line numbers are not those of a read', async ({ gateway, files }) => {
  await files.writeAll({ 'mac.txt': 'one\rkiwi\r', 'dos.txt': 'kiwi\r\n' });
  expect((await gateway.json('search_text', { query: 'kiwi' })).notes).toEqual([
    expect.stringContaining('In mac.txt, lines that end in CR alone were searched as one.'),
  ]);
});

test('a glob that finds nothing gets a hint if it looks mistaken', async ({ gateway, files }) => {
  await files.write('kiwi.js', 'kiwi');
  expect(await gateway.call('search_text', { query: 'kiwi', pathPattern: '*.js,*.ts' })).toContain('{*.js,*.ts}');
  expect(await gateway.call('find_files', { pattern: 'kiwi' })).toContain('*name*');
});
