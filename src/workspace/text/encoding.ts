import { isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import iconv from 'iconv-lite';
import { GatewayError } from '../../ports/errors';

/** How a file's text is stored. */
export interface Encoding {
  /** Lower case, as results show it: `utf-8`, `utf-16le`, `gb18030`. */
  readonly name: string;
  /** The length in bytes of the byte order mark; 0 without one. */
  readonly bomLength: number;
}

/** Names the encoding of a file from its bytes, or from the first of them if it is not `whole`. */
export function detectEncoding(
  bytes: Buffer,
  { whole = true, given }: { whole?: boolean; given?: string } = {},
): Encoding {
  if (given !== undefined && !iconv.encodingExists(given)) {
    throw new GatewayError(
      'INVALID_INPUT',
      `${String(given)} is not a known encoding. Use a name such as utf-8, gbk or shift_jis.`,
    );
  }
  const sample = whole ? bytes : bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x80) + 1);
  const name = (
    given ?? (isUtf8(sample) ? 'utf-8' : (detect(bytes.subarray(0, 16384)) ?? 'windows-1252'))
  ).toLowerCase();
  const bom = name.startsWith('utf') ? iconv.encode('\ufeff', name) : Buffer.alloc(0);
  return { name, bomLength: bytes.subarray(0, bom.length).equals(bom) ? bom.length : 0 };
}

/** Decodes bytes that hold no byte order mark. */
export function decode(bytes: Buffer, { name }: Encoding): string {
  return iconv.decode(bytes, name, { stripBOM: false });
}

/** Encodes text, adding no byte order mark. */
export function encode(text: string, { name }: Encoding): Uint8Array {
  return iconv.encode(text, name);
}
