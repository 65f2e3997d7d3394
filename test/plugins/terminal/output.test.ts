import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bothEndsOf, pageOf } from '../../../plugins/terminal/output/excerpt';
import { looksLikePrompt } from '../../../plugins/terminal/output/prompt';
import { Transcript } from '../../../plugins/terminal/output/transcript';

const budget = { format: 'text', bytes: 23 * 1024 };

async function transcriptOf(chunks, maxBytes = 64 * 1024 * 1024) {
  const transcript = new Transcript(maxBytes);
  for (const chunk of chunks) await transcript.write(chunk);
  await transcript.end();
  return transcript;
}
const textOf = ({ lines }) => lines.read(0, Infinity, Infinity).text;
const numbered = (count) => Array.from({ length: count }, (_, index) => `${index + 1}\n`).join('');

const SCREENS = [
  ['colours and titles', '\x1b]0;title\x07\x1b[1;31m\x1b[Kred\x1b[m\ttab\r\n', 'red\ttab\n'],
  ['a link', '\x1b]8;;https://example.com\x1b\\text\x1b]8;;\x1b\\\n', 'text\n'],
  ['a progress bar', 'a\n 10%\r 50%\r\x1b[Kdone\nb\n', 'a\ndone\nb\n'],
  ['backspaces', 'wait |\b/\b-\bok\n', 'wait ok\n'],
  ['several lines redrawn', 'one 0\ntwo 0\n\x1b[2Aone 9\n\x1b[2Ktwo 9\n', 'one 9\ntwo 9\n'],
  ['a cleared screen', 'before\n\x1b[H\x1b[2J\x1b[3Jafter\n', 'before\nafter\n'],
  ['a reset', 'before\n\x1bcafter\n', 'before\nafter\n'],
  ['a full-screen program', 'a\n\x1b[?1049hmenu\x1b[?1049lb\n', 'a\nb\n'],
  ['a long line after a redraw', `x\ry\n${'好'.repeat(400)}\n`, `y\n${'好'.repeat(400)}\n`],
  ['many lines after a redraw', `x\r${numbered(200)}`, numbered(200)],
  ['a clearing after many lines', `x\r${numbered(100)}\x1b[2J\x1b[3J\x1b[Hend`, `${numbered(100)}end`],
];

test.each(SCREENS)('output with %s reads as on a screen, wherever it is split', async (_name, raw, seen) => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(raw.length), { maxLength: 4 }), async (cuts) => {
      const points = [0, ...cuts.sort((a, b) => a - b)];
      const chunks = points.map((from, index) => raw.slice(from, points[index + 1]));
      expect(textOf(await transcriptOf(chunks))).toBe(seen);
    }),
    { numRuns: 15 },
  );
});

test('pages put end to end are exactly the output', async () => {
  const piece = fc.tuple(fc.constantFrom('a', '\n', 'é\n', '😀', 'some words\n'), fc.nat(40_000));
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 5 }), fc.integer({ min: 2000, max: 9000 }), async (pieces, limit) => {
      const chunks = pieces.map(([unit, count]) => unit.repeat(count));
      const { lines } = await transcriptOf(chunks);
      let all = '';
      for (let offset = 1; offset;) {
        const { text, nextOffset } = pageOf(lines, { offset, limit }, budget, null);
        expect(Buffer.byteLength(text)).toBeLessThanOrEqual(budget.bytes);
        [all, offset] = [all + text, nextOffset];
      }
      expect(all === chunks.join('')).toBe(true);
    }),
    { numRuns: 25 },
  );
});

test('past its limit the middle goes, and the other lines keep their numbers', async () => {
  const transcript = await transcriptOf([numbered(300_000)], 512 * 1024);
  const { lines } = transcript;
  expect(transcript.heldBytes).toBeLessThanOrEqual(640 * 1024);
  expect(lines.read(299_000, 1, 100).text).toBe('299001\n');
  expect(pageOf(lines, { offset: 150_000, limit: 10 }, budget, null).text).toMatch(
    /^\[… \d+ lines are no longer kept …\]\n$/,
  );
  expect(bothEndsOf(lines, 0, budget, null).text).toMatch(/^1\n2\n[^]*\n300000\n$/);
  expect(pageOf(lines, { offset: -9000, limit: 9000 }, budget, null).text).toMatch(/\n300000\n$/);
});

test.each([
  'Name? ',
  'Password:',
  'Continue [Y/n] ',
  '>>> ',
  'name: (demo) ',
  '? Pick one\n❯ a\n  b\n',
  'Sure? (y/n)\n',
])('%j reads as a prompt', (text) => expect(looksLikePrompt(text)).toBe(true));

test.each(['Compiling...', 'Steps:\n', '[=====>    ]', '45%', 'Building (3/10)', ''])(
  '%j does not read as a prompt',
  (text) => expect(looksLikePrompt(text)).toBe(false),
);
