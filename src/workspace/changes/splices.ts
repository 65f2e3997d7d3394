import type { ArrayChange } from 'diff';
import { GatewayError } from '../../ports/errors';
import type { Splice } from './operation';
import { pace } from './pace';

const SAMPLE_LENGTH = 64 * 1024;
export const SLICE_LENGTH = 256 * 1024;
const ITEMS_AT_ONCE = 4096;
/** Past these, finding the lines that stayed the same takes longer than it is worth. */
const MAX_COMPARED_LENGTH = 1024 * 1024;
const MAX_CHANGED_LINES = { even: 400, uneven: 2000 };
const MAX_LINES_AT_ONCE = 100_000;

/** The line end that most of a text's lines have. Undefined if it has one line. */
export function lineEndOf(text: string): string | undefined {
  const first = text.indexOf('\n');
  if (first < 0) return text.includes('\r') ? '\r' : undefined;
  let lead = text[first - 1] === '\r' ? 0.5 : -0.5;
  for (let at = first; at >= 0 && at < first + SAMPLE_LENGTH; at = text.indexOf('\n', at + 1)) {
    lead += text[at - 1] === '\r' ? 1 : -1;
  }
  return lead > 0 ? '\r\n' : '\n';
}

function withLineEnd(text: string, lineEnd: string | undefined): string {
  if (lineEnd === undefined || !(lineEnd === '\r\n' ? /(?<!\r)\n/ : /\n/).test(text)) return text;
  return lineEnd === '\n' ? text.replaceAll('\r\n', '\n') : text.replace(/\r?\n/g, lineEnd);
}

/** The text with LF for every kind of line end. */
export async function withLineFeeds(text: string): Promise<string> {
  return text.includes('\r') ? inSlices(text, (slice) => slice.replace(/\r\n?/g, '\n')) : text;
}

async function inSlices(text: string, convert: (slice: string) => string): Promise<string> {
  const slices: string[] = [];
  for (let from = 0; from < text.length; await pace()) {
    const to = from + SLICE_LENGTH + Number(text[from + SLICE_LENGTH] === '\n');
    slices.push(convert(text.slice(from, to)));
    from = to;
  }
  const joined = slices.join('');
  await pace();
  return joined;
}

/** Puts splices in order, gives them the text's line ends, and drops those that change nothing. */
export async function settle(text: string, splices: readonly Splice[], name: string): Promise<Splice[]> {
  const lineEnd = lineEndOf(text);
  const settled: Splice[] = [];
  let reached = 0;
  const sorted = splices.toSorted((a, b) => a.start - b.start || a.end - b.end);
  for (const [index, { start, end, text: given }] of sorted.entries()) {
    if (index % ITEMS_AT_ONCE === 0) await pace();
    if (start < reached || end < start || end > text.length || splitsPair(text, start) || splitsPair(text, end)) {
      throw new GatewayError('INVALID_INPUT', `The edits to ${name} overlap, or cut a character. Correct them.`);
    }
    reached = end;
    const convert = (slice: string): string => withLineEnd(slice, lineEnd);
    const inserted = given.length > SLICE_LENGTH ? await inSlices(given, convert) : convert(given);
    if (inserted !== text.slice(start, end)) settled.push({ start, end, text: inserted });
  }
  return settled;
}

export function splitsPair(text: string, at: number): boolean {
  return at > 0 && (text.codePointAt(at - 1) ?? 0) > 0xffff;
}

/** For splices in order. */
export async function applySplices(text: string, splices: readonly Splice[]): Promise<string> {
  let result = '';
  let reached = 0;
  for (const [index, splice] of splices.entries()) {
    if (index % ITEMS_AT_ONCE === ITEMS_AT_ONCE - 1) await pace();
    result += text.slice(reached, splice.start) + splice.text;
    reached = splice.end;
  }
  return result + text.slice(reached);
}

/** The splices that take back these. */
export function reverseOf(text: string, splices: readonly Splice[]): Splice[] {
  let shift = 0;
  return splices.map(({ start, end, text: inserted }) => {
    const moved = start + shift;
    shift += inserted.length - (end - start);
    return { start: moved, end: moved + inserted.length, text: text.slice(start, end) };
  });
}

/** How far, up to `most`, two sequences agree. Comparing whole ranges is many times quicker than a loop over items. */
export function agreement(most: number, same: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let step = 16 ** 4; step >= 1; step /= 16) {
    while (length + step <= most && same(length, length + step)) length += step;
  }
  return length;
}

/**
 * Small splices that turn `before`, which stands at `offset` of its file, into `after`.
 * Line ends are not compared, so every line that stays keeps its own bytes.
 */
