import { setImmediate } from 'node:timers/promises';
import { clip, decode, page, z, type Budget, type Encoding, type Page, type PageRequest } from '../../src/sdk';
import { partsOf, type Row } from './rows';
import { shownPath } from './scope';

const MATCH_WIDTH = 400;
const LEAD_WIDTH = 120;
const CONTEXT_WIDTH = 200;
/** The most lines that are shown after the first of a multi-line match. */
const MAX_FURTHER_LINES = 20;
/** More would stall the event loop while it is measured and serialised. */
const MAX_PAGE_BYTES = 1024 * 1024;
const MATCHES_PER_TURN = 16;

export const matchSchema = z.object({
  path: z.string(),
  lineNumber: z.number(),
  columnNumber: z.number().describe("Of the line's first match, from 1, in UTF-16 units"),
  endLineNumber: z.number().optional().describe('Where a multi-line match ends'),
  lineText: z.string().describe('A long line is cut around the match, and … marks each cut'),
  context: z.array(z.object({ lineNumber: z.number(), lineText: z.string() })).describe('The lines before and after'),
});
export type Match = z.infer<typeof matchSchema>;

/** A line in which a match starts, with the rows around it. */
export interface Hit {
  readonly row: Row;
  readonly context: Row[];
  lastLine: number;
}

/** Gathers one file's rows, in order, into hits. */
export class HitCollector {
  private recent: Row[] = [];
  private open: Hit[] = [];

  /** `skip` hits are passed over, and then `take` are given. */
  constructor(
    private readonly options: { readonly contextLines: number; readonly multiline: boolean },
    private skip: number,
    private take: number,
  ) {}

  get done(): boolean {
    return this.take === 0 && this.open.length === 0;
  }

  /** Gives the hits that this row shows to be complete. */
  add(row: Row): Hit[] {
    const { contextLines, multiline } = this.options;
    const starts = startsMatch(row, multiline);
    const latest = this.open.at(-1);
    if (row.matched && !starts && latest?.lastLine === row.line - 1) latest.lastLine = row.line;
    const complete = this.open.filter((hit) => row.line > hit.lastLine + contextLines);
    this.open = this.open.slice(complete.length);
    for (const hit of this.open) {
      if (row.line <= hit.row.line + MAX_FURTHER_LINES + contextLines) hit.context.push(row);
    }
    this.recent = this.recent.filter(({ line }) => line >= row.line - contextLines);
    if (starts && this.skip-- <= 0 && this.take > 0) {
      this.take--;
      this.open.push({ row, context: [...this.recent], lastLine: row.line });
    }
    this.recent.push(row);
    return complete;
  }

  /** The hits that the end of the file completes. */
  end(): Hit[] {
    return this.open.splice(0);
  }
}

export function startsMatch(row: Row, multiline: boolean): boolean {
  return row.matched && !(multiline && row.continues);
}

/** A hit as the caller sees it. `legacy` is the file's encoding, if ripgrep's output is not UTF-8. */
export function toMatch(path: string, { row, context, lastLine }: Hit, legacy: Encoding | undefined): Match {
  const read = (bytes: Buffer): string => (legacy ? decode(bytes, legacy) : bytes.toString());
  const { before, after } = partsOf(row);
  const column = read(before).length;
  const line = read(Buffer.concat([before, after]));
  const start = line.length <= MATCH_WIDTH ? 0 : Math.max(0, Math.min(column - LEAD_WIDTH, line.length - MATCH_WIDTH));
  return {
    path,
    lineNumber: row.line,
    columnNumber: row.dropped + column + 1,
    ...(lastLine > row.line && { endLineNumber: lastLine }),
    lineText: excerpt(line, start, MATCH_WIDTH),
    context: context.map((near) => {
      const { before, after } = partsOf(near);
      const head = Buffer.concat([before, after], Math.min(before.length + after.length, CONTEXT_WIDTH * 4));
      return { lineNumber: near.line, lineText: excerpt(read(head), 0, CONTEXT_WIDTH) };
    }),
  };
}

function excerpt(line: string, start: number, width: number): string {
  const text = line.slice(start, start + width).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');
  return `${start > 0 ? '…' : ''}${text}${start + width < line.length ? '…' : ''}`;
}

/** Takes matches, from the page's offset on, only until the page is full. */
export async function pageOfMatches(
  matches: AsyncIterable<Match>,
  request: PageRequest,
  budget: Budget,
): Promise<Page<Match>> {
  const taken: Match[] = [];
  let room = Math.min(budget.bytes, MAX_PAGE_BYTES);
  for await (const whole of matches) {
    const match = budget.format === 'text' ? within(budget.bytes, whole) : whole;
    room -= (budget.format === 'text' ? renderAdded(match, taken.at(-1)) : JSON.stringify(match)).length;
    taken.push(match);
    if (room < 0) break;
    if (taken.length % MATCHES_PER_TURN === 0) await setImmediate();
  }
  // Matches that went away after they were counted must not keep a caller asking for the same page.
  return page(taken, taken.length > 0 ? request : { ...request, total: 0 }, budget, renderAdded);
}

/** Drops the farthest context until the match's text fits. */
function within(bytes: number, match: Match): Match {
  const { context, lineNumber } = match;
  const distance = (near: { lineNumber: number }): number => Math.abs(near.lineNumber - lineNumber);
  let room = bytes - Buffer.byteLength(renderMatches([{ ...match, context: [] }]));
  const tooFar = context
    .toSorted((a, b) => distance(a) - distance(b))
    .find((near) => (room -= Buffer.byteLength(`\n${near.lineNumber}-${near.lineText}`)) < 0);
  return tooFar ? { ...match, context: context.filter((near) => distance(near) < distance(tooFar)) } : match;
}

/** ripgrep ends lines only at LF, while a read of a file that has none ends them at CR. */
export function notesOnLineEnds(matches: readonly Match[]): string[] {
  const [first, ...others] = matches.filter(
    ({ lineNumber, lineText, context }) => lineNumber === 1 && context.length === 0 && lineText.includes('\r'),
  );
  if (!first) return [];
  const names = clip(shownPath(first.path), 120) + (others.length > 0 ? ` and ${others.length} more` : '');
  return [`In ${names}, lines that end in CR alone were searched as one. For their numbers, use read_text_file.`];
}

/** Each file's name, then its lines once each: `42:` for a match, `41-` for context. */
export function renderMatches(matches: readonly Match[]): string {
  const files = new Map<string, Map<number, string>>();
  for (const { path, lineNumber, lineText, context } of matches) {
    const lines = files.get(path) ?? new Map<number, string>();
    files.set(path, lines.set(lineNumber, `:${lineText}`));
    for (const near of context) if (!lines.has(near.lineNumber)) lines.set(near.lineNumber, `-${near.lineText}`);
  }
  return [...files]
    .flatMap(([path, lines]) => [
      shownPath(path),
      ...[...lines].sort(([a], [b]) => a - b).map(([number, text]) => `${number}${text}`),
    ])
    .join('\n');
}

/** No less than what a match adds to the text of those before it. */
function renderAdded(match: Match, previous: Match | undefined): string {
  if (previous?.path !== match.path) return renderMatches([match]);
  const shown = new Set([previous, ...previous.context].map(({ lineNumber }) => lineNumber));
  const context = match.context.filter(({ lineNumber }) => !shown.has(lineNumber));
  return renderMatches([{ ...match, path: '', context }]).slice(1);
}
