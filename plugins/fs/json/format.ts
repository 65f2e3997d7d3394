import { walkJson, type Token } from './tokens';

type Holder = Record<string | number, unknown>;

/**
 * Writes a JSON text again without its comments, laid out as `JSON.stringify` would, until `write` gives false.
 * Every key and value stays as it is written.
 */
export function formatJson(
  json: string,
  pretty: boolean,
  signal: AbortSignal,
  write: (lead: string, source: string) => boolean,
): Promise<void> {
  let previous: Token | undefined;
  return walkJson(json, signal, (token, source, _, path) => {
    const opened = previous === '{' || previous === '[';
    const closes = token === '}' || token === ']';
    let lead = '';
    if (previous === 'key') lead = pretty ? ': ' : ':';
    else if (previous && !(opened && closes)) {
      lead = `${opened || closes ? '' : ','}${pretty ? `\n${'  '.repeat(path.length)}` : ''}`;
    }
    previous = token;
    return write(lead, source);
  });
}

/** The value of a JSON text and the bytes that it takes in a result; undefined if that is over `maxBytes`. */
export async function valueOf(
  json: string,
  maxBytes: number,
  signal: AbortSignal,
): Promise<{ value: unknown; bytes: number } | undefined> {
  const top: Holder = {};
  const holders = [top];
  let bytes = 0;
  await walkJson(json, signal, (token, source, _, path) => {
    const written = token === 'number' ? carried(source) : source;
    // With the comma or colon that may follow.
    bytes += Buffer.byteLength(written) + 1;
    const holder = holders[path.length];
    if (holder && bytes <= maxBytes && token !== 'key' && token !== '}' && token !== ']') {
      // With no prototype, `__proto__` is a key like any other.
      const value: unknown = token === '{' ? Object.create(null) : token === '[' ? [] : JSON.parse(written);
      holders[path.length + 1] = value as Holder;
      holder[path.at(-1) ?? 'value'] = value;
    }
    return bytes <= maxBytes;
  });
  return bytes <= maxBytes ? { value: top.value, bytes } : undefined;
}

/** A number as a result carries it. One that a double would turn into another integer, 0 or null goes as a string. */
function carried(source: string): string {
  const number = Number(source);
  const lost = /^-?\d+$/.test(source)
    ? !Number.isSafeInteger(number)
    : !Number.isFinite(number) || (number === 0 && /^[^e]*[1-9]/i.test(source));
  return lost ? `"${source}"` : String(number);
}
