import { isUtf8 } from 'node:buffer';
import { GatewayError } from '../../ports/errors';
import { decode, decodeInSlices, encode, type Encoding } from '../text';
import type { Splice } from './operation';
import { pace } from './pace';
import { applySplices, splitsPair } from './splices';

const WINDOW_LENGTH = { plain: 256 * 1024, other: 4096 };
const MAX_CHARACTER_BYTES = 4;
const COPIED_AT_ONCE = 1024 * 1024;

export interface StoredText {
  readonly bytes: Buffer;
  readonly encoding: Encoding;
  /** What the bytes after the byte order mark decode to. */
  readonly text: string;
}

/**
 * A file's bytes after splices to its text. The bytes between the splices are copied, never encoded again, so they
 * survive even if they are not valid in the encoding, or the encoding was guessed wrongly.
 */
export async function spliceBytes(stored: StoredText, splices: readonly Splice[], name: string): Promise<Buffer> {
  const { bytes, encoding, text } = stored;
  const plain = encoding.name === 'utf-8' && isUtf8(bytes);
  const cannotPlace = (): GatewayError =>
    new GatewayError(
      'UNSUPPORTED',
      `${name} is not valid ${encoding.name} at the edit, which would damage the bytes around it. Use write_binary_file.`,
    );
  let character = 0;
  let byte = encoding.bomLength;
  const advanceTo = async (wanted: number): Promise<number> => {
    while (character < wanted) {
      let end = Math.min(wanted, character + (plain ? WINDOW_LENGTH.plain : WINDOW_LENGTH.other));
      if (splitsPair(text, end)) end++;
      const window = text.slice(character, end);
      const length = plain ? Buffer.byteLength(window) : storedLength(bytes.subarray(byte), window, encoding);
      if (length === undefined) throw cannotPlace();
      [character, byte] = [end, byte + length];
      await pace();
    }
    return byte;
  };

  const pieces: Uint8Array[] = [];
  let copied = 0;
  let last: { text: string; bytes: Uint8Array } | undefined;
  for (const splice of splices) {
    if (last?.text !== splice.text) last = { text: splice.text, bytes: encodeExactly(splice.text, encoding, name) };
    pieces.push(bytes.subarray(copied, await advanceTo(splice.start)), last.bytes);
    copied = await advanceTo(splice.end);
  }
  pieces.push(bytes.subarray(copied));
  const result = await concatInSlices(pieces);
  if (plain) return result;
  const readBack = await decodeInSlices(result.subarray(encoding.bomLength), encoding);
  if (readBack !== (await applySplices(text, splices))) throw cannotPlace();
  return result;
}

async function concatInSlices(pieces: readonly Uint8Array[]): Promise<Buffer> {
  const result = Buffer.allocUnsafe(pieces.reduce((sum, { length }) => sum + length, 0));
  let [filled, paced] = [0, 0];
  for (const piece of pieces) {
    for (let from = 0; from < piece.length; from += COPIED_AT_ONCE) {
      result.set(piece.length > COPIED_AT_ONCE ? piece.subarray(from, from + COPIED_AT_ONCE) : piece, filled + from);
      if (from > 0 || ++paced % 64 === 0) await pace();
    }
    filled += piece.length;
  }
  return result;
}

/** Refuses text that would not read back the same. */
export function encodeExactly(text: string, encoding: Encoding, name: string): Buffer {
  if (encoding.name === 'utf-8' && !/\p{Surrogate}/u.test(text)) return Buffer.from(text);
  const toBytes = (part: string): Buffer => Buffer.from(encode(part, encoding));
  const bytes = toBytes(text);
  if (decode(bytes, encoding) === text) return bytes;
  const lost = [...new Set(text)].find((one) => decode(toBytes(one), encoding) !== one);
  throw new GatewayError(
    'UNSUPPORTED',
    `${name} is stored as ${encoding.name}, which cannot hold ${JSON.stringify(lost ?? text)}. Use an escape or other characters.`,
  );
}

/** How many bytes at the start of `bytes` decode to `text`. */
function storedLength(bytes: Buffer, text: string, encoding: Encoding): number | undefined {
  const decoded = (length: number): string => decode(bytes.subarray(0, length), encoding);
  const encoded = encode(text, encoding);
  if (bytes.subarray(0, encoded.length).equals(encoded)) return encoded.length;
  // Some bytes are invalid, or spell a character in a second way: look for the most that give no more characters.
  const unit = encode('a', encoding).length;
  let [low, high] = [0, Math.min(bytes.length, text.length * MAX_CHARACTER_BYTES)];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (decoded(middle).length <= text.length) low = middle;
    else high = middle - 1;
  }
  // Half a character decodes to any number of marks, so the search can be off by one character.
  for (let length = Math.min(bytes.length, low + MAX_CHARACTER_BYTES); length > Math.max(0, low - 8); length--) {
    if (length % unit === 0 && decoded(length) === text) return length;
  }
  return undefined;
}
