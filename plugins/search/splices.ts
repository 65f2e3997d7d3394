import { fromBytes, GatewayError, type Bytes, type Splice } from '../../src/sdk';
import { Utf8Text } from './utf8-text';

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
    String.raw`"submatches":\[\](?<unplaced>)`,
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
  textOf: (copy: string) => Utf8Text,
  replacement: string,
): AsyncGenerator<[copy: string, splices: Splice[]]> {
  let file = { copy: '', text: new Utf8Text(''), splices: [] as Splice[] };
  let [rest, base, count] = ['', 0, 0];
  /** A replacement's JSON, while it is coming in. */
  let pending: Bytes | undefined;
  for await (const chunk of chunks) {
    const output = rest + chunk;
    let used = 0;
    for (const { 0: part, index, groups = {} } of output.matchAll(PART)) {
      const { copy, offset, start, end, opened, unplaced } = groups as Partial<Record<string, string>>;
      if (copy !== undefined) file = { copy, text: textOf(copy), splices: [] };
      else if (offset !== undefined) base = Number(offset);
      else if (opened !== undefined) pending = '';
      else if (unplaced !== undefined) throw cannotPlace();
      else if (start === undefined) yield [file.copy, file.splices];
      else {
        const text = pending === undefined ? replacement : textIn((pending + output.slice(used, index)).slice(0, -1));
        const [from, to] = [file.text.unitAt(base + Number(start)), file.text.unitAt(base + Number(end))];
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

/** ripgrep finds the line, but looks only 128 bytes past it when it then finds the match within the line. */
function cannotPlace(): GatewayError {
  const advice = 'Match that text with a group instead, and put it back with $1.';
  return new GatewayError('UNSUPPORTED', `A look-around in query reaches too far from its match to replace. ${advice}`);
}

function tooMany(): GatewayError {
  const advice = 'Replace in parts, with path or pathPattern.';
  return new GatewayError('TOO_LARGE', `There are more matches than the limit of ${MAX_MATCHES}. ${advice}`);
}
