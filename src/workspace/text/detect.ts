import { isAscii, isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import iconv from 'iconv-lite';

/** Gives every byte a character of its own, so a wrong guess of it loses nothing. */
const WESTERN = 'windows-1252';
/** Wins a tie between the multi-byte encodings, all of which can fit a word or two. */
const MOST_USED = 'gb18030';
const LATIN = /^(iso-8859-[129]|windows-125[02478])$/;
const SAMPLE_BYTES = 4096;

/** Guesses the encoding of bytes that have no byte order mark. */
export function guessEncoding(bytes: Buffer): string {
  const start = bytes.subarray(0, 512);
  if (start.includes(0)) {
    // Before UTF-8, which ASCII text in UTF-16 would pass for. A NUL in anything else means binary data.
    const wide = candidates(start).find(({ name, confidence }) => /^utf-(16|32)/.test(name) && confidence >= 30);
    if (wide && !iconv.decode(start, wide.name).includes('\0')) return wide.name;
    return isUtf8(bytes) ? 'utf-8' : WESTERN;
  }
  if (isUtf8(bytes)) return 'utf-8';

  const lines = nonAsciiParts(fromFirstNonAscii(bytes), /[^\r\n]+/g);
  const words = nonAsciiParts(lines, /[0-9@-~\x80-\xff]+/g);
  // A stray byte does not make a UTF-8 file another encoding, whose text hardly ever forms UTF-8 characters.
  if (count(words.toString(), /\ufffd/g) <= count(words.toString(), /[^\0-\x7f\ufffd]/gu)) return 'utf-8';
  // In the Latin alphabet, accented letters stand alone or in pairs. Other scripts make runs.
  const raw = words.toString('latin1');
  const hasRuns = count(raw, /[\x80-\xff]{4}|(?:[\x81-\x83][@-~]){2}/g) * 16 > count(raw, /[\x80-\xff]/g);
  return (hasRuns ? otherScript(words) : latin(lines)) ?? WESTERN;
}

function otherScript(words: Buffer): string | undefined {
  // chardet gives up on fewer than a dozen characters, so a short sample is repeated.
  const sample = Buffer.alloc(Math.min(SAMPLE_BYTES, words.length * Math.ceil(512 / words.length)), words);
  // The last word may be cut inside a character, which a decoder that is not ended takes no notice of.
  const decodes = (name: string): boolean => !iconv.getDecoder(name).write(words.subarray(0, -1)).includes('\ufffd');
  // Asking whether an encoding exists builds its tables, so that is asked last.
  return candidates(sample)
    .sort((a, b) => b.confidence - a.confidence || Number(b.name === MOST_USED) - Number(a.name === MOST_USED))
    .find(({ name }) => !name.startsWith('utf') && !LATIN.test(name) && iconv.encodingExists(name) && decodes(name))
    ?.name;
}

/** Western text is by far the most common, so another guess must be well ahead of it. */
function latin(lines: Buffer): string | undefined {
  const all = candidates(lines.subarray(0, 2 * SAMPLE_BYTES)).filter(({ name }) => LATIN.test(name));
  const western = all.find(({ name }) => name === WESTERN || name === 'iso-8859-1')?.confidence ?? 0;
  // The Baltic code page scores well on text of many languages.
  const best = all.find(({ name, confidence }) => confidence > western + 10 && name !== 'windows-1257');
  return lines.length >= 40 ? best?.name : undefined;
}

function candidates(sample: Buffer): { name: string; confidence: number }[] {
  return analyse(sample)
    .map(({ name, confidence }) => ({ name: name.toLowerCase(), confidence }))
    .filter(({ confidence }) => confidence > 0);
}

function fromFirstNonAscii(bytes: Buffer): Buffer {
  let from = 0;
  while (from < bytes.length && isAscii(bytes.subarray(from, from + SAMPLE_BYTES))) from += SAMPLE_BYTES;
  return bytes.subarray(from, from + 16 * SAMPLE_BYTES);
}

/** The parts that tell encodings apart. In source code, the ASCII around them would drown them out. */
function nonAsciiParts(bytes: Buffer, part: RegExp): Buffer {
  const parts = (bytes.toString('latin1').match(part) ?? []).filter((one) => /[\x80-\xff]/.test(one));
  const joined = `${parts.join('\n')}\n`;
  // Whole parts only: a cut inside a character would rule out the right encoding.
  return Buffer.from(joined.slice(0, joined.indexOf('\n', SAMPLE_BYTES) + 1 || undefined), 'latin1');
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
