import { Changes, defineTool, path, withFooter, z } from '../../../src/sdk';

export default defineTool({
  name: 'create_directory',
  summary: 'Create a folder and its parents, unless it exists.',
  effect: 'write',
  input: { path: path('The folder') },
  output: z.object({ path: z.string(), created: z.boolean().describe('False if it was there'), changeId: z.string() }),
  examples: [{ input: { path: 'src/parts' }, shows: 'Created src/parts' }],
  uses: { changes: Changes },
  async run({ path }, { changes }) {
    const { id, files } = await changes.apply([{ kind: 'mkdir', path }]);
    return { path: path.relative, created: files.length > 0, changeId: id };
  },
  text: ({ path, created, changeId }) =>
    withFooter(created ? `Created ${path}` : `${path} was already there`, { changeId }),
});
