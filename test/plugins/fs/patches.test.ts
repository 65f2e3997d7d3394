import { execFileSync } from 'node:child_process';
import { chmod, rename, rm } from 'node:fs/promises';
import { createPatch } from 'diff';
import fc from 'fast-check';
import { splicesForHunks } from '../../../plugins/fs/patching/hunks';
import { parsePatch } from '../../../plugins/fs/patching/parse-patch';
import { GatewayError } from '../../../src/ports/errors';
import { applySplices, settle } from '../../../src/workspace/changes/splices';
import { describe, expect, test } from '../../support/gateway';
import { snapshot } from '../../support/snapshot';

const begin = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');
const update = (...lines) => begin('*** Update File: a', ...lines);
const unified = (...lines) => ['--- a/a', '+++ b/a', ...lines, ''].join('\n');
const pets = 'class Cat:\n  def speak(self):\n    pass\nclass Dog:\n  def speak(self):\n    pass\n';

async function patched(text, patch) {
  const [{ hunks }] = parsePatch(patch);
  return applySplices(text, await settle(text, await splicesForHunks(text, hunks, 'a'), 'a'));
}

test.for([
  ['keeps a missing final newline', 'p\nq', update('-p', '+P'), 'P\nq'],
  ['keeps a final blank line', 'p\nq\n\n', update('-p', '+P'), 'P\nq\n\n'],
  ['heeds a heading that has no numbers', 'a:\nx\nb:\nx\n', unified('@@ b:', '-x', '+y'), 'a:\nx\nb:\ny\n'],
  ['prefers a heading to a wrong number', 'a:\nx\nb:\nx\n', unified('@@ -2 +2 @@ b:', '-x', '+y'), 'a:\nx\nb:\ny\n'],
  ['does so in either format', 'a:\nx\nb:\nx\n', update('@@ -2 +2 @@ b:', '-x', '+y'), 'a:\nx\nb:\ny\n'],
  ['adds under a heading that has no numbers', 'a:\nb:\n', unified('@@ a: @@', '+y'), 'a:\ny\nb:\n'],
  ['passes over a heading that fits no match', 'x\nb:\n', unified('@@ -1 +1 @@ b:', '-x', '+y'), 'y\nb:\n'],
  ['takes a file that is named in both formats', 'x\n', update('--- a/a', '+++ b/a', '@@', '-x', '+y'), 'y\n'],
  ['appends after a last line with no end', 'p', update('@@', '+q'), 'p\nq\n'],
  [
    'follows stacked anchors',
    pets,
    update('@@ class Dog:', '@@   def speak(self):', '-    pass', '+    bark()'),
    pets.replace(/pass\n$/, 'bark()\n'),
  ],
  [
    'adds right after an anchor',
    pets,
    update('@@ class Cat:', '+  lives = 9'),
    pets.replace('Cat:\n', 'Cat:\n  lives = 9\n'),
  ],
  [
    'takes the start of a line as an anchor',
    'class Cattle:\nx\nclass Cat:\nx\n',
    update('@@ class Cat', '-x', '+y'),
    'class Cattle:\nx\nclass Cat:\ny\n',
  ],
  [
    'takes one anchor for two hunks',
    'f:\n1\n2\n',
    update('@@ f:', ' f:', '-1', '+one', '@@ f:', '-2', '+two'),
    'f:\none\ntwo\n',
  ],
  [
    'keeps the indentation of its context',
    '        a\n        b\n        c\n',
    update('       a', '-      b', '+        B', '       c'),
    '        a\n        B\n        c\n',
  ],
  ['keeps the quotes and dashes of its context', '“a” – b\nc\n', update(' "a" - b', '-c', '+C'), '“a” – b\nC\n'],
  ['prefers an exact match to an earlier loose one', ' x\nx\n', update('-x', '+y'), ' x\ny\n'],
  ['pins a hunk to the end', 'x\nx\n', update('-x', '+y', '*** End of File'), 'x\ny\n'],
  [
    'comes in a heredoc, with CRLF and spare lines',
    'x\n\nz\n',
    `apply_patch <<'EOF'\n${update('@@', '-x', '+y', '', ' z', '')}\nEOF\n`.replaceAll('\n', '\r\n'),
    'y\n\nz\n',
  ],
  ['has a marker as context', '*** End Patch\nx\n', update(' *** End Patch', '-x', '+y'), '*** End Patch\ny\n'],
  ['has no line counts', 'k\nm\n', unified('@@ -1 +1 @@', ' k', '-m', '+M'), 'k\nM\n'],
  [
    'has no line numbers, and prose around it',
    'k\nm\n',
    `Here:\n\`\`\`diff\n${unified('@@ ... @@', '-m', '+M')}\`\`\`\nDone.`,
    'k\nM\n',
  ],
  ['chooses between equal matches by line number', 'x\nx\nx\n', unified('@@ -2 +2 @@', '-x', '+y'), 'x\ny\nx\n'],
])('a patch that %s', async ([, before, patch, after]) => {
  expect(await patched(before, patch)).toBe(after);
});

