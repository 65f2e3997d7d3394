import { useQueries, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import { isFolder, listingQuery, type Listing } from '../gateway/listing';
import { workspacesQuery } from '../gateway/queries';
import type { Workspace } from '../gateway/tool-types';
import { compareNames, isHidden } from '../list/arrange';
import { childOf, keyOf, placeOf, trailOf, type Place } from '../places/place';
import { usePreferences } from '../settings/preferences';

export interface TreeNode {
  readonly key: string;
  readonly place: Place;
  readonly level: number;
  readonly position: number;
  readonly siblings: number;
  /** Missing for a folder that is known to hold no others. */
  readonly expanded?: boolean;
  /** Set on a root. */
  readonly workspace?: Workspace;
  /** Whether this root is the first of the workspace's folders, or the first of the machine's. */
  readonly startsGroup?: boolean;
}

const subfolders = ({ items }: Listing): string[] =>
  items
    .filter(isFolder)
    .map(({ name }) => name)
    .sort(compareNames);

const namesOf = (results: UseQueryResult<string[]>[]): (string[] | undefined)[] => results.map(({ data }) => data);

/** The rows of the tree, top to bottom. Only folders whose contents show are read and watched. */
export function useTreeNodes(expanded: ReadonlySet<string>): TreeNode[] {
  const { data: workspaces } = useQuery(workspacesQuery);
  const showHidden = usePreferences((preferences) => preferences.showHidden);
  const open = useMemo(
    () => [...expanded].filter((key) => trailOf(placeOf(key)).every((place) => expanded.has(keyOf(place)))),
    [expanded],
  );
  const children = useQueries({
    queries: open.map((key) => ({ ...listingQuery(placeOf(key)), select: subfolders })),
    combine: namesOf,
  });

  return useMemo(() => {
    const nodes: TreeNode[] = [];
    const namesIn = new Map(open.map((key, index) => [key, children[index]]));
    function add(place: Place, facts: Omit<TreeNode, 'key' | 'place'>): void {
      const key = keyOf(place);
      const names = namesIn.get(key)?.filter((name) => showHidden || !isHidden(name));
      nodes.push({ ...facts, key, place, expanded: names?.length === 0 ? undefined : namesIn.has(key) });
      names?.forEach((name, index) =>
        add(childOf(place, name), { level: facts.level + 1, position: index + 1, siblings: names.length }),
      );
    }
    workspaces?.forEach((workspace, index) => {
      const startsGroup = workspace.source !== workspaces[index - 1]?.source;
      const facts = { level: 1, position: index + 1, siblings: workspaces.length, workspace, startsGroup };
      add({ workspaceId: workspace.id, path: '' }, facts);
    });
    return nodes;
  }, [workspaces, open, children, showHidden]);
}
