import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { versionInSlices, versionOf } from '../../src/workspace/text';
import { decode, decodeInSlices, detectEncoding, encode, isLossless } from '../../src/workspace/text/encoding';

const UNICODE = ['utf-8', 'utf-16le', 'utf-16be', 'utf-32le', 'utf-32be'];

function textOf(bytes, options?) {
  const encoding = detectEncoding(bytes, options);
  return decode(bytes.subarray(encoding.bomLength), encoding);
}

describe('detection', () => {
  test.each([
    ['gbk', '// 你好\nn = 1\n'],
    ['gbk', '{"name":"张三"}'],
    ['big5', '這是一個測試檔案，不是中文的範例。\n'],
    ['shift_jis', 'こんにちは\nx = 1\n'],
    ['euc-jp', 'これはテストです。日本語'],
    ['euc-kr', '이 파일을 찾을 수 없습니다. 다시 시도하세요.\n'],
    ['windows-1251', 'Привет, мир\n'],
    ['latin1', 'café\nn = 1\n'],
    ['latin1', 'name,city\nJosé,São Paulo\n'],
    ['windows-1252', 'Größe: 5 € – “so”\n'],
    ['utf-16le', 'hello\nworld\n'],
    ['utf-16be', 'hello\nworld\n'],
    ['utf-32le', 'hello\nworld\n'],
  ])('reads %s with no mark: %j', (name, text) => {
    expect(textOf(iconv.encode(text, name))).toBe(text);
  });

  test('finds legacy text that follows a megabyte of ASCII', () => {
    const text = `${'const n = 1;\n'.repeat(80_000)}// 这是一个测试文件\n`;
    expect(textOf(iconv.encode(text, 'gbk')).slice(-20)).toBe(text.slice(-20));
  });

  test('a UTF-8 file with one bad byte stays UTF-8, and is known to be lossy', () => {
    const bytes = Buffer.concat([Buffer.from('naïve '), Buffer.from([0xff]), Buffer.from(' end')]);
    const encoding = detectEncoding(bytes);
    expect(decode(bytes, encoding)).toBe('naïve \ufffd end');
    expect(isLossless(bytes, decode(bytes, encoding), encoding)).toBe(false);
  });

  test('the start of a file may end inside a character', () => {
    expect(detectEncoding(Buffer.from('abc你').subarray(0, -1), { whole: false }).name).toBe('utf-8');
  });

  test('any bytes get an encoding that decodes them, and gives them back if it is called lossless', () => {
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 40 }), (array) => {
        const encoding = detectEncoding(Buffer.from(array));
        const body = Buffer.from(array).subarray(encoding.bomLength);
        const text = decode(body, encoding);
        if (isLossless(body, text, encoding)) expect(decode(Buffer.from(encode(text, encoding)), encoding)).toBe(text);
      }),
      { numRuns: 1000 },
    );
  });
});

describe('a named encoding', () => {
  test.each(['utf-16', 'UTF16', 'ucs2'])('%s takes its byte order from the mark, and never adds one', (given) => {
    const encoding = detectEncoding(iconv.encode('\ufeffhi', 'utf-16be'), { given });
    expect(encoding).toEqual({ name: 'utf-16be', bomLength: 2 });
    expect([...encode('a', detectEncoding(Buffer.from('h\0'), { given }))]).toEqual([0x61, 0]);
  });

  test.each(['klingon', 'hex', 'base64', '', 'constructor'])('%j is refused', (given) => {
    expect(() => detectEncoding(Buffer.from('a'), { given })).toThrow(/not a text encoding/);
  });
});

test('text with a mark comes back byte for byte in every form of Unicode', () => {
  fc.assert(
    fc.property(fc.constantFrom(...UNICODE), fc.string({ unit: 'binary' }), (name, rest) => {
      const bytes = iconv.encode(`\ufeffa${rest}`, name);
      const encoding = detectEncoding(bytes);
      expect([encoding.name, textOf(bytes)]).toEqual([name, `a${rest}`]);
      expect(bytes.subarray(encoding.bomLength).equals(encode(`a${rest}`, encoding))).toBe(true);
    }),
  );
});

test.each([...UNICODE, 'gb18030'])('decoding much %s lets other work run, and splits no character', async (name) => {
  const text = 'a你😀'.repeat(200_000);
  let ran = false;
  setImmediate(() => (ran = true));
  expect((await decodeInSlices(iconv.encode(text, name), { name, bomLength: 0 })) === text).toBe(true);
  expect(ran).toBe(true);
});

test('a version is the same in slices, wherever they cut', async () => {
  for (const text of ['', '😀'.repeat(1_100_000), `a${'😀'.repeat(1_100_000)}`])
    expect(await versionInSlices(text)).toBe(versionOf(text));
});
