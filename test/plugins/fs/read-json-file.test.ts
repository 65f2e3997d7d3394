import { truncate } from 'node:fs/promises';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { parse } from 'jsonc-parser';
import { parseQuery, queryFor } from '../../../plugins/fs/json/query';
import { JsonFault, readJson } from '../../../plugins/fs/json/read-json';
import { describe, expect, test } from '../../support/gateway';

const limits = { budget: { format: 'json', bytes: 1e6 }, signal: new AbortController().signal };
const read = (text, keys = [], pretty = true) => readJson(text, { keys, pretty, offset: 1 }, limits);
const unnumbered = (content) => content.replace(/(?<=^|\n)\d+: /g, '');

test('every form of query finds the same value', async ({ gateway, files }) => {
  await files.write('a.json', '{ /* c */ "a": { "b": [ { "x.y/z": null, }, ], }, } // end');
  for (const query of ['a.b[0]', 'a.b.0', '/a/b/0', '$.a.b[0]', '.a["b"][0]', "['a'].b.0"]) {
    expect(await gateway.json('read_json_file', { path: 'a.json', query })).toMatchObject({ value: { 'x.y/z': null } });
  }
  expect(await gateway.call('read_json_file', { path: 'a.json', query: '/a/b/0/x.y~1z' })).toBe('1: null');
});

test('values stay as they are written', async ({ gateway, files }) => {
  const json = '{"id":12345678901234567891,"2":1.10,"1":1e999,"tiny":1e-999,"s":"\\u00e9\\/","__proto__":{"a":1}}';
  await files.write('a.json', json);
  const { content, value } = (await gateway.rest('read_json_file', { path: 'a.json', pretty: false })).body;
  expect(content).toBe(`1: ${json}`);
  expect(value).toMatchObject({ id: '12345678901234567891', 2: 1.1, 1: '1e999', tiny: '1e-999', s: 'é/' });
  expect(Object.keys(value)).toContain('__proto__');
});

test.for(['utf-8', 'utf-16le'])('%s with a mark and CRLF is read', async (name, { gateway, files }) => {
  await files.write('a.json', iconv.encode('\ufeff{\r\n"a": "é"\r\n}\r\n', name));
  expect(await gateway.json('read_json_file', { path: 'a.json' })).toMatchObject({ value: { a: 'é' }, encoding: name });
});

test('a long result is paged, inside a long string too', async ({ gateway, files }) => {
  const value = { list: Array.from({ length: 4000 }, (_, n) => ({ n })), text: '字'.repeat(20_000), last: true };
  await files.write('a.json', JSON.stringify(value));
  const lines = [];
  for (let offset = 1, character; offset;) {
    const reply = await gateway.call('read_json_file', { path: 'a.json', offset, character });
    for (const [, number, part] of reply.matchAll(/^(\d+): (.*)$/gm))
      lines[number - 1] = (lines[number - 1] ?? '') + part;
    offset = Number(/nextOffset=(\d+)/.exec(reply)?.[1]);
    character = Number(/nextCharacter=(\d+)/.exec(reply)?.[1] ?? 0);
  }
  expect(lines.join('\n')).toBe(JSON.stringify(value, null, 2));
});

