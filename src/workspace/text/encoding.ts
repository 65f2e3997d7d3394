import { isUtf8 } from 'node:buffer';
import { setImmediate } from 'node:timers/promises';
import iconv from 'iconv-lite';
import { GatewayError } from '../../ports/errors';
import { guessEncoding } from './detect';

/** How a file's text is stored. */
export interface Encoding {
  /** Lower case, as results show it: `utf-8`, `utf-16le`, `gb18030`. */
  readonly name: string;
  /** The length in bytes of the byte order mark; 0 without one. */
  readonly bomLength: number;
}

/** Turns bytes into text piece by piece. A character that is split between two pieces comes out whole. */
export interface Decoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

/** UTF-32 comes first, because its little-endian mark starts with that of UTF-16. */
const MARKS = Object.entries({
  'utf-32le': 'fffe0000',
  'utf-32be': '0000feff',
  'utf-16le': 'fffe',
  'utf-16be': 'feff',
  'utf-8': 'efbbbf',
}).map(([name, hex]) => ({ name, mark: Buffer.from(hex, 'hex') }));

const SLICE_BYTES = 512 * 1024;

/** Names the encoding of a file from its bytes, or from the first of them if it is not `whole`. */
export function detectEncoding(
  bytes: Buffer,
  { whole = true, given }: { whole?: boolean; given?: string } = {},
): Encoding {
  const wanted = given === undefined ? undefined : standardName(given);
  // A caller's `utf-16` leaves the byte order to the mark.
  const marked = MARKS.find(
    ({ name, mark }) => mark.equals(bytes.subarray(0, mark.length)) && name.startsWith(wanted?.slice(0, 6) ?? ''),
  );
  if (marked) return { name: marked.name, bomLength: marked.mark.length };
  return { name: wanted ?? guessEncoding(whole ? bytes : withoutCutCharacter(bytes)), bomLength: 0 };
}

/** Decodes bytes that hold no byte order mark. What is not valid becomes U+FFFD. */
export function decode(bytes: Buffer, { name }: Encoding): string {
  return iconv.decode(bytes, name, { stripBOM: false });
}

export function decoderFor({ name }: Encoding): Decoder {
  return iconv.getDecoder(name, { stripBOM: false });
}

/** `decode` for bytes of any length: other work gets its turn between slices. */
export async function decodeInSlices(bytes: Buffer, encoding: Encoding): Promise<string> {
  if (bytes.length <= SLICE_BYTES) return decode(bytes, encoding);
  const decoder = decoderFor(encoding);
  let text = '';
  for (let from = 0; from < bytes.length; from += SLICE_BYTES) {
    text += decoder.write(bytes.subarray(from, from + SLICE_BYTES));
    await setImmediate();
  }
  return text + (decoder.end() ?? '');
}

/** Encodes text, adding no byte order mark. What the encoding cannot hold becomes `?`: `decode` it again to check. */
export function encode(text: string, { name }: Encoding): Uint8Array {
  return iconv.encode(text, name, { addBOM: false, encodeLegacyChars: true });
}

/** Whether `text`, which was decoded from `bytes`, stands for all of them. */
export function isLossless(bytes: Buffer, text: string, encoding: Encoding): boolean {
  if (encoding.name === 'utf-8') return isUtf8(bytes);
  return !text.includes('\ufffd') || bytes.equals(encode(text, encoding));
}

/** Gives each form of Unicode one name, with its byte order, whichever alias the caller used. */
function standardName(given: string): string {
  const name = given.trim().toLowerCase();
  if (/^\W*(hex|base\W*64)\W*$/.test(name) || !iconv.encodingExists(name)) {
    throw new GatewayError(
      'INVALID_INPUT',
      `${given} is not a text encoding. Use a name such as utf-8, gbk or cp1252.`,
    );
  }
  const itsMark = encode('\ufeff', { name, bomLength: 0 });
  return MARKS.find(({ mark }) => mark.equals(itsMark))?.name ?? name;
}

function withoutCutCharacter(bytes: Buffer): Buffer {
  const cut = /[\xc0-\xff][\x80-\xbf]{0,2}$/.exec(bytes.subarray(-3).toString('latin1'));
  return bytes.subarray(0, bytes.length - (cut?.[0].length ?? 0));
}
