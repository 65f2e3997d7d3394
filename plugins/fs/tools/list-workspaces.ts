import { defineTool, Workspaces, z } from '../../../src/sdk';

export default defineTool({
  name: 'list_workspaces',
  summary: 'List the open folders and their ids.',
  details: 'With only one folder open, no other tool needs `workspaceId`.',
  effect: 'read',
  core: true,
  input: {},
  output: z.object({
    workspaces: z.array(
      z.object({
        id: z.string().describe('What `workspaceId` takes; the same after a restart'),
        name: z.string(),
        uri: z.string(),
        source: z.enum(['workspace', 'local', 'remote']).describe('An opened folder, or the machine that it is on'),
      }),
    ),
  }),
  examples: [{ input: {}, shows: 'file://' }],
  uses: { workspaces: Workspaces },
  async run(_, { workspaces }, { access }) {
    const listed = access.workspaceId ? [await workspaces.of(access)] : await workspaces.list(access);
    return { workspaces: listed.map(({ id, name, uri, source }) => ({ id, name, uri, source })) };
  },
  merge: (results) => ({
    workspaces: [...new Map(results.flatMap(({ workspaces }) => workspaces).map((one) => [one.id, one])).values()],
  }),
  text: ({ workspaces }) =>
    workspaces.map(({ id, name, uri }) => `${id} (${name}) ${uri}`).join('\n') || 'No folder is open.',
});
