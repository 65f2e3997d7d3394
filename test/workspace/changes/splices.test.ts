import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splicesForEdits } from '../../../plugins/fs/editing/text-edits';
import { Claim } from '../../../src/workspace/changes/claim';
import { shortDiff } from '../../../src/workspace/changes/short-diff';
import { spliceBytes } from '../../../src/workspace/changes/splice-bytes';
import { applySplices, reverseOf, settle, splicesBetween } from '../../../src/workspace/changes/splices';
import { decode, encode } from '../../../src/workspace/text';

const textOf = (parts, options = {}) =>
  fc.string({ unit: fc.constantFrom(...parts), maxLength: 30, size: 'max', ...options });
const anyText = textOf(['a', 'b', '\n', '\r\n', '😀', '😁']);
const lf = (text) => text.replaceAll('\r\n', '\n');
const runs = { numRuns: 1000 };

test('the splices between two texts give the second, and their reverse the first', () =>
  fc.assert(
    fc.asyncProperty(anyText, anyText, async (before, after) => {
      const splices = await settle(before, await splicesBetween(before, after), 'a');
      const result = await applySplices(before, splices);
      expect(lf(result)).toBe(lf(after));
      expect(await applySplices(result, reverseOf(before, splices))).toBe(before);
      expect(await settle(before, await splicesBetween(before, lf(before)), 'a')).toEqual([]);
    }),
    runs,
  ));

test('edits in a row do what replacing in a row does', () => {
  const edit = fc.record({
    oldText: textOf(['a', 'b', '\n'], { minLength: 1, maxLength: 2 }),
    newText: textOf(['a', 'b', '\n'], { maxLength: 3 }),
    replaceAll: fc.constant(true),
  });
  return fc.assert(
    fc.asyncProperty(anyText, fc.array(edit, { maxLength: 6 }), async (text, all) => {
      let expected = lf(text);
      const edits = all.filter(({ oldText, newText }) => {
        const matches = expected.includes(oldText);
        expected = expected.replaceAll(oldText, newText);
        return matches;
      });
      expect(lf(await applySplices(text, await settle(text, await splicesForEdits(text, edits, 'a'), 'a')))).toBe(
        expected,
      );
    }),
    runs,
  );
});

test.for(['utf-8', 'utf-16le', 'utf-16be', 'gb18030', 'shift_jis', 'euc-kr', 'big5', 'windows-1252'])(
  'the bytes around an edit stay, however invalid they are in %s',
  (name) => {
    const encoding = { name, bomLength: 0 };
    const bytesOf = (text) => Buffer.from(encode(text, encoding));
    const noise = fc.uint8Array({ maxLength: 10_000, size: 'max' }).map((bytes) => bytes.subarray(bytes.length % 2));
    return fc.assert(
      fc.asyncProperty(noise, noise, async (head, tail) => {
        const around = (middle) => Buffer.concat([head, bytesOf(`\n\n\n${middle}\n`), tail]);
        const bytes = around('count = 1');
        const text = decode(bytes, encoding);
        const start = text.indexOf('count = 1') + 8;
        const result = await spliceBytes({ bytes, encoding, text }, [{ start, end: start + 1, text: '22' }], 'a');
        expect(result.equals(around('count = 22'))).toBe(true);
      }),
      { numRuns: 40 },
    );
  },
);

test('a diff shows each change with a line around it, and its line numbers before and after', async () => {
  const text = Array.from({ length: 12 }, (_, index) => `line ${index + 1}\n`).join('');
  const after = text.replace('line 2\n', 'two\nmore\n').replace('line 10', 'ten');
  expect(await shortDiff(text, await settle(text, await splicesBetween(text, after), 'a'))).toBe(
    '@@ -1 +1 @@\n line 1\n-line 2\n+two\n+more\n line 3\n@@ -9 +10 @@\n line 9\n-line 10\n+ten\n line 11',
  );
});

test('a diff shows the change in the middle of a huge line', async () => {
  const text = `${'x'.repeat(100_000)}old${'y'.repeat(100_000)}`;
  const diff = await shortDiff(text, [{ start: 100_000, end: 100_003, text: 'new' }]);
  expect(diff).toMatch(/^@@ -1 \+1 @@\n-…x+oldy+…\n\+…x+newy+…$/);
});

test('locks overlap when one path is, or lies in, another', () => {
  const overlap = (a, b) => new Claim(a).overlaps(new Claim(b));
  expect(overlap(['/w/a'], ['/w/b', '/w/a/deep/file'])).toBe(true);
  expect(overlap(['/w/a/deep/file'], ['/w/A', '/x/y/z/1', '/x/y/z/2'])).toBe(true);
  expect(overlap(['/w/a'], ['/w/ab', 'mem:///w/a'])).toBe(false);
});