test.for([
  ['is cut short', '*** Begin Patch\n*** Update File: a\n-x', 'cut short'],
  ['has a line with no sign', update('-x', 'oops', '+y'), 'Line 4 of the patch ("oops")'],
  ['has a line with no sign in a diff', unified('@@ -1 +1 @@', '-x', '+y', 'oops', '+z'), 'Line 6 of the patch'],
  ['is no patch', 'please fix it', 'names no file'],
  ['is binary', 'diff --git a/a b/a\nindex 1..2 100644\nBinary files a/a and b/a differ\n', 'binary file'],
  ['has its hunks out of order', update('-y', '+Y', '@@', '-x', '+X'), 'Hunk 2 of a is at line 1'],
])('a patch that %s is refused', async ([, patch, message]) => {
  await expect(patched('x\ny\n', patch)).rejects.toThrow(message);
});

describe('all or nothing', () => {
  test('a hunk that fails names its file, and no other file changes', async ({ gateway, files }) => {
    await files.writeAll({ 'old.txt': 'old\n', 'third.txt': 'some real context\n' });
    const before = snapshot(files.root);
    const patch = begin(
      '*** Add File: new.txt',
      '+new',
      '*** Delete File: old.txt',
      '*** Update File: third.txt',
      '-some other context',
      '+x',
    );
    expect(await gateway.fail('apply_patch', { patch })).toMatch(
      /^NO_MATCH: Hunk 1 of third.txt .*\n1: some real context\n/,
    );
    expect(snapshot(files.root)).toEqual(before);
  });

  test('a read-only file in the middle stops it', async ({ gateway, files }) => {
    await files.writeAll({ a: 'x\n', b: 'x\n', c: 'x\n' });
    await chmod(files.path('b'), 0o444);
    const before = snapshot(files.root);
    const patch = begin(...['a', 'b', 'c'].flatMap((name) => [`*** Update File: ${name}`, '-x', '+y']));
    expect(await gateway.fail('apply_patch', { patch })).toMatch(/^DENIED: b is read-only/);
    expect(snapshot(files.root)).toEqual(before);
  });

  test('a file is added only where there is none, or the patch deleted it', async ({ gateway, files }) => {
    await files.write('notes.txt', 'keep');
    const add = ['*** Add File: notes.txt', '+new'];
    expect(await gateway.fail('apply_patch', { patch: begin(...add) })).toMatch(/^EXISTS/);
    expect(await files.read('notes.txt')).toBe('keep');
    await gateway.call('apply_patch', {
      patch: begin('*** Delete File: notes.txt', ...add, '*** Update File: notes.txt', '+more'),
    });
    expect(await files.read('notes.txt')).toBe('new\nmore\n');
  });

  test('a diff does not delete a file that holds more than it shows', async ({ gateway, files }) => {
    await files.write('a', 'x\nmine\n');
    expect(await gateway.fail('apply_patch', { patch: '--- a/a\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n' })).toContain(
      'holds more',
    );
  });
});

