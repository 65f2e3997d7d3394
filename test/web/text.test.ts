import fc from 'fast-check';
import Papa from 'papaparse';
import { en } from '../../src/web/i18n/en';
import { ja } from '../../src/web/i18n/ja';
import { zhCn } from '../../src/web/i18n/zh-cn';
import { nameGlob } from '../../src/web/search/name-glob';
import { readTable, SEPARATORS } from '../../src/web/viewer/preview/table';
import { differenceOf } from '../../src/web/viewer/text/difference';
import { expect, test } from '../support/gateway';

test('a table reads back as it was written, whatever the separator and line end', () => {
  const row = fc.array(fc.stringMatching(/^[a-z]["\n\w ,;.]{0,8}$/), { minLength: 3, maxLength: 3 });
  const format = fc.record({ delimiter: fc.constantFrom(...SEPARATORS), newline: fc.constantFrom('\n', '\r\n') });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), format, (rows, options) => {
      const header = ['id', 'name', 'note'];
      expect(readTable(Papa.unparse([header, ...rows], options))).toMatchObject({ header, rows, malformed: false });
    }),
  );
});

test.for([
  ['decimal commas', 'tea;1,5;2,5\nrum;3,5;4,5', { separator: ';' }],
  ['Excel’s hint', 'sep=;\r\na,b;c\r\n1;2', { header: ['a,b', 'c'], rows: [['1', '2']] }],
  ['a padded title', 'Sales;;\n;;\na;b;c\n1;2;3', { caption: ['Sales'], header: ['a', 'b', 'c'] }],
  ['one column', 'name\nx\ny', { caption: [], header: ['name'], rows: [['x'], ['y']] }],
  ['an open quote', 'a,b\n"1,2\n3,4', { malformed: true }],
])('a table with %s is understood', ([, text, expected]) => {
  expect(readTable(text)).toMatchObject(expected);
});

test('applying the difference of two texts gives the second', () => {
  const text = fc.stringMatching(/^[ab\n]*$/);
  fc.assert(
    fc.property(text, text, (before, after) => {
      const { from, to, insert } = differenceOf(before, after);
      expect(before.slice(0, from) + insert + before.slice(to)).toBe(after);
    }),
  );
});

test('a search by name takes punctuation literally, and either case', async ({ gateway, files }) => {
  const names = ['A (2).txt', '[id].tsx', '{a,b}', 'c++', '!x', '@(y)', 'a|b', '$^', 'Éa 季', 'plain.md'];
  await files.writeAll(Object.fromEntries(names.map((name) => [`in/${name}`, ''])));
  const find = async (text) =>
    (await gateway.json('find_files', { pattern: nameGlob(text) })).matches.map(({ path }) => path.slice(3)).sort();
  for (const text of [...names.map((name) => name.toUpperCase()), '(', ')', '[', ']', '{', '}', '[id', '!', '+']) {
    expect
      .soft(await find(text), text)
      .toEqual(names.filter((name) => name.toUpperCase().includes(text.toUpperCase())).sort());
  }
  expect(await find('*.MD')).toEqual(['plain.md']);
  expect(await find('in/pl')).toEqual(['plain.md']);
});

test('each translation has the placeholders of its English text', () => {
  const placeholders = (messages) =>
    Object.entries(messages).map(([key, text]) => [key, text.match(/{{.*?}}/g)?.sort()]);
  for (const messages of [ja, zhCn]) expect(placeholders(messages)).toEqual(placeholders(en));
});
