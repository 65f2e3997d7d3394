import { keepPreviousData, queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import { call } from '../gateway/client';
import { queryClient } from '../gateway/queries';
import type { ResultOf } from '../gateway/tool-types';

export type TerminalTab = ResultOf<'list_terminal_tabs'>['tabs'][number];
export type Execution = TerminalTab['recentCommands'][number];
type Output = ResultOf<'get_terminal_execution_output'>;

/** How many of a command's last lines show at first. */
export const OUTPUT_LINES = 1000;

export const tabsQuery = queryOptions({
  queryKey: ['terminal', 'tabs'],
  queryFn: async ({ signal }) => (await call('list_terminal_tabs', {}, signal)).tabs,
  refetchInterval: 500,
});

export function refreshTabs(): Promise<void> {
  return queryClient.invalidateQueries(tabsQuery);
}

const isOver = (output: Output | undefined): boolean =>
  output !== undefined && !['queued', 'running'].includes(output.status);

/** The last lines are read afresh each time, since a progress bar redraws lines that were already shown. */
export function outputQuery(
  executionId: string,
  lines: number,
): UseQueryOptions<Output, Error, Output, (string | number)[]> {
  return queryOptions({
    queryKey: ['terminal', 'output', executionId, lines] as (string | number)[],
    queryFn: ({ signal }) =>
      call('get_terminal_execution_output', { executionId, offset: -lines, limit: lines }, signal),
    refetchInterval: ({ state }) => !isOver(state.data) && 250,
    staleTime: ({ state }) => (isOver(state.data) ? Infinity : 0),
    placeholderData: keepPreviousData,
  });
}
