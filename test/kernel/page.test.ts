import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clip, page, withFooter } from '../../src/kernel/page';

const text = fc.string({ unit: 'binary', maxLength: 20 });

test('following nextOffset gives every item once, and no page of several passes the budget', () => {
  fc.assert(
    fc.property(
      fc.array(text, { maxLength: 60 }),
      fc.integer({ min: 1, max: 20 }),
      fc.nat(200),
      (items, limit, bytes) => {
        const seen = [];
        for (let offset = 1; offset !== null;) {
          const result = page(items, { offset, limit }, { format: 'text', bytes }, String);
          expect(result.items.length).toBeLessThanOrEqual(limit);
          if (result.items.length > 1) expect(Buffer.byteLength(result.items.join('\n'))).toBeLessThanOrEqual(bytes);
          expect(result.truncated).toBe(result.nextOffset !== null);
          seen.push(...result.items);
          offset = result.nextOffset;
        }
        expect(seen).toEqual(items);
      },
    ),
  );
});

test('clip gives the longest start that fits, and splits no character', () => {
  fc.assert(
    fc.property(text, fc.nat(80), (whole, bytes) => {
      const start = clip(whole, bytes);
      const characters = [...whole];
      expect(start).toBe(characters.slice(0, [...start].length).join(''));
      expect(Buffer.byteLength(start)).toBeLessThanOrEqual(bytes);
      if (start !== whole) expect(Buffer.byteLength(start + characters[[...start].length])).toBeGreaterThan(bytes);
    }),
  );
});

test('the footer is one line of the fields that have a value', () => {
  expect(withFooter('body', { total: 0, truncated: false, nextOffset: null })).toBe('body\n[total=0 truncated=false]');
  expect(withFooter('body', { id: undefined })).toBe('body');
});