test("git's own diff gives git's own result", async ({ gateway, files }) => {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', '-c', 'core.autocrlf=false', ...args], {
      cwd: files.root,
      encoding: 'utf8',
    });
  const long = Array.from({ length: 30 }, (_, n) => `line ${n}\n`).join('');
  await files.writeAll({
    'a/b.txt': long,
    'gone.txt': 'x\n',
    empty: '',
    'crlf é.txt': '\ufeffa\r\nb\r\n',
    'q.sql': '-- a\nend',
  });
  git('init', '-q');
  git('add', '-A');
  git('commit', '-qm', 'first');
  await rename(files.path('a/b.txt'), files.path('a/c d.txt'));
  await Promise.all([rm(files.path('gone.txt')), rm(files.path('empty'))]);
  await files.writeAll({
    'a/c d.txt': long.replace('line 20', 'twenty'),
    'crlf é.txt': '\ufeffA\r\nb\r\nc\r\n',
    'q.sql': '++ a\nEND',
    'run.bat': 'go\r\n',
  });
  await chmod(files.path('run.bat'), 0o755);
  const tracked = () =>
    Object.entries(snapshot(files.root))
      .filter(([name]) => !name.startsWith('.git'))
      .sort();
  const expected = tracked();
  git('add', '-A');
  git('commit', '-qm', 'second\n\n- a list\n- in the message');
  const patch = git('format-patch', '-1', '--stdout', '-M');
  git('reset', '-q', '--hard', 'HEAD~');
  expect(await gateway.call('apply_patch', { patch })).toContain('Moved a/b.txt to a/c d.txt\n@@ -20 +20 @@');
  expect(tracked()).toEqual(expected);
});

test('a patch of very many files gives a result within the budget', async ({ gateway }) => {
  const patch = begin(...Array.from({ length: 400 }, (_, n) => `*** Add File: ${'long-name-'.repeat(8)}${n}\n+x`));
  expect(await gateway.call('apply_patch', { patch, dryRun: true })).toMatch(/… and \d+ more files/);
});

describe('generated patches', () => {
  const line = fc.constantFrom('a', 'b', ' a', '', '-- x', '++ y', '@@', '\\ z', 'diff --git a b');
  const text = fc
    .tuple(fc.array(line, { maxLength: 25, size: 'max' }), fc.constantFrom('', '\n'))
    .map(([lines, end]) => lines.join('\n') + end);

  test('the unified diff of any two texts turns one into the other', () =>
    fc.assert(
      fc.asyncProperty(text, text, fc.nat(3), async (before, after, context) => {
        fc.pre(before !== after);
        expect(await patched(before, createPatch('a', before, after, '', '', { context }))).toBe(after);
      }),
      { numRuns: 2000 },
    ));

  test('any jumble of patch lines applies or gets a coded error', () => {
    const parts = [
      '*** Update File: a',
      '*** Add File: a',
      '*** Delete File: a',
      '*** Move to: b',
      '*** End of File',
      ' *** End Patch',
      '*** Begin Patch',
      '@@',
      '@@ a',
      '@@ -1,2 +1 @@',
      '@@ -0,0 +9 @@',
      '--- a/a',
      '+++ b/a',
      '+++ /dev/null',
      'diff --git a/a b/a',
      'rename to "\\',
      '\\ No newline',
      ' a',
      '-a',
      '+b',
      '-b',
      '+',
      '',
      '-- ',
      'x',
    ];
    return fc.assert(
      fc.asyncProperty(
        text,
        fc.constantFrom(update, unified),
        fc.array(fc.constantFrom(...parts)),
        async (before, wrap, lines) => {
          try {
            for (const { hunks = [] } of parsePatch(wrap('@@', ...lines)))
              await settle(before, await splicesForHunks(before, hunks, 'a'), 'a');
          } catch (error) {
            expect(error).toBeInstanceOf(GatewayError);
            expect(error.message).not.toContain('overlap');
          }
        },
      ),
      { numRuns: 5000 },
    );
  });
});
