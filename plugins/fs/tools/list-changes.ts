import { Changes, clip, defineTool, page, pageInput, pageOutput, withFooter, z } from '../../../src/sdk';

const item = z.object({
  id: z.string().describe('What undo_change takes'),
  time: z.string().describe('ISO 8601'),
  tool: z.string(),
  by: z.enum(['agent', 'person']),
  workspaceId: z.string(),
  paths: z.array(z.string()).describe('The first few paths that it changed'),
  totalPaths: z.number(),
  undone: z.boolean(),
  undoable: z.boolean().describe('False if it deleted something for good'),
});

function render({ id, time, tool, by, paths, totalPaths, undone, undoable }: z.infer<typeof item>): string {
  const more = totalPaths > paths.length ? ` and ${totalPaths - paths.length} more` : '';
  const state = undone ? ' (undone)' : undoable ? '' : ' (permanent)';
  return `${id} ${time.slice(0, 19)}Z ${by} ${tool} ${clip(paths.join(', '), 1000)}${more}${state}`;
}

export default defineTool({
  name: 'list_changes',
  summary: 'List recent file changes, newest first.',
  effect: 'read',
  hiddenWhenReadOnly: true,
  input: pageInput(20),
  output: z.object({ items: z.array(item), totalItems: z.number(), ...pageOutput }),
  examples: [
    { before: [{ tool: 'create_file', input: { path: 'a.txt' } }], input: {}, shows: 'agent create_file a.txt' },
  ],
  uses: { changes: Changes },
  async run(request, { changes }, { access, budget }) {
    const all = await changes.list(access);
    return { ...page(all, request, budget, render), totalItems: all.length };
  },
  merge(results, budget, request) {
    // Two windows on one folder list the same changes.
    const listed = results.flatMap(({ items }) => items);
    const all = [...new Map(listed.map((one) => [one.id, one])).values()];
    all.sort((a, b) => b.time.localeCompare(a.time));
    const totals = new Map(results.map(({ items, totalItems }) => [items[0]?.id, totalItems - items.length]));
    const total = [...totals.values()].reduce((sum, unlisted) => sum + unlisted, all.length);
    return { ...page(all.slice(request.offset - 1), { ...request, total }, budget, render), totalItems: total };
  },
  text: ({ items, totalItems, truncated, nextOffset }) =>
    withFooter(items.map(render).join('\n') || 'No changes.', truncated ? { totalItems, truncated, nextOffset } : {}),
});
