import type { Splice } from './operation';
import { pace } from './pace';
import { applySplices, lineEndOf, SLICE_LENGTH } from './splices';

const MAX_LINES = 40;
const MAX_LINES_IN_A_ROW = 12;
const MAX_LINES_COMPARED = 100;
const MAX_LINE_LENGTH = 320;
/** How much of a long line is shown on each side of a change. */
const MARGIN = 120;

/** How many lines end between two offsets. */
export function countLines(text: string, from = 0, to = text.length, lineEnd = '\n'): number {
  const part = text.slice(from, to);
  let count = 0;
  for (let at = part.indexOf(lineEnd); at >= 0; at = part.indexOf(lineEnd, at + 1)) count++;
  return count;
}

/** `countLines` for a stretch of any length. */
export async function countLinesInSlices(text: string, from: number, to: number, lineEnd = '\n'): Promise<number> {
  let count = 0;
  for (let at = from; at < to; at += SLICE_LENGTH) {
    if (at > from) await pace();
    count += countLines(text, at, Math.min(to, at + SLICE_LENGTH), lineEnd);
  }
  return count;
}

/** The changed lines with one line of context, for splices in order. It is for reading, and its size is bounded. */
export async function shortDiff(text: string, splices: readonly Splice[]): Promise<string> {
  const lineEnd = lineEndOf(text) === '\r' ? '\r' : '\n';
  const shown: string[] = [];
  let [next, counted, line, shift] = [0, 0, 1, 0];
  for (let first = splices[0]; first && shown.length < MAX_LINES; first = splices[next]) {
    const start = Math.max(counted, contextStart(text, first.start, lineEnd));
    const group: Splice[] = [];
    let end = start;
    for (let splice = splices[next]; splice && group.length < MAX_LINES_COMPARED; splice = splices[++next]) {
      if (group.length > 0 && contextStart(text, splice.start, lineEnd) > end) break;
      group.push({ start: splice.start - start, end: splice.end - start, text: splice.text });
      // After whole lines, the line that the splice ends at is itself the context.
      const isWhole = text[splice.end - 1] === lineEnd && (splice.text.at(-1) ?? text[splice.start - 1]) === lineEnd;
      end = Math.max(splice.end, contextEnd(text, splice.end - Number(isWhole), lineEnd));
    }
    const opening = start > 0 && text[start - 1] !== lineEnd ? '…' : '';
    const closing = end < text.length && text[end - 1] !== lineEnd ? '…' : '';
    const before = opening + text.slice(start, end) + closing;
    const after = opening + (await applySplices(text.slice(start, end), group)) + closing;
    line += await countLinesInSlices(text, counted, start, lineEnd);
    counted = start;
    shown.push(`@@ -${line} +${line + shift} @@`, ...(await compare(before, after, lineEnd)));
    shift += countLines(after, 0, after.length, lineEnd) - countLines(before, 0, before.length, lineEnd);
    if (group.length === MAX_LINES_COMPARED) break;
  }
  const isCut = next < splices.length || shown.length > MAX_LINES;
  return [...shown.slice(0, MAX_LINES), ...(isCut ? ['… more changes follow'] : [])].join('\n');
}

function contextStart(text: string, at: number, lineEnd: string): number {
  const from = Math.max(0, at - 2 * MARGIN);
  const lines = text.slice(from, at).split(lineEnd);
  if (from > 0 && lines.length === 1) return at - MARGIN;
  return at - lines.slice(from === 0 || lines.length > 2 ? -2 : -1).join(lineEnd).length;
}

function contextEnd(text: string, at: number, lineEnd: string): number {
  const lines = text.slice(at, at + 2 * MARGIN).split(lineEnd);
  if (lines.length <= 2 && at + 2 * MARGIN >= text.length) return text.length;
  if (lines.length === 1) return at + MARGIN;
  return at + lines.slice(0, lines.length > 2 ? 2 : 1).join(lineEnd).length + 1;
}

async function compare(before: string, after: string, lineEnd: string): Promise<string[]> {
  const { diffArrays } = await import('diff');
  const [old = [], fresh = []] = [before, after].map((text) => {
    const lines = text.split(lineEnd, MAX_LINES_COMPARED).map((line) => line.replace(/\r$/, ''));
    return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
  });
  return diffArrays(old, fresh).flatMap(({ added, removed, value }) => {
    const sign = added ? '+' : removed ? '-' : ' ';
    const lines = value.slice(0, MAX_LINES_IN_A_ROW).map((line) => sign + shorten(line));
    return value.length > MAX_LINES_IN_A_ROW ? [...lines, `${sign}…`] : lines;
  });
}

function shorten(line: string): string {
  // A cut may have split a character, and half of one is not valid in JSON.
  const short = line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line;
  return short.replace(/\p{Cs}/gu, '');
}
