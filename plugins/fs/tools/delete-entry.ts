import { Changes, defineTool, path, withFooter, z } from '../../../src/sdk';

export default defineTool({
  name: 'delete_entry',
  summary: 'Delete a file or a whole folder. undo_change brings it back.',
  details:
    'A link is deleted itself, not what it points to. A workspace folder is never deleted. What is too large for the undo journal (2 GiB) is refused with `TOO_LARGE` unless `permanent` is set.',
  effect: 'write',
  core: true,
  input: {
    path: path('What to delete', { mustExist: true, follow: false }),
    permanent: z.boolean().default(false).describe('Keep no copy for undo'),
  },
  output: z.object({ path: z.string(), permanent: z.boolean(), changeId: z.string() }),
  examples: [
    { files: { 'old/a.txt': 'A' }, input: { path: 'old' }, shows: 'Deleted old' },
    { input: { path: 'missing.txt' }, fails: 'NOT_FOUND' },
  ],
  uses: { changes: Changes },
  async run({ path, permanent }, { changes }, { signal }) {
    const { id } = await changes.apply([{ kind: 'delete', path, permanent }], { signal });
    return { path: path.relative, permanent, changeId: id };
  },
  text: ({ path, permanent, changeId }) => withFooter(`Deleted ${path}${permanent ? ' for good' : ''}`, { changeId }),
});
