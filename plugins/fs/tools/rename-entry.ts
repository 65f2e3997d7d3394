import { Changes, defineTool, path, withFooter, z } from '../../../src/sdk';

export default defineTool({
  name: 'rename_entry',
  summary: 'Rename a file or folder within a workspace.',
  effect: 'write',
  input: {
    fromPath: path('What to rename', { mustExist: true, follow: false }),
    toPath: path('Its new path', { follow: false }),
    overwrite: z.boolean().default(false).describe('Replace an existing toPath'),
  },
  output: z.object({ path: z.string(), changeId: z.string() }),
  errors: { EXISTS: 'Choose another toPath, or pass overwrite.' },
  examples: [
    { files: { 'a.txt': 'hi' }, input: { fromPath: 'a.txt', toPath: 'b.txt' }, shows: 'b.txt' },
    { files: { 'a.txt': 'A', 'b.txt': 'B' }, input: { fromPath: 'a.txt', toPath: 'b.txt' }, fails: 'EXISTS' },
  ],
  uses: { changes: Changes },
  async run({ fromPath, toPath, overwrite }, { changes }, { signal }) {
    const { id } = await changes.apply([{ kind: 'move', from: fromPath, to: toPath, overwrite }], { signal });
    return { path: toPath.relative, changeId: id };
  },
  text: ({ path, changeId }) => withFooter(`Renamed to ${path}`, { changeId }),
});
