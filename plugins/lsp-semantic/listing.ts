import {
  locationOutput,
  page,
  pageOutput,
  reach,
  showLocation,
  showPath,
  underPath,
  withFooter,
  z,
} from '../../src/sdk';
import type {
  Budget,
  Inquiry,
  Page,
  PageRequest,
  Resource,
  ShownLocation,
  Sorted,
  Source,
  SourceRange,
} from '../../src/sdk';

const MAX_UNLINKED_SHOWN = 3;

/** The fields that every list has beside its `items`. */
export const listOutput = {
  totalItems: z.number(),
  withheld: z.number().optional().describe('How many results are in denied files or outside the workspaces'),
  note: z.string().optional().describe('Why there may be more than the language server found'),
  ...pageOutput,
};
export const locationsOutput = z.object({ items: z.array(locationOutput), ...listOutput });

interface Remarks {
  readonly withheld?: number;
  readonly note?: string;
}
export type Listed<T> = Page<T> & Remarks & { totalItems: number };
type Render<T> = (item: T, previous: T | undefined) => string;

export function listOf<T>(all: readonly T[], paging: PageRequest, budget: Budget, render: Render<T>): Listed<T> {
  return { ...page(all, paging, budget, render), totalItems: all.length };
}

/** One page of a server's results, each with its line of text. Only the files on the page are read. */
export async function listLocations<F extends SourceRange, T>(
  { visible, outside, denied }: Sorted<F>,
  { offset, limit }: PageRequest,
  { inquiry, budget }: { inquiry: Inquiry; budget: Budget },
  show: (location: ShownLocation, found: F) => T,
  render: Render<T>,
): Promise<Listed<T>> {
  const items: T[] = [];
  let file: { shown: string; source?: Source } | undefined;
  for (const { found, path, shown } of visible.slice(offset - 1, offset - 1 + limit)) {
    if (file?.shown !== shown) {
      file = { shown, source: await inquiry.sources.read(inquiry.sources.nameOf(path)).catch(() => undefined) };
    }
    items.push(show(showLocation(shown, found.range, file.source?.lines), found));
  }
  const paged = page(items, { offset, limit, total: visible.length }, budget, render);
  return { ...paged, totalItems: visible.length, withheld: outside.length + denied || undefined };
}

export function renderLocation(item: ShownLocation, previous: ShownLocation | undefined): string {
  return underPath(item, previous, `${item.line}:${item.character} ${item.lineText.trim()}`);
}

/** `none` is what to say of a list that is empty. */
export function renderList<T>(list: Listed<T>, render: Render<T>, none: string): string {
  const { items, totalItems, withheld, note, truncated, nextOffset } = list;
  const lines = items.map((item, index) => render(item, items[index - 1]));
  if (totalItems === 0 && !withheld) lines.push(none);
  if (withheld) lines.push(`${withheld} withheld: in denied files, or outside the workspace.`);
  if (note) lines.push(note);
  const partial = items.length < totalItems;
  return withFooter(lines.join('\n'), {
    totalItems: partial ? totalItems : null,
    truncated: truncated || null,
    nextOffset,
  });
}

/** A server cannot follow every use, such as one through a built package, so the other mentions are pointed out. */
export async function unlinkedNote(
  name: string,
  files: readonly Resource[],
  inquiry: Inquiry,
): Promise<string | undefined> {
  const reached = await Promise.all(files.slice(0, 20).map((file) => reach(file, inquiry)));
  const shown = reached.flatMap((path) => (typeof path === 'object' ? showPath(path, inquiry) : []));
  const listed = shown.slice(0, MAX_UNLINKED_SHOWN).filter((path) => path.length < 100);
  if (listed.length === 0) return undefined;
  const more = shown.length > listed.length || files.length > reached.length ? ' and more' : '';
  return `The text ${name.slice(0, 60)} is also in ${listed.join(', ')}${more}, where the language server sees no use of it.`;
}
