import { setImmediate } from 'node:timers/promises';

/** Something to find line ends in, without decoding it. */
export interface Scannable {
  readonly size: number;
  /** A line end as `scan` shows it. It counts only at a multiple of its own length, as in UTF-16. */
  readonly newline: string;
  /** One character for each position. Each call lets other work run. */
  scan(from: number, to: number): Promise<string>;
}

/** Where a line starts. */
export interface LineStart {
  readonly line: number;
  readonly position: number;
}

const TOP: LineStart = { line: 1, position: 0 };

/** Most reads want the first or last few lines, which a small first step finds. */
export const FIRST_STEP = 32 * 1024;
const STEP = 512 * 1024;

/** The start of the line `wanted`, or of the last line if there are fewer. The search begins at a `known` line. */
export async function findLine(source: Scannable, wanted: number, known = TOP): Promise<LineStart> {
  const { size, newline } = source;
  let { line, position } = known;
  for (let from = position, step = FIRST_STEP; from < size && line < wanted; from += step, step = STEP) {
    const chunk = await source.scan(from, Math.min(size, from + step));
    for (let at = chunk.indexOf(newline); at >= 0 && line < wanted; at = chunk.indexOf(newline, at + 1)) {
      const next = from + at + newline.length;
      // The line end that closes the text starts no line.
      if (at % newline.length !== 0 || next === size) continue;
      line++;
      position = next;
    }
  }
  return { line, position };
}

/** The start of the last `count` lines, numbered from the end; or the top, if there are no more than those. */
export async function findLastLines(source: Scannable, count: number): Promise<LineStart> {
  const { size, newline } = source;
  let found = 0;
  for (let to = size - (size % newline.length), step = FIRST_STEP; to > 0; to -= step, step = STEP) {
    const from = Math.max(0, to - step);
    const chunk = await source.scan(from, to);
    for (let at = chunk.lastIndexOf(newline); at >= 0; at = at === 0 ? -1 : chunk.lastIndexOf(newline, at - 1)) {
      const position = from + at + newline.length;
      if (at % newline.length === 0 && position < size && ++found === count) return { line: -count, position };
    }
  }
  return TOP;
}

/** Lines end in LF or CRLF. Only a text with no LF at all is taken to end them in CR, as old Macs did. */
export function lineEndOf(text: string): string {
  return !text.includes('\n') && text.includes('\r') ? '\r' : '\n';
}

export function scannable(text: string): Scannable {
  return {
    size: text.length,
    newline: lineEndOf(text),
    async scan(from, to) {
      if (from > 0) await setImmediate();
      return text.slice(from, to);
    },
  };
}

/** Says where an offset in a text is, as an editor would. */
export async function placeOf(text: string, offset: number): Promise<string> {
  // One more character, or a line end just before the offset would start no line.
  const { line, position } = await findLine(scannable(`${text.slice(0, offset)}.`), Infinity);
  return `line ${line}, column ${offset - position + 1}`;
}
