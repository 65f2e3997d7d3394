import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRows } from '../../../plugins/search/rows';
import { readSplices } from '../../../plugins/search/splices';
import { Utf8Text } from '../../../plugins/search/utf8-text';

const chunked = (output, size) => output.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [];
const size = fc.integer({ min: 1, max: 150 });

async function all(batches) {
  const items = [];
  for await (const batch of batches) items.push(batch);
  return items;
}

test('rows read the same wherever the output is split', async () => {
  const tricky = (...more) => fc.string({ unit: fc.constantFrom('./', ':', '-', '1', '\xe9', ...more) });
  const row = fc.record({ file: tricky('\n'), line: fc.nat(), matched: fc.boolean(), text: tricky('\0') });
  await fc.assert(
    fc.asyncProperty(fc.array(row), size, async (rows, length) => {
      const output = rows.map((r) => `./${r.file}\0${r.line}${r.matched ? ':' : '-'}${r.text}\n`).join('');
      expect((await all(readRows(chunked(output, length)))).flat()).toMatchObject(rows.map((r) => ({ ...r })));
    }),
  );
});

test('splices read the same wherever the output is split', async () => {
  const tricky = fc.string({
    unit: fc.constantFrom('é', '"', '\\', '"start":1,"end":2}', '"replacement":', '"type":"end"'),
  });
  await fc.assert(
    fc.asyncProperty(tricky, size, async (text, length) => {
      const submatches = [{ match: { text }, replacement: { text }, start: 0, end: 2 }];
      const messages = [
        { type: 'begin', data: { path: { text: './7' } } },
        { type: 'match', data: { lines: { text }, absolute_offset: 3, submatches } },
        { type: 'end' },
      ];
      const output = Buffer.from(messages.map((message) => JSON.stringify(message)).join('\n')).toString('latin1');
      expect(await all(readSplices(chunked(output, length), () => new Utf8Text('é\né'), ''))).toEqual([
        ['7', [{ start: 2, end: 3, text }]],
      ]);
    }),
  );
});
