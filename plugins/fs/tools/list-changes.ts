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
  text: ({ items, totalItems, truncated, nextOffset }) =>
    withFooter(items.map(render).join('\n') || 'No changes.', truncated ? { totalItems, truncated, nextOffset } : {}),
});
