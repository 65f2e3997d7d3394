import { z } from 'zod/v3';
import { codeOf } from '../../ports/errors';
import type { Range, SourceRange } from '../../ports/languages';
import type { Resource } from '../../ports/resource';
import type { Located } from '../paths';
import type { Inquiry } from './analysis';
import { comparePositions, type SourceText } from './source-text';
import { inBatches } from './waiting';

const MAX_LINE_TEXT = 200;

export const rangeOutput = {
  line: z.number().describe('From 1'),
  character: z.number().describe('From 0, in UTF-16 units'),
  endLine: z.number(),
  endCharacter: z.number(),
};
export type ShownRange = z.infer<z.ZodObject<typeof rangeOutput>>;

export const locationOutput = z.object({
  path: z.string().describe("Absolute, if it is not in the call's workspace"),
  ...rangeOutput,
  lineText: z.string().describe('The line; of a very long one, the part around the range'),
});
export type ShownLocation = z.infer<typeof locationOutput>;

export function showRange({ start, end }: Range): ShownRange {
  return { line: start.line + 1, character: start.character, endLine: end.line + 1, endCharacter: end.character };
}

export function showPath(path: Located, { workspace }: Pick<Inquiry, 'workspace'>): string {
  return path.workspace.id === workspace.id ? path.relative : path.resource;
}

export function showLocation(path: string, range: Range, lines: SourceText | undefined): ShownLocation {
  const line = lines?.line(range.start.line) ?? '';
  const from = line.length > MAX_LINE_TEXT ? Math.max(0, range.start.character - MAX_LINE_TEXT / 4) : 0;
  return { path, ...showRange(range), lineText: `${from > 0 ? '…' : ''}${shorten(line.slice(from), MAX_LINE_TEXT)}` };
}

/** At most `length` UTF-16 units and an ellipsis, with no character split. */
export function shorten(text: string, length: number): string {
  return (text.length > length ? `${text.slice(0, length)}…` : text).replace(/\p{Surrogate}/gu, '');
}

/** Where a file that a server named lies for this caller. */
export async function reach(file: Resource, inquiry: Inquiry): Promise<Located | 'denied' | 'outside' | 'gone'> {
  try {
    const path = await inquiry.paths.ofResource(file, inquiry.access);
    return path.exists ? path : 'gone';
  } catch (error) {
    if (codeOf(error) === 'DENIED') return 'denied';
    if (codeOf(error) === 'OUTSIDE_WORKSPACE') return 'outside';
    throw error;
  }
}

export interface Sorted<T> {
  /** In order of path and position, each once. */
  readonly visible: { found: T; path: Located; shown: string }[];
  readonly outside: T[];
  readonly denied: number;
}

/** Parts a server's results into those that the caller may see and those that it may not. */
export async function sortOut<T extends SourceRange>(results: readonly T[], inquiry: Inquiry): Promise<Sorted<T>> {
  const files = [...new Set(results.map(({ resource }) => resource))];
  const reached = new Map(await inBatches(files, 64, async (file) => [file, await reach(file, inquiry)] as const));
  const visible = new Map<string, Sorted<T>['visible'][number]>();
  const outside: T[] = [];
  let denied = 0;
  for (const found of results) {
    const path = reached.get(found.resource);
    if (path === 'denied') denied++;
    else if (path === 'outside') outside.push(found);
    else if (typeof path === 'object') {
      const { line, character } = found.range.start;
      visible.set(`${path.resource}:${line}:${character}`, { found, path, shown: showPath(path, inquiry) });
    }
  }
  const inOrder = [...visible.values()].sort((a, b) =>
    a.shown === b.shown ? comparePositions(a.found.range.start, b.found.range.start) : a.shown < b.shown ? -1 : 1,
  );
  return { visible: inOrder, outside, denied };
}

/** An item's lines in a list that names each file once. */
export function underPath(item: { path: string }, previous: { path: string } | undefined, text: string): string {
  return item.path === previous?.path ? text : `${item.path}\n${text}`;
}
