import fc from 'fast-check';
import iconv from 'iconv-lite';
import { LargeFile } from '../../../plugins/fs/reading/large-file';
import { costOf, LinePage } from '../../../plugins/fs/reading/line-page';
import { findLastLines, findLine } from '../../../plugins/fs/reading/line-search';
import { expect, test } from '../../support/gateway';

// U+0A0A, U+0A00 and U+0100 hold, or form with a neighbour, the bytes of a line end in UTF-16.
const unit = fc.constantFrom(
  'a',
  ' ',
  '"',
  '\t',
  '\x01',
  '\n',
  '\r\n',
  'é',
  '你',
  '😀',
  '\u0a0a',
  '\u0a00',
  '\u0100',
  '\ufeff',
);
const longText = fc
  .array(fc.tuple(fc.string({ unit, maxLength: 4 }), fc.constantFrom(1, 1, 1, 30, 5000)), { maxLength: 8 })
  .map((runs) => runs.map(([text, times]) => (text.includes('\n') ? text : text.repeat(times))).join(''));
const encoding = fc.constantFrom('utf-8', 'utf-16le', 'utf-16be', 'utf-32le');
const linesOf = (text) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

test('pages of any size, fed in any pieces, fit their budget and join into the text', () => {
  const budgets = fc.record({ format: fc.constantFrom('text', 'json'), bytes: fc.integer({ min: 24, max: 40 }) });
  fc.assert(
    fc.property(
      fc.array(fc.string({ unit, maxLength: 30, size: 'max' })),
      budgets,
      fc.integer({ min: 1, max: 4 }),
      fc.integer({ min: 1, max: 9 }),
      (parts, budget, limit, step) => {
        const text = parts.join('');
        let joined = '';
        for (let offset = 1, character = 0; offset !== null;) {
          const page = new LinePage({ offset, character, limit, withLineNumbers: false }, budget);
          const rest = [
            ...linesOf(text)
              .slice(offset - 1)
              .join(''),
          ];
          while (rest.length > 0) page.add(rest.splice(0, step).join(''));
          const { content, nextOffset, nextCharacter } = page.finish();
          expect(costOf(content, budget)).toBeLessThanOrEqual(budget.bytes);
          expect(content).toBe(Buffer.from(content).toString());
          joined += content;
          expect([nextOffset, nextCharacter ?? 0]).not.toEqual([offset, character]);
          [offset, character] = [nextOffset, nextCharacter ?? 0];
        }
        expect(joined).toBe(text);
      },
    ),
    { numRuns: 300 },
  );
});

test('in a file read in parts, any line is found from either end', async () => {
  await fc.assert(
    fc.asyncProperty(longText, encoding, fc.integer({ min: 1, max: 6 }), async (text, name, wanted) => {
      const bytes = iconv.encode(`\ufeffa\n${text}`, name);
      const file = { stat: { size: bytes.length }, read: async (from, length) => bytes.subarray(from, from + length) };
      const source = await LargeFile.of(file, undefined, new AbortController().signal);
      const from = async ({ position }) => {
        let rest = '';
        for await (const piece of source.textFrom(position)) {
          expect(piece).not.toMatch(/[\ud800-\udbff]$/);
          rest += piece;
        }
        return rest;
      };
      const lines = linesOf(`a\n${text}`);
      expect(await from(await findLine(source, wanted))).toBe(lines.slice(Math.min(wanted, lines.length) - 1).join(''));
      expect(await from(await findLastLines(source, wanted))).toBe(lines.slice(-wanted).join(''));
    }),
    { numRuns: 200 },
  );
});

test('a model that follows the footers gets every line once', async ({ gateway, files }) => {
  await fc.assert(
    fc.asyncProperty(longText, encoding, fc.integer({ min: 2, max: 5 }), async (text, name, limit) => {
      await files.write('a.txt', iconv.encode(`\ufeffa${text}`, name));
      const lines = [];
      for (let offset = 1, character; offset;) {
        const reply = await gateway.call('read_text_file', { path: 'a.txt', offset, character, limit });
        for (const [, number, part] of reply.matchAll(/^(\d+): (.*)$/gm))
          lines[number - 1] = (lines[number - 1] ?? '') + part;
        offset = Number(/nextOffset=(\d+)/.exec(reply)?.[1]);
        character = Number(/nextCharacter=(\d+)/.exec(reply)?.[1] ?? 0);
      }
      expect(lines).toEqual(linesOf(`a${text}`).map((line) => line.replace(/\r?\n$/, '')));
    }),
    { numRuns: 60 },
  );
});

test('a line larger than the JSON budget comes in parts that join', async ({ gateway, files }) => {
  const text = '\x01\x01😀"'.repeat(1_300_000);
  await files.write('a.txt', text);
  const read = async (character) =>
    (await gateway.rest('read_text_file', { path: 'a.txt', withLineNumbers: false, character })).body;
  const first = await read(0);
  const second = await read(first.slice.nextCharacter);
  expect(Buffer.byteLength(JSON.stringify(first))).toBeLessThanOrEqual(16 * 1024 * 1024);
  expect([first.version, second.version, second.slice.truncated]).toEqual([null, null, false]);
  expect(first.content + second.content === text).toBe(true);
});
