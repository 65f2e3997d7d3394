import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { fileUrl, request } from '../gateway/client';
import { POLL_MS } from '../gateway/queries';
import { keyOf, type Place } from '../places/place';

export interface FileFacts {
  readonly size: number;
  /** Changes with the file. */
  readonly etag: string;
}

/** Watches a file while it is on screen. */
export function useFileFacts(file: Place, active: boolean): UseQueryResult<FileFacts> {
  return useQuery({
    queryKey: ['files', 'facts', keyOf(file)],
    async queryFn({ signal }) {
      // The answer to a HEAD has no body, so a failure is asked for again to learn its reason.
      const { headers } = await request(fileUrl(file), { method: 'HEAD', cache: 'no-store', signal }).catch(
        async () => {
          const response = await request(fileUrl(file), { cache: 'no-store', signal });
          await response.body?.cancel();
          return response;
        },
      );
      return { size: Number(headers.get('Content-Length')), etag: headers.get('ETag') ?? '' };
    },
    enabled: active,
    refetchInterval: POLL_MS,
    gcTime: 0,
  });
}
