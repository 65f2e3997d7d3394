import {
  countLinesInSlices,
  GatewayError,
  MAX_TEXT_BYTES,
  pace,
  splicesBetween,
  withLineFeeds,
  type Splice,
} from '../../../src/sdk';
import { describeNearest } from './nearest';

const MAX_LINES_NAMED = 10;

export interface TextEdit {
  readonly oldText: string;
  readonly newText: string;
  readonly replaceAll: boolean;
}

/** A stretch that no edit has touched: where it was at first, and where it is now. */
interface Untouched {
  readonly was: number;
  readonly is: number;
  readonly length: number;
}

/** The splices for edits that are made in order, each to the result of those before it. Any line end matches any. */
export async function splicesForEdits(text: string, edits: readonly TextEdit[], name: string): Promise<Splice[]> {
  const original = await withLineFeeds(text);
  let current = original;
  let untouched: Untouched[] = [{ was: 0, is: 0, length: original.length }];
  for (const [index, edit] of edits.entries()) {
    // A CR at the very end is half a line end. Taken for a whole one, an edit that strips CRs would join all lines.
    const oldText = edit.oldText.replace(/\r\n|\r(?!$)/g, '\n');
    const newText = edit.newText.replaceAll('\r\n', '\n');
    const where = `edits[${index}].oldText`;
    const places = await placesOf(current, oldText, edit.replaceAll);
    if (places.length === 0) {
      const after = index > 0 ? ' after the edits before it' : '';
      const nearest = await describeNearest(current, oldText);
      throw new GatewayError<'NO_MATCH'>(
        'NO_MATCH',
        `${where} is not in ${name}${after}. ${nearest}Copy the text exactly.`,
      );
    }
    if (places.length > 1 && !edit.replaceAll) {
      throw new GatewayError<'AMBIGUOUS_MATCH'>(
        'AMBIGUOUS_MATCH',
        `${where} is at lines ${await linesOf(current, places)} of ${name}. Add surrounding text, or pass replaceAll.`,
      );
    }
    untouched = await without(untouched, places, oldText.length, newText.length - oldText.length);
    current = await replaced(current, places, oldText.length, newText, name);
    await pace();
  }

  const splices: Splice[] = [];
  const inText = offsetsIn(text);
  let [was, is] = [0, 0];
  for (const next of [...untouched, { was: original.length, is: current.length, length: 0 }]) {
    if (next.was > was || next.is > is) {
      const start = await inText(was);
      for (const splice of await splicesBetween(
        text.slice(start, await inText(next.was)),
        current.slice(is, next.is),
        start,
      ))
        splices.push(splice);
      await pace();
    }
    [was, is] = [next.was + next.length, next.is + next.length];
  }
  return splices;
}

/** Unless `all` are wanted, matches that overlap count too: each is a way to read the edit. */
async function placesOf(text: string, wanted: string, all: boolean): Promise<number[]> {
  const places: number[] = [];
  await pace();
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + (all ? wanted.length : 1))) {
    if (places.push(at) > MAX_LINES_NAMED && !all) break;
    if (places.length % 4096 === 0) await pace();
  }
  return places;
}

async function linesOf(text: string, places: readonly number[]): Promise<string> {
  const lines: number[] = [];
  for (const [index, at] of places.entries())
    lines.push((lines.at(-1) ?? 1) + (await countLinesInSlices(text, places[index - 1] ?? 0, at)));
  const last = lines.length > MAX_LINES_NAMED ? 'more' : lines.at(-1);
  return `${lines.slice(0, -1).join(', ')} and ${last ?? ''}`;
}

async function replaced(
  text: string,
  places: readonly number[],
  length: number,
  newText: string,
  name: string,
): Promise<string> {
  if (text.length + places.length * (newText.length - length) > 2 * MAX_TEXT_BYTES) {
    throw new GatewayError('TOO_LARGE', `${name} would grow far past the limit of 64 MiB for an edit. Replace less.`);
  }
  let result = '';
  let reached = 0;
  for (const [index, at] of places.entries()) {
    result += text.slice(reached, at) + newText;
    reached = at + length;
    if (index % 4096 === 4095) await pace();
  }
  return result + text.slice(reached);
}

/** Cuts the matches out of the untouched stretches, and shifts those by what each match grows. */
async function without(
  stretches: readonly Untouched[],
  places: readonly number[],
  length: number,
  growth: number,
): Promise<Untouched[]> {
  const left: Untouched[] = [];
  let passed = 0;
  for (const { was, is, length: size } of stretches) {
    for (let from = is; from < is + size;) {
      const match = places[passed] ?? Infinity;
      const to = Math.min(match, is + size);
      if (to > from) left.push({ was: was + from - is, is: from + passed * growth, length: to - from });
      if (left.length % 4096 === 4095) await pace();
      if (match >= is + size) break;
      from = Math.max(from, match + length);
      if (match + length <= is + size) passed++;
    }
  }
  return left;
}

/** Turns rising offsets in the text with LF line ends into offsets in the text as it is. */
function offsetsIn(text: string): (offset: number) => Promise<number> {
  let skipped = 0;
  let next = text.indexOf('\r\n');
  return async (offset) => {
    for (; next >= 0 && next < offset + skipped; next = text.indexOf('\r\n', next + 2)) {
      if (++skipped % 4096 === 0) await pace();
    }
    return offset + skipped;
  };
}