export async function splicesBetween(before: string, after: string, offset = 0): Promise<Splice[]> {
  const lineEnd = lineEndOf(before);
  if (lineEnd === undefined) return [narrowed(before, after, offset)];
  await pace();
  const uneven = (lineEnd === '\r\n' ? /\ufffd|\r(?!\n)|(?<!\r)\n/ : /[\ufffd\r]/).test(before);
  if (uneven) return byLine(before, after, offset, true);
  const middle = narrowed(before, await inSlices(after, (slice) => withLineEnd(slice, lineEnd)), offset);
  const removed = before.slice(middle.start - offset, middle.end - offset);
  if (removed.length + middle.text.length > MAX_COMPARED_LENGTH || !removed.includes('\n')) return [middle];
  return byLine(removed, middle.text, middle.start, false);
}

/** One splice, without the start and the end that the two texts share. */
function narrowed(before: string, after: string, offset: number): Splice {
  const most = Math.min(before.length, after.length);
  const splits = (text: string, at: number): boolean =>
    splitsPair(text, at) || (at > 0 && text.startsWith('\r\n', at - 1));
  let head = agreement(most, (from, to) => before.slice(from, to) === after.slice(from, to));
  if (splits(before, head) || splits(after, head)) head--;
  const fromEnd = (text: string, from: number, to: number): string => text.slice(text.length - to, text.length - from);
  let tail = agreement(most - head, (from, to) => fromEnd(before, from, to) === fromEnd(after, from, to));
  if (splits(before, before.length - tail) || splits(after, after.length - tail)) tail--;
  return { start: offset + head, end: offset + before.length - tail, text: after.slice(head, after.length - tail) };
}

async function linesIn(text: string, lineEnds: RegExp, offset = 0): Promise<{ lines: string[]; starts: number[] }> {
  const lines: string[] = [];
  const starts = [offset];
  let start = 0;
  for (const { 0: lineEnd, index } of text.matchAll(lineEnds)) {
    lines.push(text.slice(start, index));
    start = index + lineEnd.length;
    if (starts.push(offset + start) % ITEMS_AT_ONCE === 0) await pace();
  }
  lines.push(text.slice(start));
  return { lines, starts };
}

async function leadingCount(most: number, holds: (index: number) => boolean): Promise<number> {
  let count = 0;
  while (count < most && holds(count)) if (++count % ITEMS_AT_ONCE === 0) await pace();
  return count;
}

/** Undefined if too many lines differ. The library lets other work run only by timers, so that way is tried last. */
async function compareLines(
  old: string[],
  fresh: string[],
  uneven: boolean,
): Promise<ArrayChange<string>[] | undefined> {
  const { diffArrays } = await import('diff');
  const isLong = uneven && old.length + fresh.length > MAX_LINES_AT_ONCE;
  const parts = isLong ? undefined : diffArrays(old, fresh, { maxEditLength: MAX_CHANGED_LINES.even });
  if (parts || !uneven) return parts;
  return new Promise((callback) => diffArrays(old, fresh, { maxEditLength: MAX_CHANGED_LINES.uneven, callback }));
}

async function byLine(before: string, after: string, offset: number, uneven: boolean): Promise<Splice[]> {
  const lineEnds = /\r(?!\n)/.test(before) ? /\r\n?|\n/g : /\r?\n/g;
  const { lines: old, starts } = await linesIn(before, lineEnds, offset);
  const { lines: fresh } = await linesIn(after, lineEnds);
  const end = offset + before.length;
  const splices: Splice[] = [];
  const replace = async (first: number, count: number, lines: string[]): Promise<void> => {
    const paired = Math.min(count, lines.length);
    for (const [index, line] of lines.slice(0, paired).entries()) {
      splices.push(narrowed(old[first + index] ?? '', line, starts[first + index] ?? end));
      if (index % 256 === 255) await pace();
    }
    if (count === lines.length) return;
    const [rest, next] = [lines.slice(paired), starts[first + count]];
    // The last line has no end of its own, so there a line comes or goes with the end before it.
    if (next !== undefined) {
      splices.push({
        start: starts[first + paired] ?? next,
        end: next,
        text: rest.map((line) => `${line}\n`).join(''),
      });
    } else {
      const start = (starts[first + paired - 1] ?? 0) + (old[first + paired - 1]?.length ?? 0);
      splices.push({ start, end, text: rest.map((line) => `\n${line}`).join('') });
    }
  };

  // The library takes in all the lines that it is given at once.
  const most = Math.min(old.length, fresh.length);
  const head = await leadingCount(most, (index) => old[index] === fresh[index]);
  const tail = await leadingCount(most - head, (index) => old.at(-1 - index) === fresh.at(-1 - index));
  const [gone, come] = [old.slice(head, old.length - tail), fresh.slice(head, fresh.length - tail)];
  const parts = await compareLines(gone, come, uneven);
  let block = { first: head, count: parts ? 0 : gone.length, lines: parts ? [] : come };
  for (const { added, removed, value } of parts ?? []) {
    if (added) block.lines = block.lines.concat(value);
    else if (removed) block.count += value.length;
    else {
      await replace(block.first, block.count, block.lines);
      block = { first: block.first + block.count + value.length, count: 0, lines: [] };
    }
  }
  await replace(block.first, block.count, block.lines);
  return splices;
}
