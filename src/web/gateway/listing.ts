import { queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import { isSame, keyOf, type Place } from '../places/place';
import { at, call } from './client';
import { POLL_MS, queryClient } from './queries';
import type { ResultOf } from './tool-types';

type Page = ResultOf<'list_directory'>;
type Read = (offset: number, limit: number) => Promise<Page>;
export type Item = Page['items'][number];

export interface Listing extends Pick<Page, 'totalItems' | 'version'> {
  readonly items: readonly Item[];
  /** When all of the items were last read; 0 while only the first page has been. */
  readonly readAt: number;
}

const FIRST_PAGE = 1000;
const WATCHED_PAGE = 400;
const LATER_PAGE = 50_000;
const MAX_AGE_MS = 60_000;

let watched: { readonly folder: Place; readonly name?: string } | undefined;

/** Says which entry is at the top of the screen. */
export function watchAround(folder: Place, name: string | undefined): void {
  watched = { folder, name };
}

export function isFolder({ type, leadsTo }: Item): boolean {
  return type === 'directory' || leadsTo === 'directory';
}

export function listingQuery(folder: Place): UseQueryOptions<Listing, Error, Listing, string[]> {
  return queryOptions({
    queryKey: ['files', 'listing', keyOf(folder)],
    queryFn: ({ queryKey, signal }) => readListing(folder, queryKey, signal),
    refetchInterval: POLL_MS,
    staleTime: POLL_MS / 2,
  });
}

/**
 * A huge folder shows its first page at once. Reading the rest costs the gateway a `stat` for each file, so a poll
 * reads only the entries near those on screen, until entries come or go or the listing has grown old.
 */
async function readListing(folder: Place, key: string[], signal: AbortSignal): Promise<Listing> {
  const read: Read = (offset, limit) => call('list_directory', { ...at(folder), offset, limit }, signal);
  const known = queryClient.getQueryData<Listing>(key);
  if (known && known.totalItems > FIRST_PAGE && Date.now() - known.readAt < MAX_AGE_MS) {
    const top = isSame(folder, watched?.folder) ? known.items.findIndex(({ name }) => name === watched?.name) : 0;
    const start = Math.max(0, top - WATCHED_PAGE / 2);
    const { items, version } = await read(start + 1, WATCHED_PAGE);
    if (version === known.version) return { ...known, items: known.items.toSpliced(start, items.length, ...items) };
  }

  const { items, totalItems, version, nextOffset } = await read(1, FIRST_PAGE);
  if (!known && nextOffset !== null) queryClient.setQueryData<Listing>(key, { items, totalItems, version, readAt: 0 });
  // By name, since an entry that is added between two pages shifts another onto both.
  const all = new Map(items.map((item) => [item.name, item]));
  for (let offset = nextOffset; offset !== null;) {
    const page = await read(offset, LATER_PAGE);
    for (const item of page.items) all.set(item.name, item);
    offset = page.nextOffset;
  }
  // Left unchanged for a small folder, so that a poll that finds nothing new draws nothing.
  return { items: [...all.values()], totalItems: all.size, version, readAt: nextOffset === null ? 0 : Date.now() };
}