describe('bad input', () => {
  test.for([
    ['{\r\n  "a": 1\r\n  "b": 2\r\n}', 'line 3, column 3: expected "," or "}", but found "b"'],
    ['{"a": [1,\n', 'line 2, column 1: expected a value, but found the end of the file'],
    ['', 'line 1, column 1: expected a value'],
    ['{"a":1}\n{"a":2}\n', 'line 2, column 1: expected the end of the file'],
    ["{'a': 1}", 'column 2: expected a key in double quotes'],
    ['[NaN]', 'found NaN'],
    ['["a', 'a string is not closed'],
    ['['.repeat(5000), 'over 1,000 levels'],
    [
      Buffer.concat([Buffer.from('["é é",\n"'), Buffer.from([0xff]), Buffer.from('"]')]),
      'line 2, column 2: bytes are not valid utf-8',
    ],
  ])('malformed JSON %# says where and why', async ([content, message], { gateway, files }) => {
    await files.write('a.json', content);
    const text = await gateway.fail('read_json_file', { path: 'a.json' });
    expect(text).toMatch(/^INVALID_JSON: a.json, line/);
    expect(text).toContain(message);
  });

  test('a query that finds nothing says what is there', async ({ gateway, files }) => {
    await files.write('a.json', '{"editor.fontSize": 12, "list": [1, 2], "other": {"k": 1}}');
    const fail = (query) => gateway.fail('read_json_file', { path: 'a.json', query });
    expect(await fail('editor.fontSize')).toMatch(/^NOT_FOUND.*top level has \["editor.fontSize"], list, other\./);
    expect(await fail('list[2]')).toContain('list is an array of 2');
    expect(await fail('list.length')).toMatch(/^NOT_FOUND/);
    expect(await fail('list[0].x')).toContain('neither an object nor an array');
    for (const query of ['list[', 'list[*]', 'a..b', '/a~2', 'list[-1]'])
      expect(await fail(query)).toMatch(/^INVALID_INPUT/);
  });

  test('a file over the limit is refused', async ({ gateway, files }) => {
    await files.write('a.json');
    await truncate(files.path('a.json'), 65 * 1024 * 1024);
    expect(await gateway.fail('read_json_file', { path: 'a.json' })).toMatch(/^TOO_LARGE.*64 MiB/);
  });
});

describe('on any input', () => {
  test('content is laid out as JSON.stringify would', async () => {
    await fc.assert(
      fc.asyncProperty(fc.jsonValue(), fc.boolean(), async (value, pretty) => {
        const { content } = await read(JSON.stringify(value, null, '\t'), [], pretty);
        expect(unnumbered(content)).toBe(JSON.stringify(value, null, pretty ? 2 : 0));
      }),
    );
  });

  test('it accepts, refuses and selects as a reference parser does', async () => {
    const token = fc.constantFrom(
      '{',
      '}',
      '[',
      ']',
      ',',
      '"a":',
      '"b":',
      '"a":{',
      '"a":[',
      '"a":1,',
      '{"a":2}',
      '1',
      '"s"',
      ':',
      '/**/',
      '01',
      '-',
    );
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom('{ }', '[ ]', ' '),
        fc.array(token, { maxLength: 5 }),
        fc.array(fc.constantFrom('a', '0'), { maxLength: 2 }),
        async (frame, tokens, keys) => {
          const text = frame.replace(' ', tokens.join(' '));
          const errors = [];
          const whole = parse(text, errors, { allowTrailingComma: true });
          const wanted = keys.reduce((value, key) => (typeof value === 'object' ? value[key] : undefined), whole);
          const outcome = await read(text, keys).catch((error) => error);
          if (errors.length > 0) expect(outcome).toBeInstanceOf(JsonFault);
          else if (wanted === undefined) expect(outcome.code).toBe('NOT_FOUND');
          else expect(outcome.value).toEqual(wanted);
        },
      ),
      { numRuns: 10_000 },
    );
  });

  const queryText = fc.string({ unit: fc.constantFrom(...'a0.[]"\'\\/~1$ \n') });

  test('any keys can be written as a query or a pointer', () => {
    fc.assert(
      fc.property(fc.array(queryText), (keys) => {
        expect(parseQuery(queryFor(keys))).toEqual(keys);
        expect(parseQuery(keys.map((key) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`).join(''))).toEqual(
          keys,
        );
      }),
      { numRuns: 1000 },
    );
  });

  test('any query gives keys or a coded error', () => {
    fc.assert(
      fc.property(queryText, (query) => {
        try {
          return parseQuery(query).every((key) => typeof key === 'string');
        } catch (error) {
          return error.code === 'INVALID_INPUT';
        }
      }),
      { numRuns: 5000 },
    );
  });
});
