import { fromBytes, type Bytes } from '../../src/sdk';

/**
 * ripgrep is asked to put this before each match. Its own column is the same for all the lines of neighbouring
 * multi-line matches, and its JSON for one minified line can be too large to parse without stalling.
 */
const MARK = '\x1f\x1d\x1e\x1c';
const LONG_ROW_BYTES = 256 * 1024;
/** How much of a long line is kept at its start and on each side of its first match. */
const KEPT_BYTES = 4096;

/** The flags that make ripgrep print what `readRows` reads. */
export const ROW_FLAGS = [
  ...['--with-filename', '--no-heading', '--null', '--line-number', '--no-context-separator'],
  `--replace=${MARK}\${0}`,
];

/** A line of a file, as ripgrep printed it. */
export interface Row {
  readonly file: Bytes;
  readonly line: number;
  /** Whether a match touches it. Otherwise it is context. */
  readonly matched: boolean;
  /** Whether it may only continue a multi-line match: no mark is in it, and it runs on from a row that has one. */
  readonly continues: boolean;
  /** With its marks. `partsOf` takes it apart. */
  readonly text: Bytes;
  /** How many UTF-16 units were dropped, well before the match, from a very long line. */
  readonly dropped: number;
}

export function withoutMarks(text: Bytes): Bytes {
  return text.replaceAll(MARK, '');
}

/** The start of a line, up to its first match, and enough of the rest to show. */
export function partsOf({ text }: Row): { before: Buffer; after: Buffer } {
  const start = Math.max(0, text.indexOf(MARK));
  const after = text.slice(start, start + KEPT_BYTES);
  return {
    before: Buffer.from(text.slice(0, start), 'latin1'),
    after: Buffer.from(withoutMarks(after).replace(/\r+$/, ''), 'latin1'),
  };
}

/** Splits ripgrep's output into rows, a batch for each chunk. Memory stays flat however long a line is. */
export async function* readRows(chunks: AsyncIterable<Bytes> | Iterable<Bytes>): AsyncGenerator<Row[]> {
  const heading = /\.\/([^\0]*)\0(\d+)([:-])/y;
  let rest = '';
  let dropped = 0;
  let skipping = false;
  /** The latest row, if it has a mark or runs on from one. A match is unmarked if its look-ahead reaches far. */
  let run: Row | undefined;
  for await (const chunk of chunks) {
    const resume: number = skipping ? chunk.indexOf('\n') : 0;
    if (resume < 0) continue;
    skipping = false;
    const output = rest + chunk.slice(resume);
    const rows: Row[] = [];
    let start = (heading.lastIndex = 0);
    rest = '';
    for (let found = heading.exec(output); found; found = heading.exec(output)) {
      const [prefix, file = '', line, kind] = found;
      const end = output.indexOf('\n', heading.lastIndex);
      const text = output.slice(heading.lastIndex, end < 0 ? undefined : end);
      const matched = kind === ':';
      if (end >= 0) {
        const marked = matched && text.includes(MARK);
        const continues: boolean = matched && !marked && run?.file === file && run.line === Number(line) - 1;
        const row: Row = { file, line: Number(line), matched, continues, text, dropped };
        rows.push(row);
        run = marked || continues ? row : undefined;
        dropped = 0;
        start = heading.lastIndex = end + 1;
        continue;
      }
      if (text.length > LONG_ROW_BYTES) {
        const short = shorten(text, matched);
        rest = prefix + short.text;
        dropped += short.dropped;
        skipping = short.complete;
      }
      break;
    }
    rest ||= output.slice(start);
    yield rows;
  }
}

/** Cuts down the part of a long line that has come so far. It is `complete` if the rest does not matter. */
function shorten(text: Bytes, matched: boolean): { text: Bytes; dropped: number; complete: boolean } {
  const match = matched ? text.indexOf(MARK) : 0;
  if (match >= 0) {
    const end = characterStart(text, match + KEPT_BYTES);
    const complete = end + 4 < text.length;
    return { text: complete ? text.slice(0, end) : text, dropped: 0, complete };
  }
  const [from, to] = [characterStart(text, KEPT_BYTES), characterStart(text, text.length - KEPT_BYTES)];
  return {
    text: text.slice(0, from) + text.slice(to),
    dropped: fromBytes(text.slice(from, to)).length,
    complete: false,
  };
}

function characterStart(text: Bytes, near: number): number {
  return near + Math.max(0, text.slice(near, near + 4).search(/[^\x80-\xbf]/));
}
