import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toSplices } from '../../../plugins/lsp-semantic/edits';
import { endsWithParts, nameParts } from '../../../plugins/lsp-semantic/symbol-name';
import { parseLaunch } from '../../../src/hosts/node/languages/launch';
import { indentationOf, SourceText } from '../../../src/sdk';

const from = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 40 });
const identifier = fc.stringMatching(/^[a-z_$面é][\w$面é]{0,6}$/);
const text = from('a', 'b', ' ', '\t', '\n', '\r\n', '😀', '面');

describe('a symbol name', () => {
  test.each([
    ['Room.floor', ['Room', 'floor']],
    ['geo::Room::floor', ['geo', 'Room', 'floor']],
    ['(*Room).floor', ['Room', 'floor']],
    ['(get) floor', ['floor']],
    ['floor(java.util.List<T>)', ['floor']],
    ['Room.#floor', ['Room', '#floor']],
    ['.card .title', ['.card .title']],
  ])('%s is read as its parts', (name, parts) => expect(nameParts(name)).toEqual(parts));

  test('fits a symbol from any of its last parts, in any spelling', () => {
    const names = fc.array(identifier, { minLength: 1, maxLength: 5 });
    fc.assert(
      fc.property(
        names,
        fc.nat(),
        fc.constantFrom('.', '::'),
        fc.constantFrom('', '()', '(a.b)', '<T>'),
        (full, n, between, end) => {
          const tail = full.slice(n % full.length);
          expect(nameParts(tail.join(between) + end)).toEqual(tail);
          expect(endsWithParts(full, tail)).toBe(true);
          expect(endsWithParts(full, [...tail.slice(0, -1), `x${tail.at(-1)}`])).toBe(false);
        },
      ),
    );
  });

  test('of any text has no empty or invented part, and can be looked for', () => {
    const odd = fc.oneof(from(...'ab.:()<>*#[]\\/^$+?{}|- \n😀'), fc.string({ unit: 'binary' }));
    fc.assert(
      fc.property(odd, (name) => {
        for (const part of nameParts(name)) {
          expect(part).not.toBe('');
          expect(name).toContain(part);
          expect(new SourceText(`\n${part} `).occurrences(part, 1)).toEqual([{ line: 1, character: 0 }]);
        }
      }),
      { numRuns: 2000 },
    );
  });
});

describe('positions', () => {
  test('and offsets lead to each other', () => {
    fc.assert(
      fc.property(text, (whole) => {
        const source = new SourceText(whole);
        const lines = whole.split(/\r?\n/);
        expect(Array.from({ length: source.lineCount }, (_, line) => source.line(line))).toEqual(lines);
        for (const [line, { length }] of lines.entries()) {
          expect(source.positionAt(source.offsetAt({ line, character: length + 5 }))).toEqual({
            line,
            character: length,
          });
        }
      }),
    );
  });

  test('of edits in any order give the same text as applying them from the end', () => {
    const applied = (whole, splices) =>
      splices.reduceRight((now, splice) => now.slice(0, splice.start) + splice.text + now.slice(splice.end), whole);
    fc.assert(
      fc.property(from('a', '\n', '面'), fc.uniqueArray(fc.nat(40)), text, (whole, cuts, newText) => {
        const source = new SourceText(whole);
        const ends = cuts.filter((cut) => cut <= whole.length).sort((a, b) => a - b);
        const splices = ends
          .slice(1)
          .flatMap((end, n) => (n % 3 === 2 ? [] : { start: ends[n], end, text: newText + n }));
        const edits = splices.map(({ start, end, text }) => ({
          range: { start: source.positionAt(start), end: source.positionAt(end) },
          newText: text,
        }));
        expect(applied(whole, toSplices(edits.toReversed(), source))).toBe(applied(whole, splices));
      }),
    );
  });
});

test("a file's indentation is the one that it mostly uses", () => {
  expect(indentationOf('/**\n * A.\n */\nif (a) {\n    if (b) {\n        c;\n      d;\n    }\n}\n')).toEqual({
    tabSize: 4,
    insertSpaces: true,
  });
  expect(indentationOf('a {\r\n\tb\r\n}\r\n').insertSpaces).toBe(false);
  expect(indentationOf('a\n')).toEqual({ tabSize: 2, insertSpaces: true });
});

test('--language-server takes extensions and a command, and nothing less', () => {
  expect(parseLaunch('.py, *.PYI=server --log=1')).toMatchObject({ extensions: ['py', 'pyi'], name: 'server --log=1' });
  for (const flag of ['', 'py', 'py=', '=server', 'server --log=1'])
    expect(() => parseLaunch(flag)).toThrow(/Write it like/);
});
