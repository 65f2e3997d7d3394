import { Changes, defineTool, path, withFooter, z } from '../../../src/sdk';

export default defineTool({
  name: 'write_text_file',
  summary: 'Create or overwrite a text file, keeping its encoding and line ends.',
  details:
    'An existing file keeps its encoding, byte order mark, line ends, mode and links. A new file is UTF-8, with the line ends that `content` has. A file with unsaved text in the editor is not overwritten.',
  effect: 'write',
  core: true,
  input: {
    path: path('The file'),
    content: z.string().describe('Its whole text'),
    ifVersion: z.string().optional().describe('Write only if still this version'),
  },
  output: z.object({
    path: z.string(),
    created: z.boolean(),
    version: z.string().describe('The ifVersion for the next write'),
    changeId: z.string(),
  }),
  examples: [
    { input: { path: 'notes/todo.md', content: '- tidy up\n' }, shows: 'Created notes/todo.md' },
    {
      files: { 'a.txt': 'new' },
      input: { path: 'a.txt', content: 'mine', ifVersion: '0123456789' },
      fails: 'CONFLICT',
    },
  ],
  uses: { changes: Changes },
  async run({ path, content, ifVersion }, { changes }) {
    const { id, files } = await changes.apply([{ kind: 'write', path, content, overwrite: true, ifVersion }]);
    const [file] = files;
    return { path: path.relative, created: file?.action === 'created', version: file?.version ?? '', changeId: id };
  },
  text: ({ path, created, version, changeId }) =>
    withFooter(`${created ? 'Created' : 'Overwrote'} ${path}`, { version, changeId }),
});
