import { fromBytes, GatewayError, type Bytes, type Splice } from '../../src/sdk';

const MAX_MATCHES = 1_000_000;

/**
 * The parts of ripgrep's JSON that matter here. One message holds a whole line and all its matches, which for a
 * minified file is too much for `JSON.parse` at once. None of these can occur inside a string, where `"` is escaped.
 */
const PART = new RegExp(
  [
    String.raw`"type":"begin","data":\{"path":\{"text":"\./(?<copy>\d+)"`,
    String.raw`"absolute_offset":(?<offset>\d+),`,
    String.raw`"start":(?<start>\d+),"end":(?<end>\d+)\}`,
    String.raw`"replacement":(?<opened>)`,
    String.raw`"type":"end"`,
  ].join('|'),
  'g',
);
/** Longer than any part. */
const OVERLAP = 100;

/**
 * Reads `rg --json` on copies that are named by number, and gives each copy's splices, in UTF-16 units.
 * `replacement` is for matches that ripgrep gives none for.
 */
export async function* readSplices(
  chunks: AsyncIterable<Bytes>,
  textOf: (copy: string) => string,
  replacement: string,
): AsyncGenerator<[copy: string, splices: Splice[]]> {
  let file = { copy: '', cursor: new Cursor(''), splices: [] as Splice[] };
  let [rest, base, count] = ['', 0, 0];
  /** A replacement's JSON, while it is coming in. */
  let pending: Bytes | undefined;
  for await (const chunk of chunks) {
    const output = rest + chunk;
    let used = 0;
    for (const { 0: part, index, groups = {} } of output.matchAll(PART)) {
      const { copy, offset, start, end, opened } = groups as Partial<Record<string, string>>;
      if (copy !== undefined) file = { copy, cursor: new Cursor(textOf(copy)), splices: [] };
      else if (offset !== undefined) base = Number(offset);
      else if (opened !== undefined) pending = '';
      else if (start === undefined) yield [file.copy, file.splices];
      else {
        const text = pending === undefined ? replacement : textIn((pending + output.slice(used, index)).slice(0, -1));
        const [from, to] = [file.cursor.unitAt(base + Number(start)), file.cursor.unitAt(base + Number(end))];
        if (from !== undefined && to !== undefined) file.splices.push({ start: from, end: to, text });
        pending = undefined;
        if (++count > MAX_MATCHES) throw tooMany();
      }
      used = index + part.length;
    }
    const kept = Math.max(used, output.length - OVERLAP);
    if (pending !== undefined) pending += output.slice(used, kept);
    rest = output.slice(kept);
  }
}

function textIn(json: Bytes): string {
  const { text, bytes = '' } = JSON.parse(fromBytes(json)) as { text?: string; bytes?: string };
  return text ?? Buffer.from(bytes, 'base64').toString();
}

function tooMany(): GatewayError {
  const advice = 'Replace in parts, with path or pathPattern.';
  return new GatewayError('TOO_LARGE', `There are more matches than the limit of ${MAX_MATCHES}. ${advice}`);
}

/** Turns rising UTF-8 offsets in a text into UTF-16 ones. */
class Cursor {
  private readonly bytes: Buffer;
  private byte = 0;
  private unit = 0;

  constructor(text: string) {
    this.bytes = Buffer.from(text);
  }

  /** Undefined inside a character, where ripgrep can find an empty match. */
  unitAt(byte: number): number | undefined {
    if (byte > this.bytes.length || ((this.bytes[byte] ?? 0) & 0xc0) === 0x80) return undefined;
    this.unit += this.bytes.toString('utf8', this.byte, byte).length;
    this.byte = byte;
    return this.unit;
  }
}
