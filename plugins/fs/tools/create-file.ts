import { Changes, defineTool, path, withFooter, z } from '../../../src/sdk';

export default defineTool({
  name: 'create_file',
  summary: 'Create an empty file.',
  effect: 'write',
  input: { path: path('The new file') },
  output: z.object({ path: z.string(), changeId: z.string() }),
  errors: { EXISTS: 'Choose another path.' },
  examples: [
    { input: { path: 'src/new.ts' }, shows: 'Created src/new.ts' },
    { files: { 'a.txt': 'A' }, input: { path: 'a.txt' }, fails: 'EXISTS' },
  ],
  uses: { changes: Changes },
  async run({ path }, { changes }) {
    const { id } = await changes.apply([{ kind: 'write', path, content: '', overwrite: false }]);
    return { path: path.relative, changeId: id };
  },
  text: ({ path, changeId }) => withFooter(`Created ${path}`, { changeId }),
});
