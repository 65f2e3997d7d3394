import { z, type Budget } from '../../../src/sdk';
import { lastLines, type Lines } from './lines';

/** JSON may hold far more, but building it would hold up the editor. */
const MAX_JSON_BYTES = 512 * 1024;

export const lineInput = {
  offset: z.number().int().default(1).describe('First line; negative: from the end'),
  limit: z.number().int().min(1).default(2000).describe('Most lines'),
};

export const lineOutput = {
  offset: z.number().describe('The number of the first line given'),
  totalLines: z.number().describe('A line of over 4 KiB counts as several'),
  truncated: z.boolean().describe('Whether lines that are there now were left out'),
  nextOffset: z
    .number()
    .nullable()
    .describe('Where to read on. While a command runs, that may be a last line that is shown but not finished'),
};

export interface Excerpt {
  text: string;
  offset: number;
  totalLines: number;
  truncated: boolean;
  nextOffset: number | null;
}

function roomIn({ bytes }: Budget): number {
  return Math.min(bytes, MAX_JSON_BYTES);
}

/** The index of the line that an `offset` argument means. */
export function indexOf(offset: number, count: number): number {
  return Math.max(0, offset < 0 ? count + offset : offset - 1);
}

/** One page. From a negative offset it always reaches the end. `resumeAt` is the `nextOffset` of text that still grows. */
export function pageOf(
  lines: Lines,
  { offset, limit }: { offset: number; limit: number },
  budget: Budget,
  resumeAt: number | null,
): Excerpt {
  let from = indexOf(offset, lines.count);
  let span = lines.read(from, limit, roomIn(budget));
  if (offset < 0 && limit >= lines.count - from && from + span.count < lines.count) {
    span = lastLines(lines, from, roomIn(budget));
    from = lines.count - span.count;
  }
  const truncated = from + span.count < lines.count;
  const nextOffset = truncated ? from + span.count + 1 : resumeAt;
  return { text: span.text, offset: from + 1, totalLines: lines.count, truncated, nextOffset };
}

/** All from the index `from`, or if that is too much its start and its end, where errors are, around a note. */
export function bothEndsOf(lines: Lines, from: number, budget: Budget, resumeAt: number | null): Excerpt {
  const room = roomIn(budget);
  const whole = pageOf(lines, { offset: from + 1, limit: Infinity }, budget, resumeAt);
  if (!whole.truncated) return whole;
  const head = lines.read(from, Infinity, room / 4);
  const tail = lastLines(lines, from + head.count, Math.floor(room / 2));
  const note = `[… ${lines.count - from - head.count - tail.count} lines left out …]`;
  const text = `${head.text}${head.text.endsWith('\n') ? '' : '\n'}${note}\n${tail.text}`;
  return { ...whole, text, nextOffset: from + head.count + 1 };
}
