import { useInfiniteQuery, type InfiniteData, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { at, call } from '../gateway/client';
import { keyOf, type Place } from '../places/place';
import { nameGlob } from './name-glob';

export interface SearchRequest {
  readonly by: 'name' | 'content';
  readonly query: string;
  readonly caseSensitive: boolean;
  readonly isRegex: boolean;
  readonly includeIgnored: boolean;
}

export interface Hit {
  readonly path: string;
  readonly lineNumber?: number;
  readonly columnNumber?: number;
  readonly lineText?: string;
}

interface Found {
  readonly matches: readonly Hit[];
  readonly totalMatches: number;
  readonly nextOffset: number | null;
  readonly notes: readonly string[];
}

const PAGE = 200;

export function useSearch(folder: Place, request: SearchRequest): UseInfiniteQueryResult<InfiniteData<Found>> {
  const { by, query, includeIgnored, caseSensitive, isRegex } = request;
  return useInfiniteQuery({
    queryKey: ['search', keyOf(folder), request],
    queryFn({ pageParam: offset, signal }): Promise<Found> {
      const scope = { ...at(folder), includeIgnored, offset, limit: PAGE };
      return by === 'name'
        ? call('find_files', { ...scope, pattern: nameGlob(query) }, signal)
        : call('search_text', { ...scope, query, caseSensitive, isRegex, contextLines: 0 }, signal);
    },
    initialPageParam: 1,
    getNextPageParam: ({ nextOffset }) => nextOffset,
    enabled: query !== '',
    gcTime: 0,
  });
}
