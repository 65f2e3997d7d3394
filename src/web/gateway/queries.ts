import { QueryClient, queryOptions } from '@tanstack/react-query';
import type { WebSession } from '../../server/web/session';
import { call, requestJson } from './client';
import type { Workspace } from './tool-types';

/** How often what is on screen is checked for changes made elsewhere. Polling pauses while the page is hidden. */
export const POLL_MS = 1000;

export const queryClient = new QueryClient({
  // The gateway is on loopback, so it answers whether or not the browser thinks it is online.
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
});

/** Doubles as the heartbeat that notices when the gateway has stopped. */
export const sessionQuery = queryOptions({
  queryKey: ['session'],
  queryFn: () => requestJson<WebSession>('api/session'),
  refetchInterval: 2 * POLL_MS,
  retry: 1,
  retryDelay: 300,
});

export const workspacesQuery = queryOptions({
  queryKey: ['workspaces'],
  queryFn: async () => (await call('list_workspaces', {})).workspaces,
  refetchInterval: 2 * POLL_MS,
  staleTime: POLL_MS,
});

export function knownWorkspaces(): Workspace[] {
  return queryClient.getQueryData(workspacesQuery.queryKey) ?? [];
}

/** Reloads all that shows files: each such query's key starts with `files`. */
export function refreshFiles(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['files'] });
}
